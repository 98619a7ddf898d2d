"""How costs grow."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle

from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator

from perfect_play.drawing.picture import Picture
from perfect_play.drawing.theme import BLUE, GREEN, ORANGE, PURPLE, SCALE, WIDTH


def draw_growth(title: str, sizes: Iterable[int], counts: Mapping[str, Sequence[int]]) -> Picture:
    """Some counts against n, on an axis where equal steps multiply."""
    ns = list(sizes)
    if not ns or not counts:
        raise ValueError("There is nothing to draw: give some sizes, and counts for them.")
    figure = Figure(
        (WIDTH / 72, 360 / 72),
        dpi=72 * SCALE,
        facecolor="white",
        layout=ConstrainedLayoutEngine(h_pad=0.1, w_pad=0.1),
    )
    axes = figure.add_subplot()
    styles = cycle(zip((ORANGE, BLUE, GREEN, PURPLE), "so^D", strict=True))
    for (name, values), (colour, marker) in zip(counts.items(), styles, strict=False):
        if len(values) != len(ns):
            raise ValueError(f"{name!r} has {len(values)} counts, for {len(ns)} sizes.")
        axes.plot(ns, values, marker=marker, color=colour, linewidth=2.5, markersize=8, label=name)
    axes.set_yscale("log")
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.0f}"))
    axes.yaxis.set_minor_locator(NullLocator())
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set_xlabel("n", fontsize=15)
    axes.set_title(title, loc="left", fontsize=16, fontweight="bold", parse_math=False)
    axes.tick_params(labelsize=14)
    axes.grid(color="#e0e0e0")
    axes.spines[["top", "right"]].set_visible(False)
    for text in axes.legend(fontsize=15, loc="upper left").get_texts():
        text.set_parse_math(False)
    ends = "; ".join(f"{name} {values[-1]:,}" for name, values in counts.items())
    return Picture(figure, f"{title}. At n = {ns[-1]}: {ends}.")
