"""Text as editors and shells really save it."""

import codecs
import re
import unicodedata

# CR CR LF is what Windows makes of a CR LF written in text mode: one line end, not two.
_LINE_END = re.compile(r"\r{1,2}\n|[\r\x85\u2028\u2029]")
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]{0,20}m|^```\w*$|```|[\x1a\ufeff\u200b-\u200f\ufe0e\ufe0f\u20e3]", re.MULTILINE
)
_TYPOGRAPHY = str.maketrans("\u2212\u2018\u2019\u201c\u201d", "-''\"\"")
_SHORTCODE = re.compile(r":([a-z_]{1,24}):")
_EMOJI = {
    "red_circle": "🔴",
    "yellow_circle": "🟡",
    "large_yellow_circle": "🟡",
    "blue_circle": "🔵",
    "large_blue_circle": "🔵",
    "white_circle": "⚪",
    "black_circle": "⚫",
    "white_large_square": "⬜",
    "black_large_square": "⬛",
}


def decoded(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32", "replace")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if b"\0" in data[:2] and len(data) % 2 == 0:
        return data.decode("utf-16-le" if data[0] else "utf-16-be", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def plain(text: str) -> str:
    """Without what chat programs, terminals and editors add: one kind of line end and of space."""
    text = _INVISIBLE.sub("", _LINE_END.sub("\n", text))
    text = _SHORTCODE.sub(lambda code: _EMOJI.get(code[1], code[0]), text)
    return text if text.isascii() else unicodedata.normalize("NFKC", text.translate(_TYPOGRAPHY))
