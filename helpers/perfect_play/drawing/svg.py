"""A scene as SVG: what a browser shows."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from perfect_play.drawing.scene import Box, Label, Point, Scene, Stroke, Target, corner, outline
from perfect_play.drawing.theme import DASHES, INK, PAPER

# Verdana has nearly the widths of DejaVu Sans, and is there on Windows and macOS.
_FONT = "font-family:'DejaVu Sans',Verdana,sans-serif"
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def escaped(text: str) -> str:
    """Any text, as it is written in SVG or HTML."""
    return html.escape(_NOT_XML.sub(" ", text))


def _n(number: float) -> str:
    # The nudge keeps a half from rounding one way on one machine and the other way on the next.
    return f"{number + 1e-4:.1f}".removesuffix(".0")


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{_n(x)},{_n(y)}" for x, y in points)


def _rectangle(box: Box | Target) -> str:
    left, top = _n(box.x - box.width / 2), _n(box.y - box.height / 2)
    return f'rect x="{left}" y="{top}" width="{_n(box.width)}" height="{_n(box.height)}"'


def _lines(lines: Iterable[Stroke]) -> Iterator[str]:
    for (colour, width), alike in groupby(lines, lambda line: (line.colour, line.width)):
        path = "".join(f"M{_points(line.points)}" for line in alike)
        yield f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{_n(width)}"/>'


def _box(box: Box) -> str:
    look = box.look
    if look.shape == "cut":
        corners = ((box.x + x, box.y + y) for x, y in outline("cut", box.width, box.height))
        shape = f'polygon points="{_points(corners)}"'
    else:
        shape = f'{_rectangle(box)} rx="{_n(corner(look.shape, box.width, box.height))}"'
    if look.dashed:
        shape += (
            f' stroke-dasharray="{_points([(DASHES[0] * box.stroke, DASHES[1] * box.stroke)])}"'
        )
    return f'<{shape} fill="{look.fill}" stroke="{look.border}" stroke-width="{box.stroke}"/>'


def _text(label: Label) -> str:
    style = ' font-weight="bold"' if label.bold else ""
    if label.colour != INK:
        style += f' fill="{label.colour}"'
    return (
        f'<text x="{_n(label.left)}" y="{_n(label.baseline)}" font-size="{_n(label.size)}"{style} '
        f'textLength="{_n(label.right - label.left)}" lengthAdjust="spacingAndGlyphs">'
        f"{escaped(label.text)}</text>"
    )


def _target(target: Target) -> str:
    grid = f' data-grid="{" ".join(map(str, target.grid))}"' if target.grid else ""
    return (
        f'<{_rectangle(target)}{grid} role="button" data-key="{escaped(target.key)}" '
        f'aria-label="{escaped(target.name)}"/>'
    )


def to_svg(scene: Scene, caption: str, live: bool, style: str = "") -> str:
    """The whole drawing. Only a `live` one has the places to click."""
    width, height = _n(scene.width), _n(scene.height)
    targets = "".join(map(_target, scene.targets)) if live else ""
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}" role="{"group" if targets else "img"}" aria-label="{escaped(caption)}" '
        f'style="{_FONT};--width:{width}px" data-interest="{scene.interest() / scene.width:.2f}">',
        f"<style>{style}</style>" if style else "",
        f'<g aria-hidden="true" fill="{INK}" stroke-linejoin="round" xml:space="preserve">',
        "" if live else f'<rect width="{width}" height="{height}" fill="{PAPER}"/>',
        *_lines(scene.strokes(over=False)),
        *map(_box, scene.boxes),
        *_lines(scene.strokes(over=True)),
        *(_text(label) for label in scene.labels if label.text.strip()),
        f'</g><g fill="none">{targets}</g></svg>',
    ]
    return "".join(parts)
