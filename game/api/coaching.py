"""Why a move is best, and how a game went."""

from dataclasses import dataclass, fields
from typing import Any, TypeVar

from ..rules.errors import UnsupportedError
from .arguments import read, seconds_in
from .board import Board
from .tables import Table

_Record = TypeVar("_Record", "Explanation", "Verdict")


@dataclass(frozen=True)
class Explanation:
    """The keys of `explain --json`."""

    position: str
    score: int | None
    moves: list[str]
    move: str
    move_score: int | None
    reason: str
    proven: bool
    cells: list[str]
    text: str
    line: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Verdict:
    """The keys of a line of `review --json`."""

    ply: int
    move: str
    best: list[str]
    label: str
    proven: bool
    score: int | None
    lapse: str | None
    praise: str | None
    text: str
    line: str | None


def explain(
    position: Board | str, *, mode: str | None = None, move: int | str | None = None
) -> Explanation:
    """Why the best move is best, or what `move` leads to.

    >>> why = explain("112233")
    >>> why.moves, why.reason
    (['4'], 'four')
    """
    from ..cli.commands.explain import as_object
    from ..coach import reasons
    from ..engine.control import interruptibly

    reading = read(position, mode)
    number = None if move is None else Board.at(reading.position).legal_move(move)
    reason = interruptibly(lambda control: reasons.explain(reading.position, control, number))
    return _record(Explanation, as_object(reading.name, reason))


def review(game: Board | str, *, mode: str | None = None, time: float = 20) -> Table[Verdict]:
    """A verdict on each move. Those that are not proven within `time` seconds keep an estimate.

    >>> review("1122335")[-1].lapse
    'missed-win'
    """
    from ..cli.commands.review import as_object, judge
    from ..coach.review import Review
    from ..engine.control import interruptibly
    from ..session.match import TWO_HUMANS, Match

    reading, seconds = read(game, mode), seconds_in(time)
    if not reading.moves:
        raise UnsupportedError('there are no moves to review; give them, as in review("4453")')
    match = Match(reading.start, TWO_HUMANS, reading.moves)
    found = Review(match.positions, match.moves)
    reasons = interruptibly(lambda control: judge(found, control, seconds, every_reason=True))
    return Table(
        (
            _record(Verdict, as_object(found, ply, judgement, reasons.get(ply)))
            for ply, judgement in enumerate(found.judgements)
            if judgement
        ),
        ("Ply", "Move", "Label", "Lapse", "Best", "Why"),
        lambda row: (row.ply, row.move, row.label, row.lapse or "", " ".join(row.best), row.text),
    )


def _record(kind: type[_Record], keys: dict[str, Any]) -> _Record:
    """With plain strings in place of our enumerations."""
    plain: dict[str, Any] = {
        key: str(value) if isinstance(value, str) else value for key, value in keys.items()
    }
    return kind(**{field.name: plain[field.name] for field in fields(kind)})
