"""Fill a table cell by cell, in an order of the reader's choice."""

from collections.abc import Callable, Sequence
from typing import Any

from perfect_play.drawing.picture import Picture
from perfect_play.drawing.tables import (
    MAX_LATTICE_N,
    MAX_TABLE_ROW,
    Scene,
    interval_picture,
    lattice_picture,
)
from perfect_play.engine.arguments import drawable_row
from perfect_play.engine.words import counted
from perfect_play.problems.row.rules import RowGame
from perfect_play.runtime.fillings import Filling, IntervalFilling, MaskFilling
from perfect_play.widgets.controls import AnswerBox, Stepper, game_settings, winnable_game
from perfect_play.widgets.panel import Panel, row_of, show


def scene_at(filling: Filling, index: int, asking: bool = False) -> Scene:
    """The table at one step. The steps that follow the last cell trace the line of play."""
    steps = filling.steps
    values = {step.cell: step.value for step in steps[: index + 1] if step.missing is None}
    if index >= len(steps):
        line = filling.line[: index - len(steps) + 1]
        following = filling.choice(line[-1][0])
        assert following is not None
        working = [
            f"{('First', 'Second')[turn % 2]} player: {move}" for turn, (_, move) in enumerate(line)
        ]
        path = [*(cell for cell, _ in line), following[1]]
        return Scene(
            f"{filling.game}: tracing the line of play", values, path=path, working=working
        )
    step = steps[index]
    title = f"{filling.game}: filling {filling.name(step.cell)}"
    if step.missing is not None:
        working = [f"{filling.name(step.cell)} reads", f"{filling.name(step.missing)},"]
        working.append("which is still empty.")
        title = f"The order “{filling.order}” fails after {counted(index, 'cell')}"
        return Scene(title, values, step.cell, step.reads, step.missing, working=working)
    if asking:
        del values[step.cell]
        working = [*filling.facts(step.cell), f"What goes in {filling.name(step.cell)}?"]
        return Scene(title, values, step.cell, step.reads, working=working)
    choice = filling.choice(step.cell)
    chosen = choice[1] if choice and choice[1] in step.reads else None
    return Scene(title, values, step.cell, step.reads, None, chosen, working=filling.working(step))


class TableExplorer(Panel):
    """A stepper over a `Filling`, with a quiz mode."""

    def __init__(
        self,
        kind: type[MaskFilling | IntervalFilling],
        draw: Callable[[Any, Scene], Picture],
        rule: Callable[..., Any],
        game: Any,
    ) -> None:
        super().__init__()
        self.kind, self.draw, self.rule = kind, draw, rule
        self.order = self.choice(kind.ORDERS, lambda: self._load(self.filling.game))
        self.stepper = Stepper(self, self._forget)
        self.quiz = self.tick("Quiz me", self._start_quiz)
        verdicts = {"Win": 1, "Loss": 0} if kind is MaskFilling else None
        self.answers = AnswerBox(self, self._answer, verdicts)
        self._load(game)
        # Open on a cell that reads others, so that the still picture shows the idea.
        readers = [k for k, step in enumerate(self.filling.steps) if len(step.reads) > 1]
        self.stepper.slider.value = readers[len(readers) * 2 // 3] if readers else 0
        self.lay_out(
            row_of(
                *game_settings(self, game, self._load, MAX_LATTICE_N, MAX_TABLE_ROW, winnable=True)
            ),
            row_of(self.order),
            row_of(*self.stepper.controls, self.quiz, self.answers.box),
        )

    def _forget(self) -> None:
        self.feedback = ""

    def _start_quiz(self) -> None:
        if self.quiz.value and not self._asking():
            self.stepper.slider.value = 0
        self._forget()

    def _load(self, game: Any) -> None:
        self.filling: Filling = self.kind(self.rule, game, self.order.value)
        steps = self.filling.steps
        failed = steps[-1].missing is not None
        self.stepper.reset(len(steps) + len(self.filling.line) - 1, (len(steps) - 1) * failed)
        self._forget()

    def _asking(self) -> bool:
        steps, index = self.filling.steps, self.stepper.step
        return bool(self.quiz.value) and index < len(steps) and steps[index].missing is None

    def _answer(self, given: int) -> None:
        if not self._asking():
            return
        step = self.filling.steps[self.stepper.step]
        working = " ".join(self.filling.working(step))
        if given == step.value:
            self.feedback = f"Right, for {self.filling.name(step.cell)}. {working}"
            self.stepper.slider.value += 1
        else:
            self.feedback = f"Not quite. {self.filling.misstep(step, given)} {working}"

    def render(self) -> tuple[Picture, str]:
        show(self.answers.box, self.quiz.value)
        scene = scene_at(self.filling, self.stepper.step, self._asking())
        return self.draw(self.filling.game, scene), self.feedback


def explore_mask_table(rule: Callable[..., bool], n: int, total: int) -> TableExplorer:
    """Fill Can I Win's table (n up to 5) with `rule(table, mask, n, total)`."""
    game = winnable_game(n, total, MAX_LATTICE_N)
    return TableExplorer(MaskFilling, lattice_picture, rule, game)


def explore_interval_table(rule: Callable[..., int], row: Sequence[int]) -> TableExplorer:
    """Fill the margin table (up to 10 numbers) with `rule(margin, row, i, j)`."""
    game = RowGame(drawable_row(row, MAX_TABLE_ROW))
    return TableExplorer(IntervalFilling, interval_picture, rule, game)
