import os
from pathlib import Path

import pytest

from fourfall.rules.errors import FileError
from fourfall.storage.atomic import write_atomically

EMPTY_BOARD = "0000000\n" * 6 + "1"


def read_only(path):
    path.write_text("precious")
    path.chmod(0o444)
    return path


@pytest.mark.parametrize(
    ("words", "name", "work"),
    [
        ("one-move in.txt out.txt 2", "out.txt", "fourfall.cli.commands.one_move.choose"),
        (
            "interactive in.txt human-next 2",
            "computer.txt",
            "fourfall.cli.commands.one_move.print_board",
        ),
        (
            "interactive in.txt human-next 2",
            "human.txt",
            "fourfall.cli.commands.one_move.print_board",
        ),
        (
            "referee-player us",
            "move_file",
            "fourfall.cli.commands.referee_player.RefereeClient.play",
        ),
        ("make puzzles --to p.json", "p.json", "fourfall.dev.make.puzzle_making.make_puzzles"),
        ("make pictures --to .", "review.png", "fourfall.dev.make.pictures.record"),
        ("bench depth", "depth.png", "fourfall.dev.bench.searching.depth_report"),
    ],
)
def test_a_read_only_file_is_refused_before_the_work(cli, monkeypatch, words, name, work):
    monkeypatch.setattr(work, lambda *_, **__: pytest.fail("the work began"))
    for command in ("bench", "make"):
        monkeypatch.setattr(f"fourfall.cli.commands.{command}.require_extras", lambda: None)
    Path("in.txt").write_text(EMPTY_BOARD)
    path = read_only(Path(name))
    result = cli(*words.split())
    assert (result.status, result.out, path.read_text()) == (1, "", "precious")
    assert result.err == f"fourfall: cannot write {name}: it is read-only\n"


def test_the_writer_itself_refuses(tmp_path):
    path = read_only(tmp_path / "board.txt")
    with pytest.raises(FileError, match="it is read-only"):
        write_atomically(path, b"new")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["precious"]


@pytest.mark.skipif(os.name == "nt", reason="links need special rights on Windows")
def test_a_link_is_judged_by_where_it_leads(cli):
    Path("in.txt").write_text(EMPTY_BOARD)
    Path("kept").symlink_to(read_only(Path("board.txt")))
    Path("lost").symlink_to("gone/board.txt")
    for name, cause in (("kept", "it is read-only"), ("lost", "there is no folder")):
        result = cli("one-move", "in.txt", name, 2)
        assert (result.status, result.out) == (1, "") and cause in result.err


def test_a_folder_that_cannot_be_written_is_refused_but_not_for_a_device(cli, monkeypatch):
    Path("in.txt").write_text(EMPTY_BOARD)
    # Permissions cannot deny the superuser, who may be running the tests.
    monkeypatch.setattr(os, "access", lambda path, _: not os.path.isdir(path))
    result = cli("one-move", "in.txt", "out.txt", 2)
    assert (result.status, result.out) == (1, "") and "its folder is read-only" in result.err
    assert cli("one-move", "in.txt", os.devnull, 2).status == 0
