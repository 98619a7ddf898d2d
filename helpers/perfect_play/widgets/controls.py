"""Groups of controls that several widgets use."""

from collections.abc import Callable, Sequence
from functools import partial

import ipywidgets as w

from perfect_play.engine.arguments import drawable_row, whole
from perfect_play.engine.game import Game
from perfect_play.problems.can_i_win.rules import CanIWin, pool_total
from perfect_play.problems.race.rules import Race
from perfect_play.problems.row.rules import RowGame
from perfect_play.widgets.panel import Panel, row_of, show
from perfect_play.widgets.parsing import parse_row

MAX_SLIDER_N = 20
MAX_BOARD_ROW = 20
MAX_BUTTONS = 30


def game_settings(
    panel: Panel,
    game: Game,
    load: Callable[[Game], None],
    most_n: int = MAX_SLIDER_N,
    longest_row: int = MAX_BOARD_ROW,
    winnable: bool = False,
) -> list[w.Widget]:
    """Controls that hand a new game of the same kind to `load`; none for the reader's own game.

    With `winnable`, Can I Win's total stays between 1 and the pool's sum.
    """
    if type(game) is CanIWin:

        def new_pool() -> None:
            reach = pool_total(n.value)
            load(CanIWin(n.value, min(total.value, reach) if winnable else total.value))
            total.max = reach if winnable else max(total.value, reach + 2)

        n = panel.slider("n", game.n, 1, most_n, new_pool)
        most = pool_total(game.n) + 2 * (not winnable)
        total = panel.slider("total", game.total, int(winnable), most, new_pool)
        return [n, total]
    if type(game) is Race:

        def new_race() -> None:
            load(Race(largest.value, total.value))

        largest = panel.slider("largest step", game.largest, 1, 12, new_race)
        total = panel.slider("total", game.total, 1, 100, new_race)
        return [largest, total]
    if type(game) is RowGame:

        def new_row() -> None:
            load(RowGame(drawable_row(parse_row(box.value), longest_row)))

        box = panel.row_box("row", game.row, new_row)
        return [box]
    return []


def winnable_game(n: int, total: int, most_n: int) -> CanIWin:
    """A game with no special case, since a table of wins and losses cannot show a draw."""
    n = whole("n", n, 1, most_n)
    return CanIWin(n, whole("total", total, 1, pool_total(n)))


class Stepper:
    """Back, Next, Play and a slider, over steps 0..last."""

    def __init__(self, panel: Panel, on_move: Callable[[], None] = lambda: None) -> None:
        def move(by: int) -> None:
            self.slider.value += by  # the slider keeps it within range
            on_move()

        self.slider = panel.slider("step", 0, 0, 1, on_move)
        self.player = w.Play(interval=900, show_repeat=False)
        self.player.observe(lambda change: setattr(self.slider, "value", change.new), "value")
        self.controls = [
            panel.button("Back", partial(move, -1)),
            panel.button("Next", partial(move, 1)),
            self.player,
            self.slider,
        ]
        # Follow the slider only while paused, or a late echo would pull the playback back.
        self.slider.observe(self._follow, "value")

    def _follow(self, _: object) -> None:
        if not self.player.playing:
            self.player.value = self.slider.value

    @property
    def step(self) -> int:
        """The step on show."""
        return int(self.slider.value)

    def reset(self, last: int, step: int = 0) -> None:
        """A new sequence of steps."""
        self.player.playing = False
        self.slider.max = self.player.max = last
        self.slider.value = step


class MovePicker:
    """A button for each move, reused from turn to turn; a menu if there are very many."""

    def __init__(self, panel: Panel, name: str, pick: Callable[[int], None]) -> None:
        self._panel, self._pick = panel, pick
        self._buttons: list[w.Button] = []
        self._count = 0
        self._name = w.Label(name)
        self._menu = w.Dropdown(layout={"width": "200px"})
        self._go = panel.button("Go", lambda: self._picked(self._menu.index))
        self.box = row_of()

    def _picked(self, index: int | None) -> None:
        if index is not None and index < self._count:  # a late click may name a move that is gone
            self._pick(index)

    def offer(self, moves: Sequence[object]) -> None:
        """Show these moves."""
        texts, self._count = [str(move)[:40] for move in moves], len(moves)
        many = len(texts) > MAX_BUTTONS
        self._menu.options = [(text, k) for k, text in enumerate(texts)] if many else []
        self._menu.index = 0 if many else None
        texts = [] if many else texts
        for k in range(len(self._buttons), len(texts)):
            self._buttons.append(self._panel.button("", partial(self._picked, k)))
        for k, button in enumerate(self._buttons):
            button.description = texts[k] if k < len(texts) else ""
            show(button, k < len(texts))
        self._name.layout.visibility = None if moves else "hidden"
        self.box.children = (self._name, *self._buttons, *([self._menu, self._go] if many else []))


class AnswerBox:
    """Where the reader gives a verdict (by a button) or a margin (typed)."""

    def __init__(
        self, panel: Panel, answer: Callable[[int], None], verdicts: dict[str, int] | None
    ) -> None:
        def typed() -> None:
            if text.value.strip():
                numbers = parse_row(text.value)
                if len(numbers) > 1:
                    raise ValueError(f"Give one number; that reads as {len(numbers)}.")
                answer(numbers[0])
                text.value = ""

        if verdicts:
            buttons = [panel.button(word, partial(answer, v)) for word, v in verdicts.items()]
            self.box = row_of(w.Label("Your answer:"), *buttons)
        else:
            text = panel.text_box("Your answer", "", typed, "a number, then Enter")
            self.box = row_of(text)
