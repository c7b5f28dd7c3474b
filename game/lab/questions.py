"""Positions to grade on, with the proven score of each move. The scores are never stored."""

import contextlib
import functools
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..engine.control import Control
from ..engine.oracle import Oracle
from ..notation.encoding import decoded, plain
from ..notation.grids import rows_of
from ..notation.moves import write_game
from ..notation.record import ReadOptions, exactly
from ..notation.stream import Stream
from ..rules.errors import FileError, FourfallError, NoProofError, NotationError
from ..rules.five import FivePosition
from ..rules.position import History, Move, Position, is_opening, require_unfinished
from ..variants.analyser import solvable
from ..variants.reading import ParsedGame, game_of, read_text
from ..variants.variant import Variant
from .defending import proven_losses
from .workers import run_all

_LARGEST_FILE, _MOST_POSITIONS = 4 << 20, 10_000
_SECONDS_TO_PROVE = 60


@dataclass(frozen=True)
class Question:
    history: History
    position: Position
    scores: Mapping[Move, int]
    """Empty until it is `solved`."""

    @functools.cached_property
    def text(self) -> str:
        """The moves, or if they are not known, the board on one line."""
        start, moves = self.history
        if is_opening(start):
            return write_game(list(moves), start)
        rows = ["".join(map(str, row)) for row in rows_of(self.position)]
        return json.dumps({"board": rows, "turn": self.position.turn + 1})

    @property
    def best_score(self) -> int:
        return max(self.scores.values())

    @property
    def best_moves(self) -> list[Move]:
        return [move for move, score in self.scores.items() if score == self.best_score]

    def loss(self, move: Move) -> int:
        return self.best_score - self.scores[move]

    def throws_outcome(self, move: Move) -> bool:
        """Whether `move` turns a win into less, or a draw into a loss."""
        return self.scores[move] <= 0 < self.best_score or self.scores[move] < 0 <= self.best_score


def question_in(game: ParsedGame) -> Question:
    require_unfinished(game.position)
    return Question(game.history, game.position, {})


def question_named(text: str, variant: Variant) -> Question:
    """From its `text`."""
    return question_in(read_text(text, replace(exactly(variant.rules), all_moves=True)))


def load_questions(path: Path, variant: Variant, options: ReadOptions) -> list[Question]:
    """A position on each line, as `solve` reads its input. One bad line refuses them all."""
    try:
        with path.open("rb") as file:
            return _read(file.read(_LARGEST_FILE + 1), variant, options)
    except (OSError, FourfallError) as error:
        why = error.strerror if isinstance(error, OSError) else error
        raise FileError(f"cannot read the positions in {path}: {why}") from None


def _read(data: bytes, variant: Variant, options: ReadOptions) -> list[Question]:
    if len(data) > _LARGEST_FILE:
        raise NotationError("it is larger than 4 MB")
    text, options = plain(decoded(data)), options.joined(exactly(variant.rules))
    stream, questions = Stream(options), []
    stream.check_start(text)
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if record := stream.read(line):
                questions.append(question_in(game_of(record, options)))
        except FourfallError as error:
            raise NotationError(f"line {number}: {error}") from None
    return distinct(questions)


def distinct(questions: Iterable[Question]) -> list[Question]:
    found = list({each.text: each for each in questions}.values())
    if not 0 < len(found) <= _MOST_POSITIONS:
        raise NotationError(f"there are {len(found):,} positions; give 1 to {_MOST_POSITIONS:,}")
    return found


def solved(
    questions: Sequence[Question], advance: Callable[[], None] = lambda: None
) -> list[Question]:
    oracle, found = Oracle(), list(questions)

    def solve(at: int, control: Control) -> None:
        position = found[at].position
        if isinstance(position, FivePosition):
            if not (scores := proven_losses(position, control)):
                raise NoProofError(
                    f"at {found[at].text}, either no move or every move is proven to lose "
                    "to a run of fours; leave that position out"
                )
            found[at] = replace(found[at], scores=scores)
            return advance()
        oracle.solver(control, position.rules)  # Compiling must not count against the time.
        with contextlib.suppress(NoProofError), control.budget(_SECONDS_TO_PROVE):
            scores = oracle.column_scores(solvable(position), control)
            found[at] = replace(found[at], scores=scores)
            return advance()
        raise NoProofError(
            f"not every move at {found[at].text} is proven within {_SECONDS_TO_PROVE} s; "
            "leave that position out"
        )

    run_all([functools.partial(solve, at) for at, each in enumerate(found) if not each.scores])
    return found
