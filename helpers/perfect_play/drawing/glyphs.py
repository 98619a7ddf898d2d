"""Text as cached outlines: far quicker than `ax.text`, and a dollar sign is never a formula."""

from functools import lru_cache

from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.path import Path
from matplotlib.textpath import TextPath, text_to_path
from matplotlib.transforms import Affine2D

from perfect_play.drawing.theme import TEXT

_NARROW = 0.92  # DejaVu Sans is a wide face


@lru_cache(maxsize=1024)
def _unit_glyph(character: str, bold: bool) -> tuple[Path | None, float]:
    font = FontProperties(family="DejaVu Sans", weight="bold" if bold else "normal", size=100)
    if character.isspace():
        return None, 0.32
    if not get_font(findfont(font)).get_char_index(ord(character)):
        character = "□"

    def measure(text: str) -> float:
        return float(text_to_path.get_text_width_height_descent(text, font, ismath=False)[0])

    advance = round((measure(f"|{character}|") - measure("||")) / 100, 2)
    return TextPath((0, 0), character, size=100, prop=font, usetex=False), advance


@lru_cache(maxsize=4096)
def glyph(character: str, size: int, bold: bool) -> tuple[Path | None, float]:
    """A character's outline (None for a space), and how far it moves the pen."""
    path, advance = _unit_glyph(character, bold)
    if path is not None:
        path = path.transformed(Affine2D().scale(size * _NARROW / 100, size / 100))
    return path, advance * size * _NARROW


@lru_cache(maxsize=8192)
def text_width(text: str, size: int = TEXT, bold: bool = False) -> float:
    """The width of one line."""
    return sum(glyph(character, size, bold)[1] for character in text)


def shorten(text: str, width: float, size: int = TEXT, bold: bool = False) -> str:
    """The text, or as much of it as fits with an ellipsis. Text is cut, never shrunk."""
    text = text[:300]
    if text_width(text, size, bold) <= width:
        return text
    width -= text_width("…", size, bold)
    for length, character in enumerate(text):
        width -= glyph(character, size, bold)[1]
        if width < 0:
            return text[:length] + "…"
    return text
