"""Equal groups as bars, and submasks on the lattice, as the reader's functions find them."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Any

from perfect_play.drawing.canvas import Canvas, Point
from perfect_play.drawing.glyphs import text_width
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.theme import FOOT, INK, MARGIN, PALE, SOFT, TOP, WIDTH
from perfect_play.engine.arguments import MAX_NUMBER, drawable_row, whole, wholes
from perfect_play.engine.errors import public
from perfect_play.engine.words import counted, joined
from perfect_play.problems.subsets.solver import find_groups
from perfect_play.runtime.guard import function_of, guarded
from perfect_play.runtime.values import show
from perfect_play.widgets.answers import items_in, numbers_in
from perfect_play.widgets.controls import Stepper
from perfect_play.widgets.panel import Panel, row_of
from perfect_play.widgets.parsing import parse_row


def groups_picture(
    values: Sequence[int], k: int, groups: Sequence[Sequence[int]] | None, fault: str = ""
) -> Picture:
    """Each group as a bar, so that equal sums are equal lengths; with none, the values as one."""
    total = sum(values)
    if fault:
        title = f"Your function is wrong: {fault}"
    elif groups:
        title = f"{counted(len(groups), 'group')} of {sum(groups[0])}"
    elif total % k:
        title = f"No split: {total} does not divide by {k}"
    else:
        title = f"No split: {total} divides by {k}, but no {k} groups each make {total // k}"
    bars = groups or [values]
    canvas = Canvas(title, TOP + 42 * len(bars) + 10)
    # Every piece gets room for its number first, so tiny ones stay readable beside huge ones.
    room = WIDTH - 2 * MARGIN - 70
    for row, group in enumerate(bars):
        widths = [room * value / max(1, *map(sum, bars)) for value in group]
        least = [text_width(str(value), 16, True) + 8 for value in group]
        if any(wide < need for wide, need in zip(widths, least, strict=True)):
            spare = 1 - sum(least) / room
            widths = [need + wide * spare for wide, need in zip(widths, least, strict=True)]
        edge, y = float(MARGIN), TOP + 20 + 42 * row
        for value, wide in zip(group, widths, strict=True):
            look = ("first", "second")[row % 2] if groups else "plain"
            canvas.box(edge + wide / 2, y, wide - 3, 34, look, [str(value)], 16)
            edge += wide
        canvas.text(edge + 4, y, f"= {sum(group)}", 15, align=0)
    return canvas.picture(f"{[list(group) for group in bars]}")


MAX_VALUES = 16
MAX_GROUPS = 8

Groups = list[list[int]]
Splitter = Callable[[list[int], int], Groups | None]


def _groups_in(answer: Any) -> Groups | None:
    """The groups in an answer, if it holds groups that can be drawn."""
    parts = items_in(answer, MAX_VALUES) or []
    groups = [numbers_in(part, MAX_VALUES, range(MAX_NUMBER + 1)) for part in parts]
    return None if None in groups else [group or [] for group in groups] or None


def _groups_fault(values: list[int], k: int, groups: Groups) -> str:
    """Why these groups are no answer, if they are not."""
    have, want = Counter(chain(*groups)), Counter(values)
    if extra := sorted((have - want).elements()):
        return f"its groups use {joined(extra, 4)}, which the values do not supply"
    if missing := sorted((want - have).elements()):
        return f"its groups leave out {joined(missing, 4)}"
    if len(groups) != k:
        return f"it makes {counted(len(groups), 'group')}, not {k}"
    sums = list(map(sum, groups))
    return f"its groups add up to {joined(sums)}" if len(set(sums)) > 1 else ""


class GroupsExplorer(Panel):
    """A box for the values and a slider for k."""

    def __init__(self, split: Splitter, values: Sequence[int], k: int) -> None:
        super().__init__(split)
        self.split = split
        self._load(values)
        self.box = self.row_box("values", values, lambda: self._load(parse_row(self.box.value)))
        self.k = self.slider("k", k, 1, MAX_GROUPS)
        self.lay_out(row_of(self.box, self.k))

    def _load(self, values: Sequence[int]) -> None:
        self.values = wholes("values", drawable_row(values, MAX_VALUES), least=1)

    def render(self) -> tuple[Picture, str]:
        values, k = self.values, self.k.value
        answer = guarded(self.split, values[:], k)
        if groups := _groups_in(answer):
            fault = _groups_fault(values, k, groups)
        elif answer in (None, False, [], ()):
            fault = "it finds no split, but there is one" if find_groups(values, k) else ""
        else:
            fault = "its answer is not a list of groups of these values"
        note = ""
        if fault:
            right = find_groups(values, k)
            note = f"Your function gave {show(answer)}, which is wrong: {fault}. "
            note += f"One right answer is {right}." if right else "These values have no such split."
        return groups_picture(values, k, groups, fault), note


@public
def explore_groups(split: Splitter, values: Sequence[int], k: int) -> GroupsExplorer:
    """Draw the groups that `split(values, k)` gives, for up to 16 values and 8 groups."""
    return GroupsExplorer(function_of("split", split), values, whole("k", k, 1, MAX_GROUPS))


MOST_BITS = 5
MOST_LISTED = 13  # of the sets visited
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
    latest = ", ".join(f"{sub:0{n}b}" for sub in visited[-MOST_LISTED:])
    so_far = f"Visited: {'…, ' * (len(visited) > MOST_LISTED)}{latest or 'nothing'}"
    canvas.text(MARGIN, TOP + HEIGHT + 60, so_far, 15, align=0)
    looks = [("on", "visited"), ("button", "inside the mask"), ("empty", "outside it")]
    canvas.legend([*looks, ("current", "sub")])
    return canvas.picture(f"{so_far}.")


def _submasks_fault(n: int, mask: int, walk: Sequence[int]) -> str:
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
            self.notice = _submasks_fault(n, self.mask, walk)
        self.walk = walk or []
        self.stepper.reset(max(0, len(self.walk) - 1))

    def clicked(self, key: str) -> None:
        self.mask = int(key)
        self._load()

    def render(self) -> tuple[Picture, str]:
        picture = submasks_picture(self.n.value, self.mask, self.walk[: self.stepper.step + 1])
        over = self.stepper.step + 1 >= len(self.walk)
        hint = "The walk is over. Click" if over else "Press Next to walk on, or click"
        return picture, self.notice or f"{hint} a set to make it the mask."


@public
def explore_submasks(submasks: Lister, n: int, mask: int) -> SubmaskExplorer:
    """Show the list that `submasks(mask)` gives, among the masks of n bits (up to 5)."""
    function_of("submasks", submasks)
    n = whole("n", n, 1, MOST_BITS)
    return SubmaskExplorer(submasks, n, whole("mask", mask, 0, (1 << n) - 1))
