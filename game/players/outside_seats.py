"""What the window and the commands ask of a seat that may run somebody's code."""

import contextlib
import hashlib
import os
import shutil
from dataclasses import dataclass, replace
from pathlib import Path

from ..engine.control import Control
from ..engine.minimax.deepening import Limits
from ..engine.minimax.searcher import Recipe
from ..rules.errors import FileError, quoted
from ..rules.position import History, Position, Side
from ..variants.variant import Variant
from .custom import Custom
from .levels import searched_move
from .outside import finding
from .outside.answering import MoveQuestion, ValueQuestion
from .outside.file_code import FileCode
from .outside.function_code import FunctionCode
from .player import Decision, Player, Seat, Turn
from .program import Program, command_words

Code = FileCode | FunctionCode
DEFAULT_SECONDS = 10.0


@dataclass(frozen=True)
class Agent:
    code: Code
    seconds: float = DEFAULT_SECONDS
    """For each move."""
    names_time: bool = False
    """Whether the seat itself gave the limit, which a command's `--time` then leaves alone."""

    def __str__(self) -> str:
        return f"agent={self.code}" + f",time={self.seconds:g}" * self.names_time

    def check(self, variant: Variant) -> None:
        self.code.check()

    def search_depth(self, variant: Variant) -> int:
        return 0

    def decide(self, turn: Turn) -> Decision:
        question = MoveQuestion(
            turn.position,
            self.seconds,
            turn.rng.getrandbits(32),
            turn.history or History(turn.position),
        )
        return Decision(self.code.ask(question, self.seconds, turn.control).number, "agent")


@dataclass(frozen=True)
class HeuristicSearch:
    code: Code
    search: Custom
    """Its depth, pruning and time."""

    def __str__(self) -> str:
        return f"{self.search},heuristic={self.code}"

    def check(self, variant: Variant) -> None:
        self.code.check()

    def search_depth(self, variant: Variant) -> int:
        return self.search.deepest

    def decide(self, turn: Turn) -> Decision:
        depth = self.search.deepest
        recipe = Recipe(depth, self.code.short_name, self.search.pruning, outside=self)
        return searched_move(turn, recipe, Limits(depth, self.search.seconds), central_ties=False)

    def value(
        self,
        position: Position,
        side: Side,
        depth: int,
        window: tuple[int, int],
        pruning: bool,
        control: Control,
    ) -> int:
        question = ValueQuestion(position, side, depth, *window, pruning)
        reply = self.code.ask(question, DEFAULT_SECONDS, control)
        control.count_node(reply.nodes)
        value: int = reply.number
        return value


def is_outside(seat: Seat) -> bool:
    """Whether it runs somebody's code. If the user did not just name it, ask first."""
    return isinstance(seat, Agent | HeuristicSearch | Program)


def short_name(seat: Seat) -> str:
    """Without folders or settings, such as `mine.py`."""
    if isinstance(seat, Agent | HeuristicSearch):
        return seat.code.short_name
    return seat.short_name if isinstance(seat, Program) else str(seat)


def stored_form(seat: Seat) -> str:
    """Text that means the same seat in any working folder."""
    return seat.stored_form if isinstance(seat, Program) else str(seat)


def reload(seat: Seat, *, only_if_changed: bool = False) -> None:
    """Its next move reads its file again. A program is started for each move anyway."""
    if isinstance(seat, Agent | HeuristicSearch):
        seat.code.reload(only_if_changed=only_if_changed)


def with_limits(player: Player, depth: int, seconds: float) -> Player:
    """Applies a command's `--depth` and `--time`, where the seat does not give its own."""
    if isinstance(player, Agent) and not player.names_time:
        return replace(player, seconds=seconds)
    if isinstance(player, Program):
        return replace(
            player,
            depth=player.depth if "depth" in player.named else depth,
            seconds=player.seconds if "time" in player.named else seconds,
        )
    return player


def seat_for_file(path: str | Path) -> Player:
    """The seat for a dropped file, which is read but not run. Raises FileError if it has none."""
    file, name = os.path.abspath(path), quoted(Path(path).name, 200)
    if not (file.lower().endswith(".py") and file.isprintable()):
        raise FileError("{file} is not a Python file", file=name)
    role = finding.role_of(finding.read_module(file))
    if not role:
        raise FileError(
            "{file} holds neither an agent nor a heuristic; "
            "define agent(board) or evaluate(board, me)",
            file=name,
        )
    code = FileCode(role, file)
    return Agent(code) if role == "agent" else HeuristicSearch(code, Custom())


def file_code_of(player: Player | None) -> FileCode | None:
    code = player.code if isinstance(player, Agent | HeuristicSearch) else None
    return code if isinstance(code, FileCode) else None


def fingerprint(player: Player | None) -> str:
    """Of the contents of the files that the seat names. Empty if it names none."""
    digests = []
    for path in filter(os.path.isfile, _files_of(player)):
        with contextlib.suppress(OSError), open(path, "rb") as file:
            digests.append(hashlib.file_digest(file, "sha256").digest())
    return hashlib.sha256(b"".join(digests)).hexdigest()[:16] if digests else ""


def _files_of(player: Player | None) -> list[str]:
    if isinstance(player, Program):
        program, *arguments = command_words(player.command, player.folder or player.base)
        # An interpreter is no part of what was handed in.
        is_tool = shutil.which(os.path.basename(program)) == program
        return [program] * (not is_tool) + list(filter(os.path.isabs, arguments))
    code = file_code_of(player)
    return [code.path] if code else []
