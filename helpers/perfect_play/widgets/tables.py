"""Step through the filling of a table, ask about any cell, or be asked."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import ipywidgets as w

from perfect_play.drawing.game_tables import GameTable, RuleReplay
from perfect_play.drawing.grid import Cell
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.recordings import Replay
from perfect_play.drawing.tables import cell_text
from perfect_play.engine.arguments import signature_of
from perfect_play.engine.boards import Setting
from perfect_play.engine.errors import public
from perfect_play.engine.game import Game
from perfect_play.recording.tables import record
from perfect_play.runtime.guard import CodeError, function_of
from perfect_play.runtime.values import clip, same, show
from perfect_play.widgets import panel
from perfect_play.widgets.arguments import Arguments, literal, parameter_names
from perfect_play.widgets.controls import Stepper
from perfect_play.widgets.panel import Panel, row_of
from perfect_play.widgets.settings import game_settings

MAX_STEPS = 2_000


class TableExplorer(Panel):
    """A stepper over the `Replay` that `replay_of(given, order)` makes, with a quiz mode.

    `controls` makes those that change what is `given`. With `orders`, there is a choice of them.
    """

    replay: Replay

    def __init__(
        self,
        function: Callable[..., Any],
        replay_of: Callable[[Any, str], Replay],
        given: Any,
        controls: Callable[[Panel, Callable[[Any], None]], Sequence[w.Widget]],
        orders: Sequence[str] = (),
    ) -> None:
        super().__init__(function)
        self.replay_of, self.given = replay_of, given
        self.order = self.choice(orders or [""], lambda: self._load(self.given))
        self.feedback = ""
        self.picked: Cell | None = None
        self.stepper = Stepper(self, self._forget)
        self.quiz = self.tick("Quiz me", self._start_quiz)
        self._typed = self.answer_box(self._read_answer, "then Enter")
        self._typed.layout.width = "210px"
        self._yes, self._no = (
            self.button("", partial(self._answer, v), once=True) for v in (True, False)
        )
        self._buttons = row_of(w.Label("Your answer:"), self._yes, self._no)
        for control in (self._typed, self._buttons):
            control.layout.margin = "0 0 0 20px"
            panel.set_visible(control, False)
        self.lay_out(
            row_of(*controls(self, self._load)),
            *([row_of(self.order)] if orders else []),
            row_of(*self.stepper.controls, self.quiz, self._typed, self._buttons),
            load=partial(self._load, given),
        )

    def _load(self, given: Any) -> None:
        """Open on the most telling step, so that the still picture shows the idea."""
        replay = self.replay_of(given, self.order.value)
        step = 0 if self.quiz.value else replay.opening()
        replay.picture(replay.scene(step))  # If it is refused, the old one stays.
        self.replay, self.given = replay, given
        self.stepper.reset(replay.last, step)
        self._forget()

    def _forget(self) -> None:
        self.feedback, self.picked = "", None

    def _asking(self) -> bool:
        return bool(self.quiz.value) and self.stepper.step < len(self.replay.recording)

    def _start_quiz(self) -> None:
        is_untouched = self.stepper.step == self.replay.opening()
        if self.quiz.value and (is_untouched or not self._asking()):
            self.stepper.slider.value = 0
        self._forget()

    def _read_answer(self, typed: str) -> None:
        if (text := typed.strip()) and self._asking():
            value = self.replay.recording[self.stepper.step].value
            example = "2, 5" if isinstance(value, tuple | list) else "12 or -3"
            bare = isinstance(value, str) and text[0] not in "'\""
            self._answer(text if bare else literal(text, example))

    def _answer(self, given: Any) -> None:
        if not self._asking():
            return
        write = self.replay.recording[self.stepper.step]
        if not (same(given, write.value) or cell_text(given) == cell_text(write.value)):
            self.feedback = f"Not quite. {self.replay.explain(write)}"
            return
        self.stepper.slider.value += 1
        if self._asking():
            self.feedback = f"Right, for {write.name}. {self.replay.confirm(write)}"
        else:
            self.feedback = f"Yes, and {write.name} was the last cell to be written."

    def clicked(self, key: str) -> None:
        table, step = self.replay.recording, self.stepper.step
        cell = self.replay.cell_of(key)
        own = [k for k, write in enumerate(table) if cell in table.same_cells(write.cell)]
        self._forget()
        if own and self.quiz.value and own[0] >= step:
            self.stepper.go(own[0])
        elif own or not self._asking():
            self.stepper.go(own[-1] if own and own[0] > step else step)
            self.picked = cell

    def render(self) -> tuple[Picture, str]:
        replay, step = self.replay, self.stepper.step
        asking = self._asking() and self.picked is None
        words = replay.verdicts(replay.recording[step]) if asking else None
        self._yes.description, self._no.description = words or ("", "")
        panel.set_visible(self._buttons, bool(words))
        panel.set_visible(self._typed, asking and not words)
        if self.picked is None:
            scene = replay.scene(step, asking)
        else:
            scene = replay.inspect(step - self._asking(), self.picked)
        hint = "Click a cell to see what it read." if replay.recording else ""
        if self._asking():
            hint = "Work out the marked cell." if asking else "Click an empty cell to go on."
        notice = "" if self._asking() else replay.notice()  # It may name a value that is to come.
        return replay.picture(scene), f"{self.feedback} {notice}".strip() or hint


def _replay(function: Callable[..., Any], args: tuple[Any, ...], table: str | None) -> Replay:
    recording = record(function, args, table)
    name = getattr(function, "__name__", "function")
    heading = f"{name}({', '.join(map(show, args))})"
    heading = heading if len(heading) <= 56 else clip(name, 56)
    try:
        if not recording:
            raise ValueError(" ".join([f"{heading} writes no cell.", *recording.notes]))
        if len(recording) > MAX_STEPS:
            raise ValueError(
                f"This steps through up to {MAX_STEPS:,} writes, and {heading} makes "
                f"{len(recording):,}. Try a smaller input."
            )
        replay = Replay(
            recording, heading, dict(zip(parameter_names(function, args), args, strict=True))
        )
        replay.picture(replay.scene(0))  # This refuses a table that does not fit.
    except ValueError:
        if recording.error:
            raise CodeError(recording.error) from None
        raise
    return replay


@public
def explore_table(
    function: Callable[..., Any], *args: Any, table: str | None = None
) -> TableExplorer:
    """Step through `function(*args)` as it fills its table, of up to about 400 cells.

    The function is any bottom-up one, unchanged. If it fills several tables, `table="name"`
    chooses one.
    """
    return TableExplorer(
        function_of("function", function),
        lambda args, _: _replay(function, args, table),
        args,
        lambda panel, load: Arguments(panel, function, args, load).controls,
    )


def explore_rule(
    rule: Callable[..., Any],
    parameters: str,
    table_of: Callable[[Any], GameTable],
    game: Game,
    other: Game,
    settings: Callable[[Any], Sequence[Setting]],
) -> TableExplorer:
    """Step through a game's table as `rule(parameters)` fills it. See `RuleReplay` for `other`."""
    signature = signature_of(function_of("rule", rule))
    try:
        signature.bind(*parameters.split())
    except TypeError:
        raise TypeError(f"The rule must take ({parameters}).") from None
    return TableExplorer(
        rule,
        lambda game, order: RuleReplay(rule, table_of(game), table_of(other), order),
        game,
        lambda panel, load: game_settings(panel, game, load, settings),
        list(table_of(game).orders),
    )
