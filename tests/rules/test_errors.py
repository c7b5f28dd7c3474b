import ast
import gettext
import pickle
import re
import string

import pytest
from support import ROOT

from fourfall.rules.errors import FileError, FourfallError, NotationError
from fourfall.storage.boards import load_board
from fourfall.text.common import sentence
from fourfall.text.phrases import use_catalogue
from fourfall.variants.modes import CLASSIC, POINTS

GERMAN = {
    "move {number}: {why}": "{why} (Zug {number})",
    "column {column} is full": "Spalte {column} ist voll",
    "{path}: {why}": "{why}: {path}",
    "the file is empty": "die Datei ist leer",
}


class German(gettext.NullTranslations):
    def gettext(self, message):
        return GERMAN.get(message, message)


@pytest.fixture
def german():
    use_catalogue(German())
    yield
    use_catalogue(gettext.NullTranslations())


def raised(action, *arguments):
    with pytest.raises(FourfallError) as caught:
        action(*arguments)
    return caught.value


def test_the_window_translates_an_error_and_its_cause_but_str_stays_english(german):
    error = raised(CLASSIC.read_position, "4444444")
    assert sentence(error) == "Spalte 4 ist voll (Zug 7)."
    assert str(error) == "move 7: column 4 is full"


def test_braces_in_a_users_text_stay_text(german, tmp_path):
    path = tmp_path / "{why} {0} {.txt"
    path.touch()
    error = raised(load_board, path, POINTS)
    assert str(error) == f"{path}: the file is empty"
    assert sentence(error) == f"Die Datei ist leer: {path}."
    assert sentence(raised(CLASSIC.read_position, "{")).startswith("'{' is not a column")
    plain = NotationError("no {such} }thing{")
    assert (str(plain), sentence(plain)) == ("no {such} }thing{", "No {such} }thing{.")


def test_an_error_survives_a_trip_between_processes(german):
    error = FileError("{path}: {why}", path="{a}", why=NotationError("the file is empty"))
    copy = pickle.loads(pickle.dumps(error))
    assert (str(copy), sentence(copy)) == ("{a}: the file is empty", "Die Datei ist leer: {a}.")


def test_errors_that_the_window_shows_are_templates_with_their_values():
    patterns = (
        "rules/*.py",
        "notation/*.py",
        "variants/*.py",
        "storage/atomic.py",
        "storage/boards.py",
    )
    paths = [path for pattern in patterns for path in (ROOT / "game").glob(pattern)]
    calls = [
        node
        for path in paths
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and re.fullmatch(r"[A-Z]\w*Error", ast.unparse(node.func))
    ]
    assert calls
    for call in calls:
        (message,) = call.args
        assert isinstance(message, ast.Constant | ast.Name), ast.unparse(call)
        if isinstance(message, ast.Constant):
            fields = {name for _, name, _, _ in string.Formatter().parse(message.value) if name}
            assert fields == {keyword.arg for keyword in call.keywords}, ast.unparse(call)
