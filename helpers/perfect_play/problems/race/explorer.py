"""Colour the number line of a race."""

from collections.abc import Callable, Sequence

from perfect_play.drawing.picture import Picture
from perfect_play.engine.arguments import whole
from perfect_play.engine.errors import public
from perfect_play.engine.words import counted
from perfect_play.problems.race.number_line import line_picture, misjudged
from perfect_play.problems.race.rules import Race
from perfect_play.runtime.guard import function_of, guarded
from perfect_play.runtime.values import show
from perfect_play.widgets.answers import items_in, verdict_in
from perfect_play.widgets.controls import Stepper
from perfect_play.widgets.panel import Panel, row_of

MAX_TOTAL = 100

Colourer = Callable[[int, int], Sequence[bool]]


class LineExplorer(Panel):
    """The verdicts that the reader's function gives, one position at a time."""

    def __init__(self, colour: Colourer, game: Race) -> None:
        super().__init__(colour)
        self.colour = colour
        self.stepper = Stepper(self)
        self.largest = self.slider("largest step", game.largest, 1, 12, self._load)
        self.total = self.slider("total", game.total, 1, MAX_TOTAL, self._load)
        self.per_row = self.slider("per row", 15, 8, 15)
        settings = row_of(self.largest, self.total, self.per_row)
        self.lay_out(settings, row_of(*self.stepper.controls), load=self._load)

    def _load(self) -> None:
        game = Race(self.largest.value, self.total.value)
        answer, needed = guarded(self.colour, game.largest, game.total), game.total + 1
        given = items_in(answer, 10 * MAX_TOTAL) or []
        self.game, self.wins = game, [*map(verdict_in, given), *[None] * needed][:needed]
        self.notice = ""
        if len(given) != needed:
            gave = f"a list of {len(given)}" if given else show(answer)
            self.notice = (
                f"Your function is wrong: it gave {gave}, "
                f"where 0 to {game.total} need a list of {needed} verdicts."
            )
        elif wrong := misjudged(game, self.wins):
            first = wrong[0]
            self.notice = (
                f"Your function disagrees with the game at {counted(len(wrong), 'position')}. "
                f"The first is {first} to go: it gave {show(given[first])}, "
                f"but the mover {'wins' if first % (game.largest + 1) else 'loses'}."
            )
        self.stepper.reset(game.total, game.total)

    def clicked(self, key: str) -> None:
        self.stepper.go(int(key))

    def render(self) -> tuple[Picture, str]:
        picture = line_picture(self.game, self.wins, self.stepper.step, self.per_row.value)
        return picture, self.notice


@public
def explore_number_line(colour: Colourer, largest: int, total: int) -> LineExplorer:
    """Show `colour(largest, total)`, a verdict for each of 0..total (up to 100)."""
    function_of("colour", colour)
    return LineExplorer(colour, Race(largest, whole("total", total, 1, MAX_TOTAL)))
