"""A game's table, filled with the reader's rule for one cell in an order of their choice."""

import inspect
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, ClassVar

from perfect_play.drawing.grid import Cell
from perfect_play.drawing.recordings import Replay
from perfect_play.drawing.tables import Remark, Snapshot, cell_text
from perfect_play.drawing.theme import RED
from perfect_play.engine.boards import Setting
from perfect_play.engine.words import counted
from perfect_play.recording.fillings import Filling, fill
from perfect_play.recording.writes import Recording, Write
from perfect_play.runtime.guard import CodeError, function_of
from perfect_play.runtime.values import same
from perfect_play.widgets.panel import row_of
from perfect_play.widgets.settings import game_settings
from perfect_play.widgets.tables import TableStepper


class RuleReplay(Replay):
    """The game's own words are used only if the rule fills the game's own table.

    A subclass says what the game's table is, and what its cells mean.
    """

    ORDERS: ClassVar[dict[str, Callable[..., Any]]]  # a name, and a sort key for the cells
    PARAMETERS: ClassVar[tuple[str, ...]]
    OTHER_GAME: ClassVar[Any]  # A wrong rule can fill one game's table rightly, by another way.
    outside: Collection[Cell] = ()

    def __init__(self, rule: Callable[..., Any], game: Any, order: str) -> None:
        self.rule, self.game, self.order = rule, game, order
        self.truth = self.game_table()
        filling = self._fill(order)
        self.stuck = filling.stuck
        others = (name for name in self.ORDERS if not self._fill(name).stuck)
        self.safe = next(others, None) if self.stuck else order
        # What kind of rule this is shows best in a whole table.
        self.whole = (self._fill(self.safe) if self.stuck and self.safe else filling).recording
        self.values = self.whole.after(len(self.whole))
        self.wrong = [w for w in self.whole if not same(w.value, self.truth[w.cell])]
        self.agrees = bool(self.safe) and not self.wrong and self._fits_other_game()
        name = getattr(rule, "__name__", "")
        heading = str(game) if self.agrees else name if name.isidentifier() else "Your rule"
        super().__init__(filling.recording, heading)
        self.line = [] if self.stuck else self.line_of_play()

    def _fits_other_game(self) -> bool:
        try:
            other = self.OTHER_GAME
            return self.game is other or type(self)(self.rule, other, self.order).agrees
        except CodeError:
            return False

    def _fill(self, order: str) -> Filling:
        cells = sorted(self.truth, key=lambda cell: self.ORDERS[order](*cell))
        name = next(iter(inspect.signature(self.rule).parameters), self.PARAMETERS[0])
        return fill(self.rule, self.arguments, cells, Recording(name), self.outside)

    def game_table(self) -> dict[Cell, Any]:
        """What the game has in each cell."""
        raise NotImplementedError

    def arguments(self, cell: Cell) -> tuple[Any, ...]:
        """What the rule is given, after the table."""
        raise NotImplementedError

    def resembles(self) -> bool:
        """Does the rule look like a try at this game, and not at some other problem?"""
        raise NotImplementedError

    def line_of_play(self) -> list[tuple[Cell, str, Cell]]:
        """Each move that the values lead to, between its two cells; none if they lead nowhere."""
        raise NotImplementedError

    def meaning(self, write: Write) -> tuple[list[str], Cell | None]:
        """A right value in the game's words, and the cell that the best move leads to."""
        raise NotImplementedError

    def misstep(self, write: Write, given: Any) -> str:
        """What may lie behind a wrong answer, where the rule is right."""
        raise NotImplementedError

    def facts(self, cell: Cell) -> list[str]:
        """What a reader needs, beyond the picture, to work out a cell of the game."""
        return []

    @cached_property
    def given(self) -> dict[Cell, Any]:
        return dict.fromkeys(self.truth)

    @property
    def last(self) -> int:
        return len(self.recording) + max(0, len(self.line) - 1)

    def opening(self) -> int:
        if self.stuck:
            return len(self.recording)
        readers = [k for k, write in enumerate(self.recording) if len(write.reads) > 1]
        if self.wrong and self.resembles():
            return self.recording.index(self.wrong[0])
        return readers[len(readers) * 2 // 3] if readers else 0

    def notice(self) -> str:
        if self.agrees:
            return ""
        if self.safe and not self.wrong:
            return f"This rule gives the game's values here, but not in {self.OTHER_GAME}."
        if not self.wrong:
            return "With this rule, none of these orders fills the table."
        write = self.wrong[0]
        if not self.resembles():
            return "This rule disagrees with the game, so its values are shown just as they are."
        return (
            f"This rule disagrees with the game, first at {write.name}: it writes "
            f"{cell_text(write.value)}, where the game has {cell_text(self.truth[write.cell])}."
        )

    def scene(self, step: int, asking: bool = False) -> Snapshot:
        if step < len(self.recording):
            scene, write = super().scene(step, asking), self.recording[step]
            chosen = self.meaning(write)[1] if self.agrees and not asking else None
            return replace(scene, chosen=chosen if chosen in write.reads else None)
        if self.stuck:
            return self._stuck(self.stuck)
        if not self.line:
            return replace(self.table_at(step, ": the table is full"), working=[self._count()])
        line = self.line[: step - len(self.recording) + 1]
        moves = (f"{('First', 'Second')[k % 2]} player: {m}" for k, (_, m, _) in enumerate(line))
        whose = "the line of play" if self.agrees else "the line of play that it chose"
        return replace(
            self.table_at(step, f": tracing {whose}"),
            path=[*(cell for cell, _, _ in line), line[-1][2]],
            working=[Remark(move) for move in moves],
        )

    def _count(self) -> Remark:
        return Remark(f"The rule filled {counted(len(self.recording), 'cell')}.")

    def _stuck(self, write: Write) -> Snapshot:
        other, count = write.early[0], counted(len(self.recording), "cell")
        fault = "which is still empty" if other in self.truth else "and there is no such cell"
        fault = "the very cell that it is filling" if other == write.cell else fault
        said = f"{write.name} reads {self.recording.cell_name(other)}, {fault}."
        blamed = f"The order “{self.order}” fails" if self.safe else f"{self.heading} stops"
        return replace(
            self.table_at(len(self.recording), ""),
            title=f"{blamed} after {count}",
            current=write.cell,
            reads=write.reads,
            missing=write.early,
            working=[Remark(said, bold=True, colour=RED)],
        )

    def inspect(self, step: int, cell: Cell) -> Snapshot:
        if self.stuck and all(write.cell != cell for write in self.recording):
            return self._stuck(self.stuck)
        return super().inspect(step, cell)

    def working(self, write: Write) -> list[Remark]:
        own = super().working(write)
        if self.agrees:
            *steps, last = self.meaning(write)[0]
            code = [remark._replace(size=min(remark.size, 15)) for remark in own[:-1]]
            return [*map(Remark, steps), Remark(last, bold=True), *code]
        if self.resembles() and not same(write.value, truth := self.truth[write.cell]):
            own.append(Remark(f"The game has {cell_text(truth)} here.", colour=RED))
        return own

    def question(self, write: Write) -> list[Remark]:
        # The line that returns is not shown, since it may be the answer itself.
        asked = "What goes in" if self.agrees else "What does this rule write in"
        facts = self.facts(write.cell) if self.resembles() else []
        return [*map(Remark, facts), Remark(f"{asked} {write.name}?", bold=True)]

    def explain(self, write: Write, given: Any) -> str:
        if self.agrees:
            return f"{self.misstep(write, given)} {self.confirm(write)}"
        if self.resembles() and same(given, self.truth[write.cell]):
            return f"That is the game's value, but this rule writes {cell_text(write.value)}."
        return super().explain(write, given)

    def confirm(self, write: Write) -> str:
        if self.agrees:
            return " ".join(self.meaning(write)[0])
        return f"This rule writes {cell_text(write.value)}."


class RuleExplorer(TableStepper):
    """A stepper with a choice of orders. `settings` gives the controls that change the game."""

    def __init__(
        self,
        kind: type[RuleReplay],
        rule: Callable[..., Any],
        game: Any,
        settings: Callable[[Any], Sequence[Setting]],
    ) -> None:
        try:
            inspect.signature(function_of("rule", rule)).bind(*kind.PARAMETERS)
        except TypeError:
            function_of("rule", rule)
            raise TypeError(f"The rule must take ({', '.join(kind.PARAMETERS)}).") from None
        super().__init__(rule)
        self.kind, self.rule, self.game = kind, rule, game
        self.order = self.choice(kind.ORDERS, lambda: self._load(self.game))
        rows = (
            row_of(*game_settings(self, game, self._load, settings)),
            row_of(self.order),
            self.controls,
        )
        self.lay_out(*rows, load=partial(self._load, game))

    def _load(self, game: Any) -> None:
        replay = self.kind(self.rule, game, self.order.value)
        self.play(replay)
        self.game = game
        if replay.stuck:
            self.stepper.slider.value = replay.last
