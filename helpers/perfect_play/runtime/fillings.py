"""Fill a table with the reader's own rule for one cell, and note what each cell reads."""

import reprlib
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Any, ClassVar

from perfect_play.engine.masks import bit, members, set_text
from perfect_play.engine.words import joined, plain, signed
from perfect_play.problems.can_i_win.rules import CanIWin
from perfect_play.problems.row.rules import Interval, RowGame


@dataclass(frozen=True)
class Step:
    """One cell's turn. If it read an empty cell, that is `missing` and the filling stops."""

    cell: Any
    reads: tuple[Any, ...]
    value: Any = None
    missing: Any = None


class _EmptyCell(BaseException):
    pass


class _View:
    """Stands in for the table: `view[mask]` or `view[i][j]` is passed to `read`."""

    def __init__(self, read: Callable[[Any], Any]) -> None:
        self._read = read

    def __getitem__(self, index: Any) -> Any:
        return self._read(index)


class Filling:
    """A table filled in one order. Subclasses say what the cells mean."""

    ORDERS: ClassVar[dict[str, Callable[[Any], Any]]]  # name → sort key for the cells
    game: Any
    start: Hashable

    def __init__(self, cells: Iterable[Hashable], order: str) -> None:
        self.order = order
        self.values: dict[Any, Any] = {}
        self.steps: list[Step] = []
        for cell in sorted(cells, key=self.ORDERS[order]):
            self.steps.append(step := self._step(cell))
            if step.missing is not None:
                break
            self.values[cell] = step.value
        self.line = [] if self.steps[-1].missing is not None else self._trace()

    def _step(self, cell: Hashable) -> Step:
        reads: list[Hashable] = []

        def read(other: Hashable) -> Any:
            reads.append(other)
            if other not in self.values:
                raise _EmptyCell
            return self.values[other]

        try:
            value = self._apply(cell, read)
        except _EmptyCell:
            return Step(cell, tuple(reads[:-1]), missing=reads[-1])
        if not isinstance(value, int):
            raise ValueError(f"The rule gave {reprlib.repr(value)} for {self.name(cell)}.")
        return Step(cell, tuple(dict.fromkeys(reads)), value)

    def _trace(self) -> list[tuple[Any, str]]:
        """The cells that best play passes through, each with the move made there."""
        line, cell = [], self.start
        while (choice := self.choice(cell)) is not None:
            line.append((cell, choice[0]))
            cell = choice[1]
        return line

    def _apply(self, cell: Any, read: Callable[[Any], Any]) -> Any:
        raise NotImplementedError

    def name(self, cell: Any) -> str:
        """The cell as code would write it."""
        raise NotImplementedError

    def choice(self, cell: Any) -> tuple[str, Any] | None:
        """The best move from a filled cell and the cell it leads to; None if the game is over."""
        raise NotImplementedError

    def facts(self, cell: Any) -> list[str]:
        """What a reader needs to know, beyond the picture, to work a cell out."""
        return []

    def working(self, step: Step) -> list[str]:
        """How a cell's value comes about, in short lines; the last states it."""
        raise NotImplementedError

    def misstep(self, step: Step, given: int) -> str:
        """What probably lies behind a wrong value for this cell."""
        raise NotImplementedError


