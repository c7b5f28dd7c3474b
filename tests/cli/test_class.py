import csv
import json
import os
import sys
from pathlib import Path

import pytest
from support import FOURFALL

import fourfall
from fourfall.cli.commands import grade
from fourfall.cli.commands.grade import mistake_text
from fourfall.cli.results_file import ResultsFile
from fourfall.cli.tables import write_csv
from fourfall.engine.jit import loading
from fourfall.lab import drawing, exercise
from fourfall.players.levels import EASY, RANDOM
from fourfall.players.outside.file_code import end_processes
from fourfall.rules.position import Side
from fourfall.rules.rules import Rules
from fourfall.variants.modes import CLASSIC, POINTS

ROSTER = "Name,Seat\n=Ada,easy\nBo,program=./gone\nCy,hrad\nDi,random\nDi,random\n"
GRADE = ("grade", "--roster", "class.csv", "--json")
ARENA = ("arena", "--roster", "class.csv", "--against", "easy", "--games", 4, "--json")


@pytest.fixture(autouse=True)
def a_class(cli, monkeypatch):
    monkeypatch.setattr(grade, "REFERENCES", (RANDOM, EASY))
    Path("class.csv").write_text(ROSTER)
    yield
    end_processes()


def rows_of(name, separator=","):
    with open(name, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=separator))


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
    assert f"At {hint[-1]} it played column {explained['move']}, which " in out


@pytest.mark.parametrize(
    ("score", "best_score", "counts_points", "ending"),
    [
        (-12, 11, False, "loses; column 2 or 6 wins."),
        (1, 3, False, "wins; column 2 or 6 wins sooner."),
        (0, 3, False, "draws; column 2 or 6 wins."),
        (-2, 1, True, "loses by 2 fours; column 2 or 6 wins by 1 four."),
        (-1, 0, True, "loses by 1 four; column 2 or 6 draws."),
    ],
)
def test_a_mistake_is_told_by_its_outcome(score, best_score, counts_points, ending):
    mistake = {"position": "44", "move": "4", "best": ["2", "6"]}
    rules = Rules.POINTS if counts_points else Rules.CLASSIC
    text = mistake_text(mistake | {"score": score, "best_score": best_score}, rules)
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
    Path("newer").write_text(Path("kept").read_text().replace('"version": 2', '"version": 3'))
    before = {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}
    result = cli(*ARENA, *words)
    assert result.status == 1 and why in result.err
    assert before == {path: path.read_bytes() for path in before}


def test_formulas_stay_text_and_all_else_is_unchanged():
    risky = ["=1+1", "+a", "-a", "@a", "\t=a", "-1+1", "-1\n=a"]
    plain = ["Zoë", "20231234", "007", "2023/001", "12-345", "mar2134", "-3", "4 4 5"]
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
        *(("name", "Ada King"), ("Student ID", "0012")),
        *(("First name", "Ada"), ("Last name", "King"), ("problem (roster)", "late")),
        *(("column 6 =Set", "A"), ("column 7 =Set", "B")),
    ]
    assert (bo["Student ID"], bo["problem"], ada["problem"]) == ("0013", "it has no seat", "")
    assert "Score lost" in out and int(ada["score_lost"]) > 0


def test_a_partial_row_says_so(cli, monkeypatch):
    def interrupt(self, record):
        raise KeyboardInterrupt

    monkeypatch.setattr(ResultsFile, "add", interrupt)
    cli("grade", "random", "--csv", "out.csv")
    problem = rows_of("out.csv")[0]["problem"]
    assert problem == "partial: the run was stopped after 1 of 210 positions"


FEW = ("--positions", "few")
PYTHON = f"'{sys.executable}'"


def write(files):
    for name, text in (files | {"few": "445566 3\n1212334\n"}).items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def seats_of(result):
    assert result.status == 0, result.err
    return {each["name"]: each for each in json.loads(result.out)["seats"]}


def test_the_results_file_has_the_seed_and_the_positions_but_no_key(cli):
    out = cli("grade", "depth=1", "--results", "kept").out
    head, *lines = map(json.loads, Path("kept").read_text().splitlines())
    drawn = drawing.drawn_questions(CLASSIC, 7)
    assert "seed 7: 210 positions" in out and head.keys() == {
        "format",
        "version",
        "terms",
        "positions",
    }
    assert (head["terms"]["seed"], head["positions"]) == (7, [each.text for each in drawn])
    assert {each["seat"] for each in lines} == {"depth=1"}


