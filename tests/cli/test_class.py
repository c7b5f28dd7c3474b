import csv
import json
from pathlib import Path

import pytest

from game.cli.commands import grade
from game.cli.results_file import ResultsFile
from game.cli.spreadsheet import write_csv
from game.players.levels import EASY, RANDOM
from game.rules.position import Side
from game.variants.modes import POINTS

ROSTER = "Name;Seat\n=Ada;easy\nBo;program=./gone\nCy;hrad\nDi;random\nDi;random\n"
GRADE = ("grade", "--roster", "class.csv", "--json")
ARENA = ("arena", "--roster", "class.csv", "--against", "easy", "--games", 4, "--json")


@pytest.fixture(autouse=True)
def a_class(cli, monkeypatch):
    monkeypatch.setattr(grade, "REFERENCES", (RANDOM, EASY))
    Path("class.csv").write_text(ROSTER)


def rows_of(name):
    with open(name, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def untimed(text):
    return json.loads(text, object_hook=lambda each: each | {"seconds_a_move": None})


def test_a_broken_entry_costs_only_its_row(cli):
    result = cli(*GRADE, "--csv", "out.csv")
    ada, bo, cy, *dis = seats = json.loads(result.out)["seats"]
    assert result.status == 0 and "Bo cannot play" in result.err
    assert [each["name"] for each in seats] == ["=Ada", "Bo", "Cy", "Di", "Di (2)"]
    assert "not found" in bo["problem"] and "not a seat" in cy["problem"]
    assert ada["best_share"] > 0.3 > dis[0]["best_share"] == dis[1]["best_share"]
    rows = rows_of("out.csv")
    assert (rows[0]["name"], int(rows[0]["best_moves"])) == ("'=Ada", ada["best_moves"])
    assert (rows[1]["best_share"], rows[1]["problem"]) == ("", bo["problem"])


def test_the_table_has_the_references_and_mistakes_that_can_be_opened(cli):
    out = cli("grade", "easy").out
    assert "(random)" in out and "(easy)" not in out
    assert cli(*out.partition("To see why: fourfall ")[2].splitlines()[0].split()).status == 0


def test_against_plays_one_pair_each_and_keeps_every_game(cli):
    results = json.loads(cli(*ARENA, "--mode", "points", "--games-csv", "games.csv").out)
    assert [(each["a"], each["b"]) for each in results["pairs"]] == [
        (name, "easy") for name in ("=Ada", "Di", "Di (2)")
    ]
    assert [each["name"] for each in results["absent"]] == ["Bo", "Cy"]
    games = rows_of("games.csv")
    assert len(games) == 12
    for game in games:
        first, second = map(POINTS.read_position(game["moves"]).score, Side)
        assert (first, second) == (int(game["first_score"]), int(game["second_score"]))
        winner = game["first"] if first > second else game["second"] if second > first else ""
        assert game["winner"] == winner


@pytest.mark.parametrize("words", [GRADE, ARENA], ids=["grade", "arena"])
def test_ctrl_c_prints_what_there_is_and_the_run_resumes(cli, monkeypatch, words):
    whole = cli(*words, "--seed", 7, "--results", "whole")
    add, added = ResultsFile.add, []

    def add_five(self, record):
        if len(added) >= 5:
            raise KeyboardInterrupt
        added.append(add(self, record))

    with monkeypatch.context() as patch:
        patch.setattr(ResultsFile, "add", add_five)
        stopped = cli(*words, "--seed", 7, "--results", "kept", "--csv", "out.csv")
    assert stopped.status == 130 and not json.loads(stopped.out)["complete"]
    assert rows_of("out.csv")
    with open("kept", "a") as file:
        file.write('[]\n{"seat": "Di: ran')
    assert untimed(cli(*words, "--results", "kept").out) == untimed(whole.out)
    assert Path("kept").read_text().count("\n") == Path("whole").read_text().count("\n") + 2


@pytest.mark.parametrize(
    ("words", "why"),
    [
        (("--results", "kept", "--mode", "points"), "made with mode classic, not points"),
        (("--results", "notes"), "not a results file"),
        (("--results", "newer"), "another version"),
        (("--csv", "class.csv"), "two purposes"),
        (("--roster", "gone.csv"), "cannot read the roster"),
    ],
)
def test_no_file_is_spoiled(cli, words, why):
    cli(*ARENA, "--results", "kept")
    Path("notes").write_text("Dear class")
    Path("newer").write_text(Path("kept").read_text().replace('"version": 1', '"version": 2'))
    before = {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}
    result = cli(*ARENA, *words)
    assert result.status == 1 and why in result.err
    assert before == {path: path.read_bytes() for path in before}


def test_names_stay_text():
    risky = ["=1+1", "+a", "-a", "@a", "\t=a", "007", "1/2", "1e5", "May 3", "3-Jan", "TRUE"]
    plain = ["May", "Jan Novak", "Zoë", "4 4 5"]
    write_csv(Path("out.csv"), ["name"], [{"name": name} for name in risky + plain])
    assert [row["name"] for row in rows_of("out.csv")] == [f"'{n}" for n in risky] + plain


def test_agents_beside_the_roster_are_graded_and_a_crash_shows_its_line(cli):
    Path("class").mkdir()
    Path("class/ada.py").write_text("def agent(board): return board.legal_moves()[0]")
    Path("bo.py").write_text("def agent(board): return 1 / 0")
    Path("class/all.csv").write_text("Ada,agent=ada.py\nBo,agent=bo.py")
    ada, bo = json.loads(cli("grade", "--roster", "class/all.csv", "--json").out)["seats"]
    assert (ada["failed"], bo["failed"]) == (0, bo["positions"])
    assert any("1 / 0" in each["details"] for each in bo["failures"])
