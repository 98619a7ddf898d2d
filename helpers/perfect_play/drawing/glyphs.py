"""How wide text is. Both renderers make each line exactly this wide, whatever font they find."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from perfect_play.drawing.theme import TEXT

NARROW = 0.92  # DejaVu Sans is a wide face

# The characters of DejaVu Sans, by their width in hundredths of the text's size.
# fmt: off
_REGULAR = {
    27: "'", 28: "ijl", 29: "IJ", 32: " ,.·‘’", 34: "/:;\\|", 35: "f", 36: "-", 39: "()[]t",
    40: "!", 41: "r", 46: "\"", 50: "*_`–▾▸", 52: "sz“”", 53: "?", 55: "c", 56: "L", 58: "Fk",
    59: "vxy", 60: "P", 61: "TYao", 62: "e", 63: "ESbdghnpqu", 64: "$0123456789{}", 66: "K",
    68: "AV", 69: "BRXZ", 70: "C", 73: "U", 75: "HN", 77: "DG", 78: "&", 79: "OQ", 82: "w",
    83: "∞", 84: "#+<=>^~−→←↑↓≤≥≠×✓✗", 86: "M", 87: "●○∅", 94: "□■", 95: "%", 97: "m", 99: "W",
    100: "@…—",
}
_BOLD = {
    31: "'", 32: " ", 34: "ijl", 37: "/IJ\\|", 38: ",.·‘’", 40: ":;", 41: "-", 43: "f",
    46: "!()[]", 48: "t", 49: "r", 50: "_`–▾▸", 52: "\"*", 58: "?z", 59: "c", 60: "s", 64: "L",
    65: "vxy", 66: "“”", 67: "ak", 68: "EFTe", 69: "o", 70: "$0123456789", 71: "hnu{}",
    72: "SYbdgpq", 73: "CPZ", 76: "B", 77: "AKRVX", 81: "U", 82: "G", 83: "D∞",
    84: "#+<=>HN^~−→←↑↓≤≥≠×✓✗", 85: "OQ", 86: "∅", 87: "&●○", 92: "w", 94: "□■", 100: "%@M…—",
    104: "m", 110: "W",
}
# fmt: on

_UNSPACED = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"  # Chinese and Japanese
_SUBSCRIPT = r"(?<=[\w\]])\[[^\[\]]{,24}\]"
_PIECE = re.compile(
    rf"\s*(?:[{_UNSPACED}]|(?:{_SUBSCRIPT}|[^\s{_UNSPACED}])+)[，。、！？：；）]*\s*"
)


@lru_cache(maxsize=4096)
def advance(character: str, bold: bool) -> float:
    """How far a character moves the pen, in text of size 1."""
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):  # accents and joiners
        return 0
    if unicodedata.east_asian_width(character) in "WF":
        return 1
    letter = " " if character.isspace() else character
    for known in (letter, unicodedata.normalize("NFD", letter)[0]):
        for width, characters in (_BOLD if bold else _REGULAR).items():
            if known in characters:
                return width / 100 * NARROW
    if not letter.isalpha():
        return 0.8
    return (0.68 if bold else 0.6) + (0.1 if letter.isupper() else 0)


@lru_cache(maxsize=8192)
def text_width(text: str, size: int = TEXT, bold: bool = False) -> float:
    """The width of one line."""
    return round(size * sum(advance(character, bold) for character in text), 4)


def is_board(lines: Sequence[str]) -> bool:
    """Are these short lines of symbols, not words or lists, so that their columns must line up?"""
    text = "".join(lines)
    letters = {character for character in text if character.isalpha()}
    short = all(len(line) <= 30 for line in lines)
    return short and len(letters) <= 3 and not set(text) & set(",{}'") and "0b" not in text


def pieces(text: str) -> list[str]:
    """The parts that a line is never broken within, each with the spaces after it.

    >>> pieces("best[i + 1] is 3"), pieces("还剩3个。")
    (['best[i + 1] ', 'is ', '3'], ['还', '剩', '3', '个。'])
    """
    return _PIECE.findall(text)


def wrapped(text: str, width: float, most: int, size: int = TEXT, bold: bool = False) -> list[str]:
    """The text broken into at most so many lines."""
    lines = [""]
    for piece in pieces(text):
        longer = (lines[-1] + piece).rstrip()
        if lines[-1] and len(lines) < most and text_width(longer, size, bold) > width:
            lines.append("")
        lines[-1] += piece
    return [shorten(line.rstrip(), width, size, bold) for line in lines]


def shorten(text: str, width: float, size: int = TEXT, bold: bool = False) -> str:
    """The text, or as much of it as fits with an ellipsis. Text is cut, never shrunk."""
    text = text[:300]
    if text_width(text, size, bold) <= width:
        return text
    width -= text_width("…", size, bold)
    for length, character in enumerate(text):
        width -= advance(character, bold) * size
        if width < 0:
            return text[:length] + "…"
    return text
