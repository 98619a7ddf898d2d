"""How quickly pictures are redrawn and the opponent replies, and whether redrawing leaks."""

import gc
import io
import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from itertools import count

import ipywidgets
import networkx as nx
from matplotlib.figure import Figure

from perfect_play import CanIWin, Game, RowGame, draw_tree, explore_tree, play
from perfect_play.drawing.layout import node_lines, slot_width, tree_columns
from perfect_play.drawing.trees import tree_picture
from perfect_play.engine.folding import Room
from perfect_play.engine.search import solver_for
from perfect_play.engine.trees import folded_tree


def milliseconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return (time.perf_counter() - start) * 1000


def median(action: Callable[[], object]) -> float:
    return statistics.median(milliseconds(action) for _ in range(9))


def against_networkx() -> None:
    """The whole tree of (5, 9), to a PNG of the same size. networkx is given the layout free."""
    search, width = solver_for(CanIWin(5, 9)), 3100
    tree = folded_tree(search, 0, Room(9, width, slot_width))
    assert len(tree) == search.size(0), "nothing may be folded away"
    picture = tree_picture(search, tree, width=width)
    columns = tree_columns(tree, width)
    places = {key: (columns[key], -level) for key, level in tree.nodes(data="level")}
    labels = {key: "\n".join(node_lines(node)) for key, node in tree.nodes(data="node")}

    def with_networkx() -> None:
        figure = Figure(tuple(picture.figure.get_size_inches()), dpi=picture.figure.dpi)
        nx.draw(tree, places, ax=figure.add_axes((0, 0, 1, 1)), arrows=True, labels=labels)
        figure.savefig(io.BytesIO(), format="png")

    ours = median(lambda: tree_picture(search, tree, width=width).png)
    theirs = median(with_networkx)
    print(f"| {len(tree)} nodes, `nx.draw` with arrows and labels | {theirs:.0f} ms |")
    print(f"| The same tree, our drawing | {ours:.0f} ms: {theirs / ours:.1f}× |")
    live = median(lambda: tree_picture(search, tree, width=width).svg)
    print(f"| The same tree, as SVG | {live:.0f} ms: {theirs / live:.1f}× |")


def slowest_reply(game: Game) -> float:
    """The longest wait in six games of random clicks, for either seat, with the redraw."""
    widget, chance, waits = play(game), random.Random(0), []
    for seating in ["Computer starts", "You start"] * 3:
        waits.append(milliseconds(partial(setattr, widget.seating, "value", seating)))
        while widget.picture.targets:
            key = chance.choice(widget.picture.targets).key
            waits.append(milliseconds(partial(widget.act, partial(widget.clicked, key))))
    return max(waits)


def leaks() -> None:
    def alive() -> tuple[int, int]:
        gc.collect()
        everything = gc.get_objects()
        figures = sum(type(thing) is Figure for thing in everything)
        return figures, sum(issubclass(type(thing), ipywidgets.Widget) for thing in everything)

    widget, totals = explore_tree(CanIWin(4, 6)), count()
    slider = widget.children[0].children[1]
    before = alive()
    waits = [milliseconds(lambda: setattr(slider, "value", next(totals) % 11)) for _ in range(500)]
    after = alive()
    print(
        f"| A slider step in the tree explorer, median of 500 | {statistics.median(waits):.0f} ms |"
    )
    print(
        f"| Left behind by those | {after[0] - before[0]} figures, {after[1] - before[1]} widgets |"
    )


def tree_png(game: Game) -> object:
    return draw_tree(game).png


def main() -> None:
    against_networkx()
    for small in (CanIWin(4, 6), CanIWin(6, 16), CanIWin(15, 100), CanIWin(20, 152)):
        print(f"| Solve, fold and draw {small} | {median(partial(tree_png, small)):.0f} ms |")
    row = RowGame(random.Random(0).sample(range(100), 20))
    for name, game in (
        ("(15, 100)", CanIWin(15, 100)),
        ("(20, 152)", CanIWin(20, 152)),
        ("a row of 20", row),
    ):
        print(f"| The opponent's slowest reply on {name} | {slowest_reply(game):.0f} ms |")
    leaks()


if __name__ == "__main__":
    main()