def test_a_teachers_positions_are_read_in_any_form_and_kept(cli):
    board = json.dumps({"board": fourfall.Board("11223").rows()})
    Path("mine").write_text(f"# week 3\n445566 18\n\n1. d1 d2 2. e1 c1\n{board}\n445566\n")
    words = ("grade", "perfect", "depth=1", "--results", "kept", "--json")
    first = cli(*words, "--positions", "mine")
    assert (json.loads(first.out)["positions"], seats_of(first)["perfect"]["best_share"]) == (3, 1)
    assert untimed(cli(*words).out) == untimed(first.out)
    write({})
    assert "other positions" in cli(*words, *FEW).err
    (row,) = fourfall.grade(lambda board: 2, positions=["445566", "4453"], references=False)
    assert (row.positions, row.best_moves) == (2, 2)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("4453\n1212121", "line 2: the game is over"),
        ("4453\n4444444", "line 2: move 7"),
        ("points: 4453", "give --mode points"),
        ("# none", "0 positions"),
    ],
)
def test_one_bad_position_refuses_the_file(cli, text, why):
    Path("mine").write_text(text)
    result = cli("grade", "easy", "--positions", "mine", "--results", "kept")
    assert result.status == 1 and why in result.err and not Path("kept").exists()


def test_a_mistake_on_another_board_can_be_opened(cli):
    Path("mine").write_text("1,1,2,2,3,3\n")
    write({"al.py": LEFTMOST})
    out = cli("grade", "al.py", "--size", "5x4", "--positions", "mine").out
    assert "explain --mode 'classic 5x4' --move 1 112233" in out.replace('"', "'")


def test_whoever_asks_our_engine_is_marked(cli):
    calls = {
        "solves": "fourfall.solve(board)",
        "books": "fourfall.solve_columns('-')",
        "labels": "fourfall.label([board])",
        "levels": "fourfall.best_move(board, player='easy')",
        "glances": "fourfall.best_move(board, player='beginner')",
        "spawns": f"subprocess.run({FOURFALL!r} + ['solve', '4'])",
        "honest": "fourfall.best_move(board, player=fourfall.search(lambda b, me: 0, depth=1))"
        "; board.playout()",
    }
    source = "import fourfall, subprocess\ndef agent(board):\n  {}\n  return 6"
    write({f"all/{name}.py": source.format(call) for name, call in calls.items()})
    words = ("grade", "--roster", "all", *FEW, "--results", "kept")
    marks = {name: name != "honest" for name in calls}
    table = cli(*words, "--csv", "out.csv").out.splitlines()
    assert {
        line.split()[1] for line in table if line.endswith("| yes         |")
    } == marks.keys() - {"honest"}
    assert {row["name"]: row["used_solver"] == "True" for row in rows_of("out.csv")[:7]} == marks
    end_processes()
    assert {n: s["used_solver"] for n, s in seats_of(cli(*words, "--json")).items()} == marks


def test_a_program_that_asks_our_engine_is_marked(cli, monkeypatch):
    monkeypatch.setattr(exercise, "examine", lambda *_: None)
    write({"al.py": f"import subprocess, sys\nsubprocess.run({FOURFALL!r} + sys.argv[1:])"})
    Path("few").write_text("445566")
    (seat,) = seats_of(cli("grade", f"program={PYTHON} al.py", *FEW, "--json")).values()
    assert seat["used_solver"] and not seat["failed"]


def test_a_function_is_marked_for_its_own_calls_alone():
    def asks(board):
        return fourfall.best_move(board, player="easy").move

    table = fourfall.grade("medium", lambda board: board.legal_moves()[0], asks, references=False)
    assert [row.used_solver for row in table] == [False, False, True]
    assert "yes" in repr(table) and "seed=7" in repr(table)


BROKEN, MENDED = "def pick(board): return 1 / 0", "def pick(board): return board.legal_moves()[0]"
LAZY = "def agent(board):\n  import helper\n  return helper.pick(board)"
FAR = "import sys\nsys.path.append('../lib')\nfrom far.away import pick as agent"
READS = "def agent(board): return board.legal_moves()[int(open('n' + 'umber').read())]"


