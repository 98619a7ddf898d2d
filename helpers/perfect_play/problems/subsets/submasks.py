"""Step through the submasks that the reader's function lists, on the lattice of subsets."""

from collections.abc import Callable, Iterable, Sequence

from perfect_play.drawing.canvas import Canvas, Point
from perfect_play.drawing.glyphs import shorten
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.theme import FOOT, INK, MARGIN, PALE, SOFT, TOP, WIDTH
from perfect_play.engine.arguments import whole
from perfect_play.engine.errors import public
from perfect_play.runtime.guard import function_of, guarded
from perfect_play.runtime.values import show
from perfect_play.widgets.answers import numbers_in
from perfect_play.widgets.controls import Stepper
from perfect_play.widgets.panel import Panel, row_of

MOST_BITS = 5
ROOM = 590  # the width of the lattice; the working stands to its right
HEIGHT = 250  # from its first level to its last

Lister = Callable[[int], Iterable[int]]


def _places(n: int) -> dict[int, Point]:
    """Where each mask goes: the empty set at the top, and larger sets lower down."""
    places = {}
    for size in range(n + 1):
        level = [mask for mask in range(1 << n) if mask.bit_count() == size]
        spacing = min(110, ROOM / len(level))
        for k, mask in enumerate(level):
            x = MARGIN + ROOM / 2 + (k - (len(level) - 1) / 2) * spacing
            places[mask] = x, TOP + 18 + size * HEIGHT / n
    return places


def _paint_working(canvas: Canvas, n: int, mask: int, sub: int) -> None:
    """How `(sub - 1) & mask` comes out, bit by bit."""
    rows = {"sub": sub, "sub - 1": sub - 1, "mask": mask, "(sub - 1) & mask": (sub - 1) & mask}
    left, top = WIDTH - MARGIN - 20 * n, TOP + 70
    for row, (name, value) in enumerate(rows.items()):
        y, is_result = top + 36 * row, row == len(rows) - 1
        canvas.text(left - 10, y, name, 16, colour=SOFT, align=1)
        for column, digit in enumerate(f"{value:0{n}b}"):
            canvas.text(left + 20 * column + 10, y, digit, 20, is_result)
        if is_result:
            canvas.line([(left, y - 18), (WIDTH - MARGIN, y - 18)], INK, 1.5)


def submasks_picture(n: int, mask: int, visited: Sequence[int]) -> Picture:
    """The walk so far, among the submasks of `mask`. A target's key is its own mask."""
    places = _places(n)
    inside = {sub for sub in places if sub & mask == sub}
    title = f"Mask {mask:0{n}b} holds {len(inside)} of the {1 << n} sets, counting the empty one"
    canvas = Canvas(title, TOP + HEIGHT + 76 + FOOT)
    for upper, (x, y) in places.items():
        for lower in {upper | 1 << place for place in range(n)} - {upper}:
            style = (SOFT, 2) if lower in inside else (PALE, 1)
            canvas.line([(x, y + 14), (places[lower][0], places[lower][1] - 14)], *style)
    for sub, (x, y) in places.items():
        look = "on" if sub in visited else "button" if sub in inside else "empty"
        bits, size = f"{sub:0{n}b}", 14 if n == MOST_BITS else 17
        canvas.box(x, y, 54, 28, look, [bits], size, sub in inside, str(sub), f"Mask {bits}")
    if visited:
        canvas.ring(*places[visited[-1]], 54, 28)
    if visited and visited[-1]:
        _paint_working(canvas, n, mask, visited[-1])
    so_far = f"Visited: {', '.join(map(str, visited)) or 'nothing'}"
    canvas.text(MARGIN, TOP + HEIGHT + 60, shorten(so_far, WIDTH - 2 * MARGIN, 15), 15, align=0)
    looks = [("on", "visited"), ("button", "inside the mask"), ("empty", "outside it")]
    canvas.legend([*looks, ("current", "sub")])
    return canvas.picture(f"{so_far}.")


def _fault(n: int, mask: int, walk: Sequence[int]) -> str:
    """The first thing that is wrong with a list of submasks. It may hold 0, or leave it out."""
    for k, sub in enumerate(walk):
        if sub & mask != sub:
            return f"Your function lists {sub:0{n}b}, which is not inside {mask:0{n}b}."
        if sub in walk[:k]:
            return f"Your function lists {sub:0{n}b} more than once."
    missed = [sub for sub in range(mask, 0, -1) if sub & mask == sub and sub not in walk]
    return f"Your function leaves out {missed[0]:0{n}b}." if missed else ""


class SubmaskExplorer(Panel):
    """A click chooses the mask, and the steps follow the reader's list."""

    def __init__(self, submasks: Lister, n: int, mask: int) -> None:
        super().__init__(submasks)
        self.submasks, self.mask = submasks, mask
        self.stepper = Stepper(self)
        self.n = self.slider("n", n, 1, MOST_BITS, self._load)
        self.lay_out(row_of(*self.stepper.controls, self.n), load=self._load, note_below=True)

    def _load(self) -> None:
        n = self.n.value
        if self.mask >> n:
            self.mask %= 1 << n
            self.aside = f"The mask has lost its bits from {n} up."
        given = guarded(self.submasks, self.mask)
        walk = numbers_in(given, 2 << n, range(1 << n))
        if walk is None:
            self.notice = f"Your function gave {show(given)}, not a list of masks of {n} bits."
        else:
            self.notice = _fault(n, self.mask, walk)
        self.walk = walk or []
        self.stepper.reset(max(0, len(self.walk) - 1))

    def clicked(self, key: str) -> None:
        self.mask = int(key)
        self._load()

    def render(self) -> tuple[Picture, str]:
        picture = submasks_picture(self.n.value, self.mask, self.walk[: self.stepper.step + 1])
        return picture, self.notice or "Press Next to walk on, or click a set to make it the mask."


@public
def explore_submasks(submasks: Lister, n: int, mask: int) -> SubmaskExplorer:
    """Show the list that `submasks(mask)` gives, among the masks of n bits (up to 5)."""
    function_of("submasks", submasks)
    n = whole("n", n, 1, MOST_BITS)
    return SubmaskExplorer(submasks, n, whole("mask", mask, 0, (1 << n) - 1))
