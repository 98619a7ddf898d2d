"""How costs grow."""

import math
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import count
from numbers import Real
from typing import Any

from perfect_play.drawing.canvas import Canvas
from perfect_play.drawing.glyphs import shorten, text_width
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.theme import (
    BLUE,
    FAINT,
    GREEN,
    INK,
    MARGIN,
    ORANGE,
    PURPLE,
    SOFT,
    TOP,
    WIDTH,
)
from perfect_play.engine.arguments import listed
from perfect_play.engine.errors import public
from perfect_play.engine.words import counted
from perfect_play.runtime.values import plain, show

HIGH = 270
RIGHT = WIDTH - 40
_COLOURS = ORANGE, BLUE, GREEN, PURPLE, INK
_MARKERS = (4, 0.5), (12, 0), (3, 0), (4, 0), (3, 0.5), (5, 0)  # sides, and how far it is turned
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


@public
def draw_growth(title: str, sizes: Iterable[int], counts: Mapping[str, Sequence[int]]) -> Picture:
    """Some counts against n, on an axis where equal steps multiply. A 0 lies below that axis."""
    ns = _numbers("sizes", sizes)
    if not isinstance(counts, Mapping):
        raise TypeError(f"counts must be a dict from a name to its counts, not {show(counts)}.")
    if not ns or not counts:
        raise ValueError("There is nothing to draw: give some sizes, and counts for them.")
    series = {name: _numbers(repr(name), values) for name, values in counts.items()}
    for name, values in series.items():
        if len(values) != len(ns):
            has, needs = counted(len(values), "count"), counted(len(ns), "size")
            raise ValueError(f"{name!r} has {has}, for {needs}.")
        if min(values) < 0:
            raise ValueError(f"{name!r} has the count {min(values)}; a count cannot be negative.")

    logs = [math.log10(value) for values in series.values() for value in values if value]
    low = math.floor(min(logs, default=0))
    high = max(low + 1, math.ceil(max(logs, default=0)))
    bottom = TOP + 10 + HIGH
    has_zero = any(0 in values for values in series.values())
    floor = bottom - 36 * has_zero

    def up(power: float) -> float:
        return floor - (power - low) / (high - low) * (floor - TOP - 10)

    levels = {_power_text(power): up(power) for power in _ticks(low, high, 9)}
    levels |= {"0": bottom} if has_zero else {}
    left, least, most = MARGIN + max(map(text_width, levels)) + 8, min(ns), max(ns)

    def across(n: float) -> float:
        return (
            left
            + 16
            + (RIGHT - left - 32) * ((n - least) / (most - least) if most > least else 0.5)
        )

    keys = _legend_places([str(name) for name in series])
    canvas = Canvas(str(title), bottom + 64 + keys[-1][2])
    for text, y in levels.items():
        canvas.line([(left, y), (RIGHT, y)], FAINT, 0.6)
        canvas.text(left - 8, y, text, colour=SOFT, align=1)
    fit = int((RIGHT - left) / (max(text_width(_text(round(n))) for n in (least, most)) + 30))
    for n in _ticks(math.ceil(least), math.floor(most), max(2, fit)):
        canvas.line([(across(n), TOP + 10), (across(n), bottom + 5)], FAINT, 0.6)
        canvas.text(across(n), bottom + 18, _text(n), colour=SOFT)
    canvas.text(WIDTH - MARGIN, bottom, "n", 16, bold=True, align=1)

    for k, (values, (name, x, down)) in enumerate(zip(series.values(), keys, strict=True)):
        colour, marker = _COLOURS[k % len(_COLOURS)], _MARKERS[k % len(_MARKERS)]
        points = [
            (across(n), up(math.log10(value)) if value else bottom)
            for n, value in sorted(zip(ns, values, strict=True))
        ]
        y = bottom + 48 + down
        canvas.line(points, colour, 2.5)
        canvas.line([(x, y), (x + 30, y)], colour, 2.5)
        canvas.text(x + 36, y, name, 15, align=0)
        for point in [*points[:: 1 + len(points) // 50], (x + 15, y)]:
            canvas.line(_marker(*point, *marker), colour, 3, over=True)
    ends = "; ".join(f"{name} {_text(values[-1], 10**30)}" for name, values in series.items())
    return canvas.picture(f"At n = {ns[-1]}: {ends}.")


def _numbers(name: str, given: Any) -> list[Any]:
    numbers = [plain(number) for number in listed(name, given)]
    for number in numbers:
        if not isinstance(number, Real) or not (isinstance(number, int) or math.isfinite(number)):
            raise ValueError(f"{name} must hold finite numbers, not {show(number)}.")
    return [number if isinstance(number, int) else float(number) for number in numbers]


def _ticks(least: int, most: int, room: int) -> range:
    """At most `room` round numbers, evenly spaced.

    >>> list(_ticks(3, 47, 6))
    [10, 20, 30, 40]
    """
    steps = (digit * 10**zeros for zeros in count() for digit in (1, 2, 5))
    step = next(step for step in steps if most - least < step * room)
    return range(least + -least % step, most + 1, step)


def _power_text(power: int) -> str:
    """A power of ten, written out if that is short.

    >>> _power_text(-2), _power_text(6), _power_text(30)
    ('0.01', '1,000,000', '10³⁰')
    """
    return (
        f"{Decimal(10) ** power:,f}" if -6 <= power <= 12 else "10" + str(power).translate(_RAISED)
    )


def _text(number: float, longest: int = 10**9) -> str:
    return f"{number:,}" if abs(number) < longest else f"{Decimal(number):.3e}"


def _legend_places(names: Sequence[str]) -> list[tuple[str, float, int]]:
    """Each name with its left end, and how far down it is: a full line runs on to the next."""
    places, x, down = [], float(MARGIN), 0
    for name in (shorten(name, WIDTH - 60, 15) for name in names):
        wide = 36 + text_width(name, 15)
        if x + wide > WIDTH:
            x, down = MARGIN, down + 22
        places.append((name, x, down))
        x += wide + 22
    return places


def _marker(x: float, y: float, sides: int, turn: float) -> list[tuple[float, float]]:
    """A small polygon, gone round a little more than once so that every corner is joined."""
    angles = (math.tau * (k + turn) / sides for k in range(sides + 2))
    return [(x + 4.5 * math.sin(angle), y - 4.5 * math.cos(angle)) for angle in angles]
