"""Step through the filling of a table, ask about any cell, or be asked."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as w

from perfect_play.drawing.grid import Cell
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.recordings import Replay
from perfect_play.drawing.tables import cell_text
from perfect_play.engine.errors import public
from perfect_play.recording.tables import record
from perfect_play.runtime.guard import CodeError, function_of
from perfect_play.runtime.values import clip, same, show
from perfect_play.widgets import panel
from perfect_play.widgets.arguments import Arguments, literal
from perfect_play.widgets.controls import Stepper
from perfect_play.widgets.panel import Panel, row_of

MAX_STEPS = 2_000


class TableStepper(Panel):
    """A stepper over a `Replay`, with a quiz mode. A subclass hands replays to `play`."""

    replay: Replay

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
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
        self.controls = row_of(*self.stepper.controls, self.quiz, self._typed, self._buttons)

    def play(self, replay: Replay) -> None:
        """Open on its most telling step, so that the still picture shows the idea."""
        step = 0 if self.quiz.value else replay.opening()
        replay.picture(replay.scene(step))  # If it is refused, the old one stays.
        self.replay = replay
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
            self.feedback = f"Not quite. {self.replay.explain(write, given)}"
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
        return replay.picture(scene), f"{self.feedback} {replay.notice()}".strip() or hint


class TableExplorer(TableStepper):
    """The table of any function, with a control for each of its arguments."""

    def __init__(self, function: Callable[..., Any], args: tuple[Any, ...], table: str | None):
        super().__init__(function)
        self.function, self.table = function, table
        arguments = Arguments(self, function, args, self._load)
        self.lay_out(row_of(*arguments.controls), self.controls, load=partial(self._load, args))

    def _load(self, args: tuple[Any, ...]) -> None:
        self.play(self._replay(args))

    def _replay(self, args: tuple[Any, ...]) -> Replay:
        recording = record(self.function, args, self.table)
        name = getattr(self.function, "__name__", "function")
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
            replay = Replay(recording, heading, args)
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
    return TableExplorer(function_of("function", function), args, table)
