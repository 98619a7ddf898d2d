"""The Stone Game's two pictures, each behind a box for the row."""

from collections.abc import Callable, Sequence

from perfect_play.drawing.picture import Picture
from perfect_play.engine.arguments import drawable_row
from perfect_play.problems.row.stone_pictures import colours_picture, fusing_picture
from perfect_play.widgets.panel import Panel, row_of
from perfect_play.widgets.parsing import parse_row

MAX_ROW = 10

Row = list[int]


class RowExplorer(Panel):
    """A picture of whatever row is typed."""

    def __init__(self, draw: Callable[[Row], Picture], row: Sequence[int]) -> None:
        super().__init__()
        self.draw = draw
        self.box = self.row_box("row", drawable_row(row, MAX_ROW), lambda: None)
        self.lay_out(row_of(self.box))

    def render(self) -> tuple[Picture, str]:
        return self.draw(drawable_row(parse_row(self.box.value), MAX_ROW)), ""


def explore_colours(margin: Callable[[Row], int], row: Sequence[int]) -> RowExplorer:
    """Compare taking one colour with best play, as given by `margin(row)`. Up to 10 numbers."""
    return RowExplorer(lambda row: colours_picture(row, margin(row[:])), row)


def explore_fusing(
    fuse: Callable[[Row], Row], margin: Callable[[Row], int], row: Sequence[int]
) -> RowExplorer:
    """Apply `fuse` until the row gets no shorter, with each stage's `margin`. Up to 10 numbers."""

    def draw(row: Row) -> Picture:
        stages = [row]
        while 0 < len(fused := fuse(stages[-1][:])) < len(stages[-1]):
            stages.append(fused)
        return fusing_picture(stages, [margin(stage[:]) for stage in stages])

    return RowExplorer(draw, row)
