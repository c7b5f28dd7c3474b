import csv
import json
import sys
from pathlib import Path

import pytest

from fourfall.cli.commands import grade
from fourfall.cli.commands.grade import mistake_text
from fourfall.cli.results_file import ResultsFile
from fourfall.cli.tables import write_csv
from fourfall.players.levels import EASY, RANDOM
from fourfall.players.outside.file_code import end_processes
from fourfall.rules.position import Side
from fourfall.variants.modes import POINTS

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
    hint = out.partition("To see why: fourfall ")[2].splitlines()[0].split()
    explained = json.loads(cli(*hint, "--json").out)
    assert f"At {hint[-1]} it played column {explained['move']}, which loses; column" in out


@pytest.mark.parametrize(
    ("score", "best_score", "counts_points", "ending"),
    [
        (-12, 11, False, "loses; column 2 or 6 wins."),
        (0, 3, False, "draws; column 2 or 6 wins."),
        (-2, 1, True, "loses by 2 fours; column 2 or 6 wins by 1 four."),
        (-1, 0, True, "loses by 1 four; column 2 or 6 draws."),
    ],
)
def test_a_mistake_is_told_by_its_outcome(score, best_score, counts_points, ending):
    mistake = {"position": "44", "move": "4", "best": ["2", "6"]}
    text = mistake_text(mistake | {"score": score, "best_score": best_score}, counts_points)
    assert text == f"At 44 it played column 4, which {ending}"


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


LEFTMOST = "def agent(board): return board.legal_moves()[0]"


@pytest.mark.parametrize(
    ("seat", "source", "cause"),
    [
        ("agent=al.py", "def agent(board)", "SyntaxError"),
        ("agent=al.py", "import no_such_module", "ModuleNotFoundError"),
        ("heuristic=al.py", "", "no function called evaluate"),
    ],
)
def test_a_file_that_cannot_load_cannot_play(cli, seat, source, cause):
    Path("al.py").write_text(source)
    Path("class.csv").write_text(f"Al,{seat}\nDi,random")
    result = cli(*GRADE, "--csv", "out.csv")
    assert result.status == 0 and result.err.startswith("Al cannot play") and cause in result.err
    assert json.loads(result.out)["seats"][0]["best_share"] is None
    row = rows_of("out.csv")[0]
    assert row["best_share"] == "" and cause in row["problem"]
    assert [each["name"] for each in json.loads(cli(*ARENA).out)["absent"]] == ["Al"]
    refused = cli("arena", "easy", "random", "--against", seat)
    assert (refused.status, refused.out) == (1, "") and cause in refused.err


def test_the_cause_comes_before_the_positions_that_were_not_asked(cli):
    Path("al.py").write_text("def agent(board): return 1 / 0")
    out = cli("grade", "agent=al.py", "--csv", "out.csv").out
    assert out.index("ZeroDivisionError") < out.index("not asked the other 202")
    assert "other reasons" not in out
    assert "ZeroDivisionError" in rows_of("out.csv")[0]["problem"]


@pytest.mark.parametrize("words", [GRADE, ARENA], ids=["grade", "arena"])
def test_a_corrected_file_starts_again_and_no_other_does(cli, words):
    Path("class.csv").write_text("Al,agent=al.py\nBo,agent=bo.py")
    Path("al.py").write_text("def agent(board): return 1 / 0")
    Path("bo.py").write_text(LEFTMOST)
    words = (*words, "--seed", 1, "--results")
    before = cli(*words, "kept")
    bos_lines = Path("kept").read_text().count("Bo: ")
    Path("al.py").write_text(LEFTMOST)
    end_processes()
    after = cli(*words, "kept")
    assert "Al: its file has changed" in after.err and "Bo" not in after.err
    assert Path("kept").read_text().count("Bo: ") == bos_lines
    assert untimed(before.out) != untimed(after.out) == untimed(cli(*words, "fresh").out)
    assert "changed" not in cli(*words, "kept").err


def test_a_program_whose_script_has_changed_starts_again(cli):
    for word in ("first", "second"):
        Path("al.py").write_text(f"raise SystemExit('{word} try')")
        result = cli("grade", f"program='{sys.executable}' al.py", "--results", "kept")
        assert f"{word} try" in result.out
        assert ("has changed" in result.err) == (word == "second")


def test_the_rosters_other_columns_reach_the_gradebook_as_text(cli):
    Path("class.csv").write_text(
        "Student ID,First name,Last name,Seat,problem,=Set,=Set\n"
        "0012,Ada,King,depth=1,pruning=off,late,A,B\n0013,Bo,Ng\n"
    )
    out = cli("grade", "--roster", "class.csv", "--csv", "out.csv").out
    ada, bo, *_ = rows_of("out.csv")
    assert list(ada.items())[:7] == [
        *(("name", "Ada King"), ("Student ID", "'0012")),
        *(("First name", "Ada"), ("Last name", "King"), ("problem (roster)", "late")),
        *(("column 6 =Set", "A"), ("column 7 =Set", "B")),
    ]
    assert (bo["Student ID"], bo["problem"], ada["problem"]) == ("'0013", "it has no seat", "")
    assert "Score lost" in out and int(ada["score_lost"]) > 0


def test_a_partial_row_says_so(cli, monkeypatch):
    def interrupt(self, record):
        raise KeyboardInterrupt

    monkeypatch.setattr(ResultsFile, "add", interrupt)
    cli("grade", "random", "--csv", "out.csv")
    problem = rows_of("out.csv")[0]["problem"]
    assert problem == "partial: the run was stopped after 1 of 210 positions"