class MaskFilling(Filling):
    """Can I Win's table, by a rule `rule(table, mask, n, total) -> bool`."""

    ORDERS: ClassVar = {
        "full mask down": lambda mask: -mask,
        "largest sets first": lambda mask: (-mask.bit_count(), mask),
        "largest sums first": lambda mask: (-sum(members(mask)), -mask),
        "0 upward": lambda mask: mask,
        "odd masks last": lambda mask: (mask % 2, -mask),
    }
    start = 0

    def __init__(self, rule: Callable[..., Any], game: CanIWin, order: str) -> None:
        self.rule, self.game = rule, game
        super().__init__(range(1 << game.n), order)

    def _apply(self, cell: int, read: Callable[[Any], Any]) -> Any:
        return self.rule(_View(read), cell, self.game.n, self.game.total)

    def name(self, cell: Any) -> str:
        return f"table[{cell}]"

    def _winning(self, cell: int) -> list[int]:
        moves = self.game.moves(cell)
        return [pick for pick in moves if not self.values.get(cell | bit(pick), True)]

    def choice(self, cell: int) -> tuple[str, int] | None:
        picks = self._winning(cell) or self.game.moves(cell)
        return (str(picks[0]), cell | bit(picks[0])) if picks else None

    def facts(self, cell: int) -> list[str]:
        used, remaining = members(cell), plain(self.game.remaining(cell))
        return [f"Used {set_text(used)}: {self.game.total} − {sum(used)} = {remaining} to go."]

    def working(self, step: Step) -> list[str]:
        lines = self.facts(step.cell)
        for other in step.reads:
            pick = joined(members(other & ~step.cell))
            lines.append(f"Pick {pick}: table[{other}] is {'W' if self.values[other] else 'L'}.")
        if step.value:
            winning = self._winning(step.cell)[:1]
            return [*lines, f"Picking {winning[0]} leaves a loss: W." if winning else "So: W."]
        if self.game.remaining(step.cell) <= 0:
            return [*lines, "The total is reached: L."]
        return [*lines, "No pick leaves a loss: L."]

    def misstep(self, step: Step, given: int) -> str:
        if step.value:
            return "One move to a losing cell is enough: its L is for your opponent."
        if self.game.remaining(step.cell) <= 0:
            return "The verdict is for the player to move, and the game has just ended."
        return "A W in a cell that you read is a win for your opponent, who moves there."


class IntervalFilling(Filling):
    """The row game's table, by a rule `rule(margin, row, i, j) -> int`."""

    ORDERS: ClassVar = {
        "by length": lambda cell: (cell[1] - cell[0], cell[0]),
        "i downward": lambda cell: (-cell[0], cell[1]),
        "j upward": lambda cell: (cell[1], -cell[0]),
        "row by row": lambda cell: cell,
        "column by column": lambda cell: (cell[1], cell[0]),
    }

    def __init__(self, rule: Callable[..., Any], game: RowGame, order: str) -> None:
        self.rule, self.game, self.start = rule, game, game.start
        n = len(game.row)
        super().__init__([(i, j) for i in range(n) for j in range(i, n)], order)

    def _apply(self, cell: Interval, read: Callable[[Any], Any]) -> Any:
        def entry(i: int, j: int) -> Any:
            return read((i, j)) if i <= j else 0  # an empty interval is worth nothing

        view = _View(lambda i: entry(*i) if isinstance(i, tuple) else _View(lambda j: entry(i, j)))
        return self.rule(view, list(self.game.row), *cell)

    def name(self, cell: Any) -> str:
        return f"margin[{cell[0]}][{cell[1]}]"

    def _ends(self, cell: Interval) -> list[tuple[str, int, Interval, int]]:
        """For each end: its side, its number, the cell that follows and that cell's value."""
        ends = [(end, self.game.after(cell, end)) for end in self.game.moves(cell)]
        return [(*end, after, self.values.get(after, 0)) for end, after in ends]

    def choice(self, cell: Interval) -> tuple[str, Interval] | None:
        if not (ends := self._ends(cell)):
            return None
        side, number, after, _ = max(ends, key=lambda end: end[1] - end[3])
        return f"{side} {plain(number)}", after

    def working(self, step: Step) -> list[str]:
        ends = self._ends(step.cell)
        lines = [
            f"{side.capitalize()}: {plain(number)} − ({signed(rest)}) = {signed(number - rest)}."
            for side, number, _, rest in ends
        ]
        side, number, _, rest = max(ends, key=lambda end: end[1] - end[3])
        if step.value != number - rest:
            return [*lines, f"But this rule writes {signed(step.value)}."]
        if len(ends) == 1:
            return ["One number is left, so take it.", f"The margin is {signed(step.value)}."]
        if len({number - rest for _, number, _, rest in ends}) == 1:
            return [*lines, f"Either end gives {signed(step.value)}."]
        return [*lines, f"The best is {side}: {signed(step.value)}."]

    def misstep(self, step: Step, given: int) -> str:
        ends = self._ends(step.cell)
        if len(ends) == 1:
            return "With one number left, the mover takes it and leads by that much."
        for side, number, _, rest in ends:
            if given == number - rest:
                return f"That is what the {side} end gives, but the other end gives more."
        if any(given == number + rest for _, number, _, rest in ends):
            return "The cell that you read is your opponent's lead: subtract it, do not add it."
        if any(given == number for _, number, _, _ in ends):
            return "That is only the number you take. Subtract your opponent's lead on the rest."
        return "For each end, take its number minus the cell it leaves, then keep the larger."
