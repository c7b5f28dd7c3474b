"""Quick-fire's few seconds for a move."""

from ..rules.position import Move, Position

SECONDS_A_MOVE = 5.0


class MoveClock:
    """It counts only the time that it is shown, so a menu stops it."""

    def __init__(self) -> None:
        self.left = SECONDS_A_MOVE
        self._read_at: float | None = None

    def reset(self) -> None:
        self.left, self._read_at = SECONDS_A_MOVE, None

    def stop(self) -> None:
        self._read_at = None

    def run(self, now: float) -> None:
        if self._read_at is not None:
            self.left = max(0.0, self.left - (now - self._read_at))
        self._read_at = now


def nearest_legal(position: Position, aimed: Move) -> Move:
    """Where the piece goes when the time is up. It pops only if it cannot drop."""
    column, row = position.landing(aimed)

    def distance(move: Move) -> tuple[int, int, int]:
        there = position.landing(move)
        kind = move // position.rules.width if position.rules.pops else 0
        return kind, abs(there[0] - column), abs(there[1] - row)

    return min(position.legal_moves(), key=distance)
