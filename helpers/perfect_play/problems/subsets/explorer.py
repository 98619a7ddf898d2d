"""Equal groups, as the reader's function finds them."""

from collections.abc import Callable, Sequence

from perfect_play.drawing.picture import Picture
from perfect_play.engine.arguments import drawable_row, whole, wholes
from perfect_play.problems.subsets.bars import groups_picture
from perfect_play.widgets.panel import Panel, row_of
from perfect_play.widgets.parsing import parse_row

MAX_VALUES = 16
MAX_GROUPS = 8

Splitter = Callable[[list[int], int], list[list[int]] | None]


class GroupsExplorer(Panel):
    """A box for the values and a slider for k."""

    def __init__(self, split: Splitter, values: Sequence[int], k: int) -> None:
        super().__init__()
        self.split = split
        self._load(values)
        self.box = self.row_box("values", values, lambda: self._load(parse_row(self.box.value)))
        self.k = self.slider("k", k, 1, MAX_GROUPS)
        self.lay_out(row_of(self.box, self.k))

    def _load(self, values: Sequence[int]) -> None:
        self.values = wholes("values", drawable_row(values, MAX_VALUES), least=1)

    def render(self) -> tuple[Picture, str]:
        groups = self.split(self.values[:], self.k.value)
        return groups_picture(self.values, self.k.value, groups), ""


def explore_groups(split: Splitter, values: Sequence[int], k: int) -> GroupsExplorer:
    """Draw the groups that `split(values, k)` gives, for up to 16 values and 8 groups."""
    return GroupsExplorer(split, values, whole("k", k, 1, MAX_GROUPS))
