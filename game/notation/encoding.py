"""Text as editors and shells really save it."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

# CR CR LF is what Windows makes of a CR LF written in text mode: one line end, not two.
_LINE_END = re.compile(r"\r{1,2}\n|[\r\x85\u2028\u2029]")
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]{0,20}m|^```\w*$|```|[\x1a\ufeff\u200b-\u200f\ufe0e\ufe0f\u20e3]", re.MULTILINE
)
_TYPOGRAPHY = {
    **str.maketrans("\u2212\u2018\u2019\u201c\u201d\xa0\u2009\u202f\u3000", "-''\"\"    "),
    # Full-width forms, but for those that would end an SGF value.
    **{code + 0xFEE0: code for code in range(0x21, 0x7F) if chr(code) not in "[\\]"},
}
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
    """Bytes that fit no encoding give U+FFFD, which no format reads."""
    from charset_normalizer import from_bytes

    # Among every encoding, a short text finds some Asian one that fits by chance.
    encodings = ["utf_8", "utf_16", "utf_32", "cp1250", "cp1252"]
    # The usual thresholds reject a drawn board as noise, and find languages in a few names.
    matches = from_bytes(data, cp_isolation=encodings, threshold=100, language_threshold=1)
    return str(min(matches, key=_oddness, default="\ufffd"))


def _oddness(match: "CharsetMatch") -> tuple[bool, int, bool]:
    """The library rates all readings of a few names alike: Łukasz and £ukasz, Muñoz and Muńoz."""
    signs = sum(not (each.isascii() or each.isalpha()) for each in str(match))
    return not match.encoding.startswith("utf"), signs, match.encoding != "cp1252"


def plain(text: str) -> str:
    """Without what chat programs, terminals and editors add: one kind of line end and of space."""
    text = _INVISIBLE.sub("", _LINE_END.sub("\n", text))
    text = _SHORTCODE.sub(lambda code: _EMOJI.get(code[1], code[0]), text)
    return text if text.isascii() else text.translate(_TYPOGRAPHY)
