"""Finds a proof of a win in five in a row, shortens it, and reads its moves back."""

from typing import NamedTuple

from ...rules.five import FivePosition
from ...rules.position import Move, Side, require_unfinished, urgent_moves
from ..control import Control
from ..jit import loading
from .notes import FOURS_ONLY, MOST_PLIES, PLY, SPOT_BITS
from .patterns import move_at
from .root import KERNEL, Root, table_for

_DEEPEST = 250 * PLY
_NODES_FOR_FOURS, _NODES_TO_SHORTEN = 200_000, 30_000


class Proof(NamedTuple):
    plies: int
    """The winner has five within this many, whatever the defence. There may be a sooner win."""
    line: tuple[Move, ...]
    """With the longest defence, ending in five."""
    by_fours: bool


class _Wanted(NamedTuple):
    fours_only: bool
    empties: int
    """The five must be made with at least so many points still free."""


class Prover:
    """A search that is stopped leaves the best proof so far."""

    def __init__(
        self, position: FivePosition, attacker: Side, control: Control, nodes: int | None = None
    ) -> None:
        """`nodes` is the most that it will be given, if that is known."""
        require_unfinished(position)
        loading.load(KERNEL, control)
        self.plies = 0
        self._position, self._attacker, self._control = position, attacker, control
        self._nodes = nodes or 1 << 30
        self._table = table_for(self._nodes)
        self._wanted, self._depth = _Wanted(False, 0), 0
        """Those of the search that found the proof."""

    def search(self, *, fours_only: bool = False) -> None:
        control = self._control
        # Fours are cheap to try, and their wins are the easiest to follow.
        with control.budget(nodes=None if fours_only else min(self._nodes // 4, _NODES_FOR_FOURS)):
            self._try(_Wanted(True, 0))
        if not (self.plies or fours_only):
            self._try(_Wanted(False, 0))
        # The first proof is often a roundabout one.
        with control.budget(nodes=_NODES_TO_SHORTEN):
            while self.plies > 3 and self._try(
                self._wanted._replace(empties=self._position.empties - self.plies + 2)
            ):
                pass

    def proof(self) -> Proof | None:
        if not self.plies:
            return None
        position, line, by_fours = self._position, list[Move](), True
        while not position.outcome():
            if position.turn is not self._attacker and line:
                by_fours &= bool(position.completing_moves(self._attacker))
            line.append(self.move(position, position.empties))
            position = position.play(line[-1])
        return Proof(max(self.plies, len(line)), tuple(line), by_fours)

    def move(self, position: FivePosition, plies: int) -> Move:
        """The proof's move in a position that it wins within `plies`, or the longest defence."""
        found, move, _ = self._deepen(position, self._wanted, self._depth)
        if found > plies:
            # The table has lost this part of the proof, and the search found a slower win.
            move = self._deepen(
                position, self._wanted._replace(empties=position.empties - plies), 0
            )[1]
        # Where nothing helps, it blocks one of the threats, if the rules let it.
        legal = position.legal_moves()
        if move in legal:
            return move
        return next(each for each in (*urgent_moves(position), *legal) if each in legal)

    def by_fours(self, position: FivePosition) -> tuple[int, Move]:
        """The plies and first move of a win by the attacker, who is to move. 0 plies if none."""
        if position.outcome():
            return 0, -1
        return self._deepen(position, _Wanted(True, 0), _DEEPEST)[:2]

    def _try(self, wanted: _Wanted) -> bool:
        plies, _, depth = self._deepen(self._position, wanted, 0)
        if plies:
            self.plies, self._wanted, self._depth = plies, wanted, depth
        return plies > 0

    def _deepen(self, position: FivePosition, wanted: _Wanted, depth: int) -> tuple[int, Move, int]:
        """The plies, the move and the depth of the first proof. No plies if there is none."""
        from .kernels import prove

        root = Root.of(position, self._table, wanted)
        root.notes[FOURS_ONLY] = wanted.fours_only
        root.notes[MOST_PLIES] = position.empties - wanted.empties
        while depth <= _DEEPEST:
            if win := root.run(prove, self._control, int(self._attacker), depth):
                plies, spot = divmod(win, 1 << SPOT_BITS)
                return plies, move_at(spot, root.size), depth
            depth += max(PLY, depth // 2) if wanted.fours_only else max(PLY // 2, depth // 16)
        return 0, -1, depth
