"""Equal groups, as the reader's function finds them."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any

from perfect_play.drawing.picture import Picture
from perfect_play.engine.arguments import MAX_NUMBER, drawable_row, whole, wholes
from perfect_play.engine.errors import public
from perfect_play.engine.words import counted, joined
from perfect_play.problems.subsets.bars import groups_picture
from perfect_play.problems.subsets.solver import find_groups
from perfect_play.runtime.guard import function_of, guarded
from perfect_play.runtime.values import show
from perfect_play.widgets.answers import items_in, numbers_in
from perfect_play.widgets.panel import Panel, row_of
from perfect_play.widgets.parsing import parse_row

MAX_VALUES = 16
MAX_GROUPS = 8

Groups = list[list[int]]
Splitter = Callable[[list[int], int], Groups | None]


def _groups_in(answer: Any) -> Groups | None:
    """The groups in an answer, if it holds groups that can be drawn."""
    parts = items_in(answer, MAX_VALUES) or []
    groups = [numbers_in(part, MAX_VALUES, range(MAX_NUMBER + 1)) for part in parts]
    return None if None in groups else [group or [] for group in groups] or None


def _fault(values: list[int], k: int, groups: Groups) -> str:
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
            fault = _fault(values, k, groups)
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