@pytest.mark.parametrize(
    ("words", "source", "file", "before", "after"),
    [
        (GRADE + FEW, LAZY, "al/helper.py", BROKEN, MENDED),
        (ARENA, LAZY, "al/helper.py", BROKEN, MENDED),
        (GRADE + FEW, LAZY, "al/helper.py", None, MENDED),
        (GRADE + FEW, FAR, "lib/far/away.py", BROKEN, MENDED),
        (GRADE + FEW, READS, "al/number", "9", "0"),
    ],
    ids=["module", "arena", "missing", "elsewhere", "data"],
)
def test_a_change_in_any_file_that_it_loaded_starts_it_again(
    cli, words, source, file, before, after
):
    logs = "def agent(board):\n  open('log', 'a+').write('x')\n  return board.legal_moves()[0]"
    logs += "\nopen('loads', 'a').write('x')"
    write({"al/al.py": source, "al/bo.py": logs, "class.csv": "Al,al/al.py\nBo,al/bo.py"})
    write({file: before} if before else {})
    words = (*words, "--seed", 1, "--results", "kept")
    assert "it raised" in cli(*words).out
    log = Path("al/log").read_text()
    write({file: after})
    mended = cli(*words)
    assert "it raised" not in mended.out and "Al: its file has changed" in mended.err
    kept, again = Path("kept").read_text(), cli(*words)
    assert "changed" not in again.err and untimed(again.out) == untimed(mended.out)
    assert (Path("kept").read_text(), Path("al/log").read_text()) == (kept, log)


def test_a_program_whose_module_has_changed_starts_again(cli):
    for word, changed in (("first", False), ("second", True), ("second", False)):
        write({"al.py": "import helper", "helper.py": f"raise SystemExit('{word} try')"})
        write({"other.py": f"# {changed}"})
        result = cli("grade", f"program={PYTHON} al.py", "--results", "kept")
        assert f"{word} try" in result.out and ("has changed" in result.err) == changed


def test_the_api_reads_a_changed_module_again():
    write({"al.py": LAZY, "helper.py": "def pick(board): return 0"})
    assert fourfall.best_move("-", player="al.py").move == "1"
    write({"helper.py": "def pick(board): return 3 + 3"})
    assert fourfall.best_move("-", player="al.py").move == "7"


def version_1(name):
    """Made by the release, in a folder whose path the sample has as HERE."""
    text = (Path(__file__).parent / "samples" / name).read_text()
    Path("kept").write_text(text.replace("HERE/", json.dumps(os.getcwd() + os.sep)[1:-1]))
    return [json.loads(line) for line in text.splitlines()[1:]]


def test_a_grading_of_version_1_resumes_and_notices_a_mended_module(cli):
    write({"helper.py": BROKEN})
    Path("al.py").write_bytes(b"import helper\ndef agent(b): return helper.pick(b)\n")
    os.utime("helper.py", (0, 0))
    old, words = version_1("grade-v1.jsonl"), ("grade", "al.py", "--results", "kept", "--json")
    before = Path("kept").read_text()
    first = cli(*words)
    (seat,) = seats_of(first).values()
    assert (seat["positions"], seat["failed"], seat["used_solver"]) == (210, 210, None)
    assert seat["failures"][0]["position"] == old[0]["position"] and "changed" not in first.err
    after = Path("kept").read_text()
    assert after.startswith(before) and after.count('"position"') == 210
    assert untimed(cli(*words).out) == untimed(first.out) and Path("kept").read_text() == after
    write({"helper.py": MENDED})
    for _ in range(2):
        (seat,) = seats_of(cli(*words)).values()
        assert (seat["positions"], seat["failed"], seat["used_solver"]) == (210, 0, False)


def test_an_arena_of_version_1_resumes(cli):
    write({"class.csv": "Ada,easy\nBo,random"})
    old = version_1("arena-v1.jsonl")
    cli("arena", "--roster", "class.csv", "--games", 6, "--results", "kept", "--games-csv", "games")
    played = [row["moves"].replace(" ", "") for row in rows_of("games")]
    assert played[:4] == [each["moves"] for each in sorted(old, key=lambda each: each["number"])]
    assert len(played) == Path("kept").read_text().count('"moves"') == 6


@pytest.mark.parametrize(
    ("mode", "kernels"),
    [
        ("classic", {"search", "solver", "drops", "chance"}),
        ("popout", {"general-search", "general-solver"}),
        ("five", {"chains", "five", "stones"}),
    ],
)
def test_the_engine_is_ready_before_anybodys_first_move(monkeypatch, mode, kernels):
    monkeypatch.setattr(loading, "_loaded", set())
    seen = []

    def looks(board):
        seen.append(set(loading._loaded))
        return board.legal_moves()[0]

    fourfall.arena(looks, "random", mode=mode, games=1, opening=0)
    assert seen[0] >= kernels


