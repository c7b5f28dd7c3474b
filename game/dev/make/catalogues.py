"""Finds every sentence that the window can show, and keeps each catalogue in step with them."""

import ast
import difflib
import re
import string
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import polib

from ...rules.errors import FileError
from ...text.languages import MACHINE_HEADER, NAME_HEADER

_SOURCE = Path(__file__).resolve().parents[2]
_ERROR_FOLDERS = (
    "rules",
    "notation",
    "variants",
    "engine",
    "players",
    "coach",
    "session",
    "storage",
)
# Only the commands and the API meet the errors of these.
_NOT_IN_THE_WINDOW = (
    "engine/jit/target.py",
    "engine/oracle.py",
    "players/ladder.py",
    "players/outside/function_code.py",
    "players/seats.py",
    "notation/grids.py",
)


class Sentence(NamedTuple):
    english: str
    plural: str = ""
    sense: str = ""


def find_sentences(source: Path = _SOURCE) -> dict[Sentence, list[str]]:
    """Each with the files that it is in. Refuses one that is pieced together as the game runs."""
    modules = {
        name: ast.parse(path.read_bytes())
        for path in source.rglob("*.py")
        if (name := path.relative_to(source).as_posix()).startswith(("text/", *_ERROR_FOLDERS))
    }
    if not modules:
        raise FileError("this needs the game's source, which is not in {path}", path=source)
    errors, constants = _error_classes(modules), _constants(modules)
    found: dict[Sentence, list[str]] = {}
    for name in sorted(modules, key=lambda name: (not name.startswith("text/"), name)):
        has_errors = name.startswith(_ERROR_FOLDERS) and name not in _NOT_IN_THE_WINDOW
        for sentence in _sentences(name, modules[name], errors if has_errors else set(), constants):
            if name not in found.setdefault(sentence, []):
                found[sentence].append(name)
    return found


def _sentences(
    name: str, module: ast.Module, errors: set[str], constants: dict[str, str]
) -> Iterator[Sentence]:
    def literal(node: ast.expr) -> str:
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            return node.value
        if isinstance(node, ast.Name) and node.id in constants:
            return constants[node.id]
        raise FileError(
            f"{name}, line {node.lineno}: this cannot be translated; "
            "write one literal sentence with {placeholders}, and give their values by name"
        )

    calls = [node for node in ast.walk(module) if isinstance(node, ast.Call) and node.args]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        kind, first = ast.unparse(call.func), call.args[0]
        # An attribute is an error's template, which is found where the error is made.
        if kind == "Phrase" and not isinstance(first, ast.Attribute):
            sense = "".join(literal(each.value) for each in call.keywords)
            yield Sentence(literal(first), sense=sense)
        elif kind == "Plural":
            yield Sentence(literal(first), literal(call.args[1]))
        elif kind in errors and _has_words(message := literal(first)):
            yield Sentence(message)


def _has_words(template: str) -> bool:
    return any(map(str.isalpha, re.sub(r"\{.*?\}", "", template)))


def _error_classes(modules: dict[str, ast.Module]) -> set[str]:
    bases = {
        node.name: set(map(ast.unparse, node.bases))
        for module in modules.values()
        for node in module.body
        if isinstance(node, ast.ClassDef)
    }
    errors = {"FourfallError"}
    while more := {name for name in bases if bases[name] & errors} - errors:
        errors |= more
    return errors


def _constants(modules: dict[str, ast.Module]) -> dict[str, str]:
    """A message that several places raise has a name."""
    return {
        ast.unparse(node.targets[0]): node.value.value
        for module in modules.values()
        for node in module.body
        if isinstance(node, ast.Assign)
        and isinstance(node.value, ast.Constant)
        and isinstance(node.value.value, str)
    }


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
