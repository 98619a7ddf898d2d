"""Colour the number line of a race."""

from collections.abc import Callable, Sequence

from perfect_play.drawing.canvas import Canvas
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.theme import FOOT, MARGIN, TOP, WIDTH
from perfect_play.drawing.trees import verdict_legend
from perfect_play.engine.arguments import whole
from perfect_play.engine.errors import public
from perfect_play.engine.words import counted, joined
from perfect_play.problems.race_rules import Race
from perfect_play.runtime.guard import function_of, guarded
from perfect_play.runtime.values import show
from perfect_play.widgets.answers import items_in, verdict_in
from perfect_play.widgets.controls import Stepper
from perfect_play.widgets.panel import Panel, row_of

Verdicts = Sequence[bool | None]  # None stands for an answer that is neither True nor False

SAYS = {
    True: "says that the mover wins",
    False: "says that the mover loses",
    None: "gives no verdict",
}


def misjudged(game: Race, wins: Verdicts) -> list[int]:
    """The positions whose verdict is not the game's, by the pattern that lesson 01 proves."""
    return [left for left, won in enumerate(wins) if won != (left % (game.largest + 1) != 0)]


def line_picture(game: Race, wins: Verdicts, newest: int, per_row: int) -> Picture:
    """Positions 0..`newest` coloured by `wins`, with the moves from the newest one marked."""
    rows = game.total // per_row + 1
    wide, high = min(64, (WIDTH - 2 * MARGIN) / per_row), min(48, 320 // rows)
    reachable = [game.after(newest, move) for move in game.moves(newest)]
    wrong = misjudged(game, wins[: newest + 1])
    if wrong:  # a reason that rests on wrong verdicts would be no reason
        title = f"With {newest} to go, your function {SAYS[wins[newest]]}"
        if newest in wrong:
            title += ", which is wrong"
    else:
        escape = next((position for position in reachable if not wins[position]), None)
        if escape is not None:
            reason = f"wins: add {newest - escape} and leave {escape}"
        else:
            reason = "loses: every move leaves a win" if reachable else "loses: the race is over"
        title = f"Steps of 1 to {game.largest}. With {newest} to go, the mover {reason}"
    canvas = Canvas(title, TOP + rows * high + 6 + FOOT)
    for position in range(game.total + 1):
        row, column = divmod(position, per_row)
        box = MARGIN + (column + 0.5) * wide, TOP + (row + 0.5) * high, wide - 6, high - 6
        look, letter = "empty", ""
        if position <= newest:
            letter = {True: "W", False: "L", None: "?"}[wins[position]]
            if position in wrong:
                letter += "!"
            look = {"W": "win", "L": "loss"}.get(letter, "wrong")
        lines = [str(position), letter] if high >= 42 else [f"{position} {letter}".strip()]
        name = f"{position} to go: {'not yet coloured' if look == 'empty' else look}"
        canvas.box(*box, look, lines, bold=high >= 42, key=str(position), name=name)
        if position == newest or position in reachable:
            canvas.ring(*box, "current" if position == newest else "read")
    legend = [*verdict_legend()[:3], ("current", "newest"), ("read", "one move away")]
    canvas.legend([*legend, ("wrong", "! is wrong")] if wrong else legend)
    if wrong:
        return canvas.picture(f"It disagrees with the game at {joined(wrong)}.")
    losing = [position for position in range(newest + 1) if not wins[position]]
    return canvas.picture(f"Losing so far: {joined(losing)}.")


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
