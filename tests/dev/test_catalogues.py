"""The catalogues hold what the source says, and `make languages` keeps them so."""

import datetime
import re

import polib
import pytest

from fourfall.dev.make import catalogues
from fourfall.dev.make.catalogues import Sentence, find_sentences
from fourfall.players.custom import Custom
from fourfall.rules.errors import FileError
from fourfall.text import languages, menus, setup, tree
from fourfall.text.common import sentence
from fourfall.text.languages import catalogue_path, read_catalogue
from fourfall.text.phrases import Phrase, Plural
from fourfall.variants.modes import CLASSIC


@pytest.fixture(scope="module")
def sentences():
    return find_sentences()


@pytest.fixture
def speak():
    yield languages.speak
    languages.speak(languages.ENGLISH)


@pytest.mark.parametrize("code", languages.codes()[1:])
def test_a_catalogue_is_complete_with_nothing_stale_and_its_placeholders_match(code, sentences):
    catalogue = read_catalogue(catalogue_path(code))
    held = list(map(catalogues.sentence_of, catalogue))
    assert set(held) ^ set(sentences) == set(), "run: python run.py make languages"
    assert len(held) == len(sentences) and not catalogue.obsolete_entries()
    catalogues.update(catalogue, sentences)
    assert catalogues.faults(catalogue) == []
    assert languages.describe(code).name != code


def test_no_sentence_is_both_a_phrase_and_a_plural(sentences):
    assert len({(each.sense, each.english) for each in sentences}) == len(sentences)


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        ({"msgid": "{a} wins", "msgstr": ""}, "not translated"),
        ({"msgid": "{a} wins", "msgstr": "{a} gana", "flags": ["fuzzy"]}, "marked fuzzy"),
        ({"msgid": "{a} wins", "msgstr": "{b} gana"}, "its placeholders differ"),
        ({"msgid": "{a} wins", "msgstr": "gana"}, "its placeholders differ"),
        ({"msgid": "{n:,}", "msgstr": "{n}"}, "its placeholders differ"),
        ({"msgid": "{a} wins", "msgstr": "{a gana"}, "a brace is not closed"),
        (
            {"msgid": "a", "msgid_plural": "{n}", "msgstr_plural": {0: "un", 1: ""}},
            "not translated",
        ),
        (
            {"msgid": "a", "msgid_plural": "{n}", "msgstr_plural": {0: "un", 1: "más"}},
            "its placeholders differ",
        ),
    ],
)
def test_each_kind_of_fault_is_found(entry, fault):
    assert catalogues.faults([polib.POEntry(**entry)]) == [f"{fault}: {entry['msgid']!r}"]


def test_phrases_and_errors_are_found_and_a_pieced_one_is_refused(tmp_path):
    for folder in ("text", "rules"):
        (tmp_path / folder).mkdir()
    (tmp_path / "text/a.py").write_text('Phrase("a" "b"), Phrase("c", sense="d"), Plural("e", "f")')
    errors = (
        'class Own(FourfallError): ...\nWHY = "g"\nOwn(WHY), Own("{h}: {i}"), ValueError("j")\n'
    )
    (tmp_path / "rules/b.py").write_text(errors)
    assert list(find_sentences(tmp_path)) == [
        Sentence("ab"),
        Sentence("c", sense="d"),
        Sentence("e", "f"),
        Sentence("g"),
    ]
    (tmp_path / "rules/b.py").write_text(errors + 'Own(f"no {k}")')
    with pytest.raises(FileError, match=r"rules/b\.py, line 4: this cannot be translated"):
        find_sentences(tmp_path)


def test_an_update_keeps_translations_and_marks_a_reworded_one():
    catalogue = catalogues.new_catalogue("xx")
    catalogue.metadata["Plural-Forms"] = "nplurals=3; plural=n%3;"
    catalogue.extend(polib.POEntry(msgid=text, msgstr=text.upper()) for text in ("Kept", "Gone"))
    catalogue.append(polib.POEntry(msgid="Drop a disc here", msgstr="OLD"))
    wanted = [Sentence("Kept"), Sentence("Drop one disc here"), Sentence("one", "many")]
    catalogues.update(catalogue, {each: ["text/a.py"] for each in wanted})
    assert [(catalogues.translations(entry), entry.fuzzy) for entry in catalogue] == [
        (["KEPT"], False),
        (["OLD"], True),
        (["", "", ""], False),
    ]


def test_a_new_language_is_started_and_works_before_it_is_finished(
    cli, tmp_path, monkeypatch, speak
):
    made = cli("make", "languages", "--add", "pt_BR", "--to", tmp_path)
    assert made.status == 0 and "not translated: 'Pip'" in made.out
    catalogue = read_catalogue(tmp_path / "pt-br.po")
    catalogue.find("Undo").msgstr, catalogue.find("{name} wins").msgstr = "Desfazer", "{nome} vence"
    catalogue.save(tmp_path / "pt-br.po")
    monkeypatch.setattr(languages, "asset", lambda name: tmp_path)
    speak(languages.best_match(["pt_BR.UTF-8"]))
    assert (Phrase("Undo")(), Phrase("Redo")()) == ("Desfazer", "Redo")
    assert Phrase("{name} wins")(name="Ana") == "Ana wins"
    assert Plural("{n} move", "{n} moves")(2) == "2 moves"
    for code, cause in (("pt-br", "already"), ("en", "already"), ("../x", "not a language code")):
        refused = cli("make", "languages", "--add", code, "--to", tmp_path)
        assert refused.status != 0 and cause in refused.err


def test_numbers_dates_and_the_systems_reasons_follow_the_language(speak):
    speak("de")
    assert tree.NODES_SEARCHED(1234567) == "1.234.567 Knoten durchsucht"
    assert setup.SECONDS(seconds=0.5) == "0,5 s"
    assert re.search(r" \d+\.\d{3} Stellungen", setup.cost(Custom(6), CLASSIC))
    assert menus.when(datetime.datetime(2031, 3, 9, 14, 5).timestamp()) == "09.03.2031, 14:05"
    refused = FileError("cannot read {path}: {why}", path="a,1.txt", why="Permission denied")
    assert sentence(refused) == "Lesen von a,1.txt geht nicht: keine Berechtigung."
