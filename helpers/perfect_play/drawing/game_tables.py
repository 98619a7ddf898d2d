"""A recorded table that is meant to be a game's. If it is, it gets the game's look and words."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from perfect_play.drawing.grid import Cell
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.recordings import Replay
from perfect_play.drawing.tables import Remark, Snapshot, cell_text
from perfect_play.drawing.theme import RED
from perfect_play.engine.game import Game, Position
from perfect_play.engine.words import counted
from perfect_play.recording.tables import record_rule
from perfect_play.recording.writes import Recording, Write
from perfect_play.runtime.guard import CodeError
from perfect_play.runtime.values import same

Rule = Callable[..., Any]


class GameTable(NamedTuple):
    """One game's table, and how a rule for one cell is to fill it."""

    game: Game
    truth: dict[Cell, Any]  # What the game has in each cell.
    blank: list[Any]  # The table before anything is written.
    arguments: Callable[[Cell], tuple[Any, ...]]  # What the rule is given, after the table.
    orders: dict[
        str, Callable[..., Any]
    ]  # A name, and a sort key for the cells. The first is safe.
    meaning: Callable[[Write, Recording], tuple[list[str], Cell | None]]  # and the best next cell
    picture: Callable[[Snapshot], Picture]
    facts: Callable[[Cell], list[str]] = lambda cell: []  # that the quiz needs, beyond the picture

    @property
    def safe(self) -> str:
        return next(iter(self.orders))

    def filled_by(self, rule: Rule, order: str = "") -> Recording:
        key = self.orders[order or self.safe]
        cells = sorted(self.truth, key=lambda cell: key(*cell))
        return record_rule(rule, self.blank, {cell: self.arguments(cell) for cell in cells})

    def fault(self, table: Recording) -> str:
        """Why a recording in the safe order is not this table, if it is not."""
        for write in table:
            if write.early:
                return "This rule reads a cell too early even in the safe order."
            if not same(write.value, truth := self.truth[write.cell]):
                return (
                    f"This rule disagrees with the game, first at {write.name}: it writes "
                    f"{cell_text(write.value)}, where the game has {cell_text(truth)}."
                )
        return ""

    def line_of_play(self) -> list[tuple[str, Cell]]:
        """Each best move, and the cell that it leads to."""
        game, position, line = self.game, self.game.start, []
        while after := {move: game.after(position, move) for move in game.moves(position)}:
            worth = {
                m: game.points(position, m) - self.truth.get(_cell(after[m]), 0) for m in after
            }
            move = max(worth, key=worth.__getitem__)
            position = after[move]
            line.append((str(move).replace("-", "−"), _cell(position)))
        return line


def _cell(position: Position) -> Cell:
    return position if isinstance(position, tuple) else (position,)


class RuleReplay(Replay):
    """A rule's recording. It stops at an early read, or else ends with a game played through it.

    A wrong rule can fill one game's table rightly by another way, so it has to fit an `other` too.
    """

    def __init__(self, rule: Rule, table: GameTable, other: GameTable, order: str) -> None:
        self.table, self.order = table, order
        safe = table.filled_by(rule)
        self.fault = table.fault(safe) or _unfit(rule, other)
        name = getattr(rule, "__name__", "")
        heading = (
            str(table.game) if not self.fault else name if name.isidentifier() else "Your rule"
        )
        super().__init__(safe if order == table.safe else table.filled_by(rule, order), heading)
        last, self._order_fails = self.recording[-1], not safe[-1].early
        self.stuck = last if last.early else None
        if self.stuck:
            self.recording = replace(self.recording, writes=self.recording.writes[:-1])
        self.line = [] if self.fault or self.stuck else table.line_of_play()
        self.last += len(self.line[1:]) - bool(self.stuck)

    @cached_property
    def given(self) -> dict[Cell, Any]:
        return dict.fromkeys(self.table.truth)

    def opening(self) -> int:
        writes, truth = list(enumerate(self.recording)), self.table.truth
        wrong = [k for k, write in writes if not same(write.value, truth[write.cell])]
        readers = [k for k, write in writes if len(write.reads) > 1] or [0]
        return self.last if self.stuck else wrong[0] if wrong else readers[len(readers) * 2 // 3]

    def notice(self) -> str:
        return self.fault or super().notice()

    def picture(self, scene: Snapshot) -> Picture:
        return super().picture(scene) if self.fault else self.table.picture(scene)

    def scene(self, step: int, asking: bool = False) -> Snapshot:
        count = len(self.recording)
        if step < count:
            scene = super().scene(step, asking)
            if self.fault or asking:
                return scene
            return replace(
                scene, chosen=self.table.meaning(self.recording[step], self.recording)[1]
            )
        if self.stuck:
            return self._stopped(self.stuck)
        if not (line := self.line[: step - count + 1]):
            return self.table_at(step, ": the table is full")
        moves = (f"{('First', 'Second')[k % 2]} player: {move}" for k, (move, _) in enumerate(line))
        return replace(
            self.table_at(step, ": tracing the line of play"),
            path=[_cell(self.table.game.start), *(cell for _, cell in line)],
            working=[Remark(move) for move in moves],
        )

    def _stopped(self, write: Write) -> Snapshot:
        other, count = write.early[0], len(self.recording)
        what = "the very cell that it is filling" if other == write.cell else "which is still empty"
        said = f"{write.name} reads {self.recording.cell_name(other)}, {what}."
        blamed = f"The order “{self.order}” fails" if self._order_fails else f"{self.heading} stops"
        return replace(
            self.table_at(count, ""),
            title=f"{blamed} after {counted(count, 'cell')}",
            current=write.cell,
            reads=write.reads,
            missing=write.early,
            working=[Remark(said, bold=True, colour=RED)],
        )

    def inspect(self, step: int, cell: Cell) -> Snapshot:
        if self.stuck and all(write.cell != cell for write in self.recording):
            return self._stopped(self.stuck)
        return super().inspect(step, cell)

    def working(self, write: Write) -> list[Remark]:
        if self.fault:
            return super().working(write)
        *steps, last = self.table.meaning(write, self.recording)[0]
        own = super().working(replace(write, lines=write.lines[-1:]))[:-1]
        code = [remark._replace(size=min(remark.size, 15)) for remark in own]
        return [*map(Remark, steps), Remark(last, bold=True), *code]

    def question(self, write: Write) -> list[Remark]:
        # The line that returns is not shown, since it may be the answer itself.
        asked = "What does this rule write in" if self.fault else "What goes in"
        facts = map(Remark, self.table.facts(write.cell))
        return [*facts, Remark(f"{asked} {write.name}?", bold=True)]

    def explain(self, write: Write) -> str:
        return super().explain(write) if self.fault else self.confirm(write)

    def confirm(self, write: Write) -> str:
        if self.fault:
            return super().confirm(write)
        return " ".join(self.table.meaning(write, self.recording)[0])

    def verdicts(self, write: Write) -> tuple[str, str] | None:
        if self.fault:
            return super().verdicts(write)
        return ("Win", "Loss") if isinstance(self.table.truth[write.cell], bool) else None

    def cell_of(self, key: str) -> Cell:
        return next(cell for cell in self.table.truth if repr(cell) == key)


def _unfit(rule: Rule, other: GameTable) -> str:
    try:
        fits = not other.fault(other.filled_by(rule))
    except CodeError:
        fits = False
    return "" if fits else f"This rule gives the game's values here, but not in {other.game}."
