"""A scene as a matplotlib figure and a PNG. Nothing else in the helpers needs matplotlib.

Text is stamped from cached outlines: far quicker than `ax.text`, and `$` never starts a formula.
"""

import io
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font
from matplotlib.patches import Rectangle
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D
from PIL import Image

from perfect_play.drawing.glyphs import NARROW, advance
from perfect_play.drawing.scene import Label, Point, Scene, outline
from perfect_play.drawing.theme import DASHES, PAPER, SCALE


def _fonts(bold: bool) -> Iterator[str]:
    """DejaVu Sans, and then this computer's other fonts, for scripts that it lacks."""
    yield findfont(FontProperties(family="DejaVu Sans", weight="bold" if bold else "normal"))
    upright = (font for font in fontManager.ttflist if font.style == "normal")
    for font in sorted(upright, key=lambda f: ("Sans" not in f.name, f.weight != 400, f.fname)):
        if "Last Resort" not in font.name:  # which has a mere sign for every character
            yield font.fname


@lru_cache(maxsize=1024)
def _unit_glyph(character: str, bold: bool) -> Path:
    file = next((f for f in _fonts(bold) if get_font(f).get_char_index(ord(character))), None)
    if file is None:
        return _unit_glyph("□", bold)
    path = TextPath((0, 0), character, size=100, prop=FontProperties(fname=file), usetex=False)
    narrow = 1 if advance(character, bold) == 1 else NARROW
    return path.transformed(Affine2D().scale(narrow / 100, 1 / 100))


@lru_cache(maxsize=4096)
def _glyph(character: str, size: float, bold: bool) -> Path:
    return _unit_glyph(character, bold).transformed(Affine2D().scale(size))


@lru_cache(maxsize=1024)
def _outline(shape: str, width: float, height: float) -> Path:
    corners = outline(shape, width, height)
    return Path([*corners, corners[0]], closed=True)


def _glyphs(label: Label) -> Iterator[tuple[Path, Point, str]]:
    x, y, size = label.left, label.baseline, round(label.size, 1)
    for character in label.text:
        if character.isprintable() and character != " ":
            yield _glyph(character, size, label.bold), (x, y), label.colour
        x += advance(character, label.bold) * size


def to_figure(scene: Scene) -> Figure:
    """A figure on which one of the scene's pixels is a point, at whatever dpi it is saved."""
    figure = Figure((scene.width / 72, scene.height / 72), dpi=72 * SCALE, facecolor=PAPER)
    points = Affine2D().scale(1 / 72) + figure.dpi_scale_trans
    flip = Affine2D().scale(1 / scene.width, -1 / scene.height).translate(0, 1)
    place = flip + figure.transFigure
    stamp: dict[str, Any] = {"offset_transform": place, "transform": points}
    for order, over in ((1, False), (3, True)):
        if lines := scene.strokes(over):
            strokes = LineCollection([line.points for line in lines], transform=place, zorder=order)
            strokes.set_linewidth([line.width for line in lines])
            strokes.set_color([line.colour for line in lines])
            figure.add_artist(strokes)
    if boxes := scene.boxes:
        paths = [_outline(box.look.shape, box.width, box.height) for box in boxes]
        shapes = PathCollection(paths, offsets=[box[:2] for box in boxes], zorder=2, **stamp)
        shapes.set_linewidth([box.stroke for box in boxes])
        shapes.set_facecolor([box.look.fill for box in boxes])
        shapes.set_edgecolor([box.look.border for box in boxes])
        dashes: Any = [(0, DASHES) if box.look.dashed else "solid" for box in boxes]
        shapes.set_linestyle(dashes)
        figure.add_artist(shapes)
    if stamps := [glyph for label in scene.labels for glyph in _glyphs(label)]:
        letters, pens, colours = zip(*stamps, strict=True)
        text = PathCollection(letters, offsets=pens, linewidths=0, zorder=4, snap=False, **stamp)
        text.set_facecolor(list(colours))
        figure.add_artist(text)
    # So that bbox_inches="tight" finds the whole picture.
    figure.add_artist(Rectangle((0, 0), 1, 1, fill=False, linewidth=0))
    return figure


def to_png(figure: Figure) -> bytes:
    """The image. A palette makes it quicker to encode and a third of the size."""
    canvas: Any = FigureCanvasAgg(figure)
    canvas.draw()
    size = canvas.get_width_height(physical=True)
    image = Image.frombuffer("RGBA", size, canvas.buffer_rgba(), "raw", "RGBA", 0, 1)
    image = image.convert("RGB")
    sample = image.resize((size[0] // 3, size[1] // 3), Image.Resampling.NEAREST)
    colours = sample.quantize(256, Image.Quantize.FASTOCTREE)
    indexed = image.quantize(palette=colours, dither=Image.Dither.NONE)
    palette = indexed.getpalette() or []
    for start in range(0, len(palette), 3):  # averaging leaves the white a little grey
        if min(palette[start : start + 3]) >= 247:
            palette[start : start + 3] = 255, 255, 255
    indexed.putpalette(palette)
    file = io.BytesIO()
    indexed.save(file, "PNG", compress_level=2)
    return file.getvalue()
