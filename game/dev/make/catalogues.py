"""Keeps a language's catalogue in step with the sentences in the source."""

import difflib
import re
import string
from collections.abc import Mapping

import polib

from ...text.languages import MACHINE_HEADER, NAME_HEADER
from .sentences import Sentence

_LIKENESS = 0.8
_PARSE = string.Formatter().parse


def new_catalogue(code: str) -> polib.POFile:
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.header = f"Fourfall's window. Fill in {NAME_HEADER}, and check Plural-Forms."
    catalogue.metadata = {
        "Project-Id-Version": "Fourfall",
        "Language": code,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": "nplurals=2; plural=(n != 1);",
        NAME_HEADER: code,
        MACHINE_HEADER: "no",
    }
    return catalogue


def sentence_of(entry: polib.POEntry) -> Sentence:
    return Sentence(entry.msgid, entry.msgid_plural, entry.msgctxt or "")


def update(catalogue: polib.POFile, sentences: Mapping[Sentence, list[str]]) -> None:
    """Stale entries go. A reworded sentence keeps its translation, marked fuzzy."""
    before = {sentence_of(entry): entry for entry in catalogue if not entry.obsolete}
    gone = {each.english: entry for each, entry in before.items() if each not in sentences}
    forms = re.search(r"nplurals\s*=\s*(\d+)", catalogue.metadata.get("Plural-Forms", ""))
    catalogue.clear()
    for sentence, files in sentences.items():
        entry = before.get(sentence) or _new_entry(sentence, gone)
        entry.occurrences = [(f"game/{file}", "") for file in files]
        if sentence.plural:
            entry.msgstr_plural = {
                n: entry.msgstr_plural.get(n, "") for n in range(int(forms[1]) if forms else 2)
            }
        catalogue.append(entry)


def _new_entry(sentence: Sentence, gone: Mapping[str, polib.POEntry]) -> polib.POEntry:
    entry = polib.POEntry(
        msgid=sentence.english, msgid_plural=sentence.plural, msgctxt=sentence.sense or None
    )
    alike = [text for text in gone if bool(gone[text].msgid_plural) == bool(sentence.plural)]
    for text in difflib.get_close_matches(sentence.english, alike, 1, _LIKENESS):
        entry.msgstr, entry.msgstr_plural = gone[text].msgstr, dict(gone[text].msgstr_plural)
        entry.flags.append("fuzzy")
    return entry


def translations(entry: polib.POEntry) -> list[str]:
    return list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]


def faults(catalogue: polib.POFile) -> list[str]:
    """What a translator has still to do, a line for each entry."""
    return [f"{fault}: {entry.msgid!r}" for entry in catalogue if (fault := _fault(entry))]


def _fault(entry: polib.POEntry) -> str:
    if not all(translations(entry)):
        return "not translated"
    if entry.fuzzy:
        return "marked fuzzy"
    wanted = _placeholders(entry.msgid_plural or entry.msgid)
    # One form of a plural may spell its number out, as in "a four".
    optional = {each for each in wanted if entry.msgid_plural and each[0] == "n"}
    try:
        found = [_placeholders(text) for text in translations(entry)]
    except ValueError:
        return "a brace is not closed"
    if any(each | optional != wanted for each in found) or set().union(*found) != wanted:
        return "its placeholders differ"
    return ""


def _placeholders(text: str) -> set[tuple[str, str]]:
    """With their formats, but for a date's, which is the translator's to choose."""
    return {
        (name, "" if not form or "%" in form else form)
        for _, name, form, _ in _PARSE(text)
        if name is not None
    }
