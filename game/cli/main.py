"""Reads the command line, and turns every user error into a message and an exit status."""

import argparse
import importlib
import logging
import sys

from ..rules.errors import FourfallError
from ..version import __version__
from .streams import dependable_streams

COMMANDS = {
    "play": "open the window, straight into a game",
    "host": "run a game for browsers, with no window",
    "move": "print the move that a computer player makes",
    "solve": "print a position's exact score",
    "explain": "say why the best move is best",
    "tree": "print the search tree behind a move",
    "review": "judge every move of a game",
    "arena": "play computer seats against each other",
    "grade": "grade seats, or a whole class, on solved positions",
    "dataset": "write random positions and their exact scores, as numpy arrays",
    "one-move": "Max-Connect4: make one move in a board file",
    "interactive": "Max-Connect4: play in the terminal",
    "referee-player": "play five in a row under a tournament referee",
    "pbrain": "play five in a row as a Gomocup engine",
    "compile": "compile the engine now, and not at its first use",
    "bench": "run a benchmark",
    "make": "make the app, or the books, puzzles or pictures again",
}
BAD_INPUT, INTERRUPTED = 1, 130


def _module_name(command: str) -> str:
    return f".commands.{command.replace('-', '_')}"


def _parser(wanted: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="fourfall",
        description="Four in a row. With no command, the window opens at its menu.",
        epilog="In a checkout, `python run.py test` runs the tests.",
    )
    parser.add_argument("--version", action="version", version=f"Fourfall {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    if wanted not in COMMANDS:
        return parser
    # Only the wanted command is imported, so that each starts quickly.
    module = importlib.import_module(_module_name(wanted), __package__)
    parser = argparse.ArgumentParser(prog=f"fourfall {wanted}", description=module.__doc__)
    parser.set_defaults(run=module.run, finish=lambda _: None)
    module.add_arguments(parser)
    return parser


def _run(words: list[str]) -> int:
    command = words[0] if words else None
    if command in COMMANDS:
        arguments = _parser(command).parse_intermixed_args(words[1:])
        arguments.finish(arguments)
        return int(arguments.run(arguments))
    _parser(None).parse_args(words)
    from ..ui.main import open_window

    return open_window()


def _run_and_flush(words: list[str]) -> int:
    try:
        return _run(words)
    finally:
        # A full disk must be found while it can still be reported.
        sys.stdout.flush()


def main(words: list[str] | None = None) -> int:
    with dependable_streams():
        notes = logging.StreamHandler()
        logger = logging.getLogger("fourfall")
        logger.addHandler(notes)
        logger.setLevel(logging.INFO)
        try:
            return _run_and_flush(sys.argv[1:] if words is None else words)
        except (FourfallError, OSError) as error:
            print(f"fourfall: {error}", file=sys.stderr)
            return BAD_INPUT
        except KeyboardInterrupt:
            print(file=sys.stderr)
            return INTERRUPTED
        finally:
            logger.removeHandler(notes)


def pbrain() -> int:
    """The program pbrain-fourfall. Gomocup's managers pass no arguments, and go by the name."""
    return main(["pbrain", *sys.argv[1:]])
