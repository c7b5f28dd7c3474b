"""The page's files. A request can name only those in this table."""

import functools
import html
import json
from pathlib import Path
from string import Template

from ..bootstrap import asset
from ..session.room import Emoji
from ..storage.settings import LONGEST_NAME
from ..text import common as common_text
from ..text import languages
from ..text import remote as say
from ..text.phrases import borrowing

_PAGE = Path(__file__).with_name("page")
HTML = "text/html; charset=utf-8"
_TYPES = {
    ".html": HTML,
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}
FILES = {
    "": _PAGE / "index.html",
    **{name: _PAGE / name for name in ("page.css", "page.js", "board.js")},
    **{f"{each}.svg": asset(f"emoji/{each}.svg") for each in Emoji},
}


@functools.cache
def contents(name: str, language: str) -> tuple[str, str]:
    """The file's media type, and its text."""
    text = FILES[name].read_text("utf-8")
    return _TYPES[FILES[name].suffix], text if name else _in_language(text, language)


def not_found(language: str) -> str:
    """The same for every path. It does not name the program."""
    with borrowing(languages.catalogue(language)):
        text = html.escape(say.PAGE["void"]())
    return f'<!doctype html><meta name="viewport" content="width=device-width"><h1>{text}</h1>\n'


def _in_language(page: str, language: str) -> str:
    with borrowing(languages.catalogue(language)):
        words = {key: phrase.template for key, phrase in say.PAGE.items()}
        emoji = common_text.labels(say.EMOJI)
        values = words | {
            "language": language,
            "cancel": common_text.CANCEL(),
            "longest_name": str(LONGEST_NAME),
            "words": json.dumps(words | {"emoji": emoji}),
        }
    return Template(page).substitute({key: html.escape(text) for key, text in values.items()})