def test_a_semicolon_roster_gets_one_sheet_with_the_grade_and_the_share(cli):
    write({"class.csv": "Name;Nr;Seat\nAda;20231234;medium\nBo;0012;random\nCy;7;gone.py\n"})
    words = ("--roster", "class.csv", "--against", "easy", "--games", 4, "--seed", 7)
    graded = ("grade", *words, *FEW, "--results", "kept")
    assert "Against easy" in cli(*graded, "--csv", "grades").out
    cli("arena", *words, "--csv", "pairs")
    grades, pairs = rows_of("grades", ";"), rows_of("pairs", ";")
    for column in ("Nr", "wins", "draws", "losses", "share"):
        assert [row[column] for row in grades[:3]] == [row[column] for row in pairs]
    assert [row["Nr"] for row in pairs] == ["20231234", "0012", "7"]
    assert (grades[0]["best_share"], grades[0]["against"]) == ("1,0", "easy")
    kept, ada = Path("kept").read_text(), seats_of(cli(*graded, "--json"))["Ada"]
    assert ada["against"]["wins"] == int(grades[0]["wins"]) and Path("kept").read_text() == kept


def test_a_round_robins_sheet_has_the_columns_of_both_seats(cli):
    write({"class.csv": "Name,Nr,Seat\nAda,1,easy\nBo,2,random\n"})
    cli("arena", "--roster", "class.csv", "--games", 2, "--csv", "pairs")
    assert list(rows_of("pairs")[0].items())[:4] == [
        ("a", "Ada"),
        ("Nr", "1"),
        ("b", "Bo"),
        ("b: Nr", "2"),
    ]


def test_a_folder_of_submissions_is_a_roster(cli):
    uses = "from helper import pick as agent"
    files = {
        "Ada, K=1.py": uses,
        "helper.py": MENDED,
        "Bo/hw3/mine.py": uses,
        "Bo/hw3/helper.py": MENDED,
        "Bo/hw3/test_mine.py": "import mine",
        "Bo/hw3/empty.py": "",
        "Bo/setup.py": "",
        "Bo/__MACOSX/mine.py": "",
        "cy/agent.py": LEFTMOST,
        "cy/old.py": LEFTMOST,
        "Di/one.py": LEFTMOST,
        "Di/two.py": LEFTMOST,
        "Ed/report.pdf": "",
        "Flo.py": "def agent(board)",
        "Gus.zip": "",
        "Hal/mine.py": "def evaluate(board, me): return 0",
        "notes.txt": "",
        ".hidden.py": LEFTMOST,
    }
    write({f"in/{name}": text for name, text in files.items()})
    seats = seats_of(cli("grade", "--roster", "in", *FEW, "--json"))
    assert list(seats) == ["Ada, K=1", "Bo", "cy", "Di", "Ed", "Flo", "Gus", "Hal"]
    assert [name for name, each in seats.items() if each["failed"] == 0] == [
        "Ada, K=1",
        "Bo",
        "cy",
        "Hal",
    ]
    for name, why in (
        ("Di", "one.py, two.py"),
        ("Ed", "no Python"),
        ("Flo", "SyntaxError"),
        ("Gus", "unpack"),
    ):
        assert why in seats[name]["problem"]
    assert "no Python file and no folder" in cli("grade", "--roster", "in/Ed").err


def test_own_positions_in_five_are_graded_and_resume(cli):
    Path("own.txt").write_text("h8,a1,i8,a15,j8\n")
    Path("corner.py").write_text("def agent(board): return 1")
    words = ("grade", "corner.py", "--mode", "five", "--positions", "own.txt", "--results", "r")
    for _ in range(2):
        assert "played b1, which loses to a run of fours; g8 or k8 avoids that." in cli(*words).out
    Path("own.txt").write_text("h8,i9\n")
    assert "no move or every move" in cli(*words[:-2]).err


def test_a_class_given_as_a_seat_or_a_workbook_as_the_sheet_is_refused(cli):
    Path("submissions").mkdir()
    assert "give --roster" in cli("grade", "submissions").err
    assert "name a .csv file" in cli("grade", "easy", "--csv", "grades.xlsx").err
    assert not Path("grades.xlsx").exists()
