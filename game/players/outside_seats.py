"""What the window and the commands ask of a seat that may run somebody's code."""

import contextlib
import hashlib
import os
import shutil
import time
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..engine.control import Control
from ..engine.jit import loading
from ..engine.minimax.deepening import Limits
from ..engine.minimax.searcher import Recipe
from ..engine.playing import games
from ..rules.errors import FileError, quoted
from ..rules.position import History, Position, Side
from ..variants.variant import Variant
from .custom import Custom
from .forfeit import Forfeit
from .levels import searched_move
from .outside import finding, kaggle
from .outside.answering import Loaded, MoveQuestion, Reply, ValueQuestion
from .outside.file_code import FileCode
from .outside.footprint import Footprint, mentioned_files
from .outside.function_code import FunctionCode
from .player import Decision, Player, Seat, Turn
from .program import Program, command_words, home_of

Code = FileCode | FunctionCode
DEFAULT_SECONDS = 10.0
_banks: dict[tuple[Code, History], kaggle.Bank] = {}
"""What a Kaggle agent had left after its move at this point of a game."""
_MOST_BANKS = 10_000


@dataclass(frozen=True)
class Agent:
    code: Code
    seconds: float | None = None
    """For each move. With none, a Kaggle agent has Kaggle's clock, and any other the default."""
    names_time: bool = False
    """Whether the seat itself gave the limit, which a command's `--time` then leaves alone."""
    bank: kaggle.Bank | None = field(default=None, compare=False)
    """For positions that are not from one game. A game has a bank of its own."""

    def __str__(self) -> str:
        return f"agent={self.code}" + (f",time={self.seconds:g}" if self.names_time else "")

    def check(self, variant: Variant) -> None:
        self.code.check()

    def search_depth(self, variant: Variant) -> int:
        return 0

    def decide(self, turn: Turn) -> Decision:
        history, seconds = turn.history or History(turn.position), self.seconds or DEFAULT_SECONDS
        question = MoveQuestion(turn.position, seconds, turn.rng.getrandbits(32), history)
        loaded = self.code.load(seconds, turn.control)
        if loaded.is_kaggles and not self.seconds:
            reply = self._ask_on_kaggles_clock(question, loaded, turn.control)
        else:
            reply = self.code.ask(question, seconds, turn.control)
        return Decision(reply.number, "agent", seconds=reply.seconds)

    def _ask_on_kaggles_clock(
        self, question: MoveQuestion, loaded: Loaded, control: Control
    ) -> Reply:
        history = question.history
        earlier = _banks.get((self.code, History(history.start, history.moves[:-2])))
        bank = self.bank or replace(earlier if earlier and history.moves[1:] else kaggle.Bank())
        question = question._replace(seconds=kaggle.MOVE_SECONDS, bank=bank.left)
        loading_seconds, started = 0 if bank.has_loaded else loaded.seconds, time.perf_counter()
        limit = round(max(question.seconds + bank.left - loading_seconds, 0.1), 1)
        try:
            reply = self.code.ask(question, limit, control)
        except Forfeit:
            bank.spend(time.perf_counter() - started)
            raise
        bank.spend(loading_seconds + reply.seconds)
        if len(_banks) >= _MOST_BANKS:
            for old in list(_banks)[: _MOST_BANKS // 2]:
                _banks.pop(old, None)
        _banks[self.code, history] = bank
        return reply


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


def with_limits(player: Player, depth: int, seconds: float | None) -> Player:
    """Applies a command's `--depth` and `--time`, where the seat does not give its own."""
    if isinstance(player, Agent) and not player.names_time:
        return replace(player, seconds=seconds)
    if isinstance(player, Program):
        return replace(
            player,
            depth=player.depth if "depth" in player.named else depth,
            seconds=seconds if seconds and "time" not in player.named else player.seconds,
        )
    return player


def get_ready(variant: Variant, control: Control) -> None:
    """Before any clock starts. Their code, or a process that it starts, may call any of these."""
    for kernel in (*variant.kernels, *games.kernels_for(variant.rules)):
        loading.load(kernel, control)


def code_of(player: Player | None) -> Code | None:
    return player.code if isinstance(player, Agent | HeuristicSearch) else None


def footprint_of(player: Player | None) -> Footprint:
    """One of our own seats leaves none."""
    owner = player if isinstance(player, Program) else code_of(player)
    return owner.footprint if owner else Footprint()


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


def fingerprint(player: Player | None) -> str:
    """Of the contents of the files that the seat names. Empty if it names none."""
    digests = []
    for path in filter(os.path.isfile, named_files(player)):
        with contextlib.suppress(OSError), open(path, "rb") as file:
            digests.append(hashlib.file_digest(file, "sha256").digest())
    return hashlib.sha256(b"".join(digests)).hexdigest()[:16] if digests else ""


def named_files(player: Player | None) -> list[str]:
    if isinstance(player, Program):
        program, *arguments = command_words(player.command, player.folder or player.base)
        # An interpreter is no part of what was handed in.
        is_tool = shutil.which(os.path.basename(program)) == program
        return [program] * (not is_tool) + list(filter(os.path.isabs, arguments))
    return [code.path] if isinstance(code := code_of(player), FileCode) else []


def nearby_files(player: Player | None) -> list[str]:
    """Those in its folder that its code mentions."""
    if isinstance(player, Program):
        base = player.folder or player.base
        return mentioned_files(home_of(command_words(player.command, base), base), player.command)
    paths = map(Path, named_files(player))
    return [each for path in paths for each in mentioned_files(path.parent, path.name)]
