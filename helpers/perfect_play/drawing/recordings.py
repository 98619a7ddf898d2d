"""A recorded table, step by step. Every word here comes from what the code did."""

import ast
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from perfect_play.drawing.grid import Cell, Grid
from perfect_play.drawing.headings import headings
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.tables import Remark, Snapshot, cell_text, grid_picture, is_blank
from perfect_play.drawing.theme import RED, SOFT, TEXT
from perfect_play.engine.words import counted, joined
from perfect_play.recording.working import Line
from perfect_play.recording.writes import Recording, Write
from perfect_play.runtime.values import clip, show

MOST_RUNS = 7  # of one line, or writes of one cell, in one picture
MOST_SOURCES = 4
MOST_SPARE = 130  # A larger table is drawn without the cells that nothing uses.


def _rounded(working: str) -> str:
    """With long fractions as the cells show them.

    >>> _rounded("max(0, 8.141794893727033, 2.5)")
    'max(0, 8.142, 2.5)'
    """
    return re.sub(r"\d+\.\d{5,}", lambda digits: cell_text(float(digits[0])), working)


def _paired(write: Write) -> bool:
    return 1 < len(write.groups) <= 26 and all(len(group) == 2 for group in write.groups)


def _is_interval(cell: Cell) -> bool:
    return list(map(type, cell)) == [int, int] and cell[0] <= cell[1]


def _as_verdict(value: bool) -> tuple[str, str]:
    return "win" if value else "loss", str(value)


def _gives_away(line: Line) -> bool:
    return line.returns and isinstance(line.site.shown, ast.Constant)


def source_of(line: Line, write: Write) -> Remark:
    """A line of the learner's, as they wrote it. If it is in another cell, it says whose it is."""
    above = re.findall(r"(?m)^def (\w+)", "\n".join(line.site.text[: line.number]))
    whose = f" of {above[-1]}" if above and line.site.text != write.lines[-1].site.text else ""
    return Remark(f"Line {line.number}{whose}:  {clip(line.source, 160)}", TEXT, colour=SOFT)


class Replay:
    """Step k shows write k, and the step after the last write shows how the function ended."""

    def __init__(
        self, recording: Recording, heading: str, args: Mapping[str, Any] | None = None
    ) -> None:
        self.recording, self.heading, self.args = recording, heading, args or {}
        self.last = len(recording)  # step

    @cached_property
    def grid(self) -> Grid:
        table = self.recording
        written = {cell for write in table for cell in table.same_cells(write.cell)}
        used = written.union(*(write.reads for write in table))
        texts = {cell_text(write.value) for write in table}
        texts |= {cell_text(value) for value in self.given.values() if not is_blank(value)}
        tags = any(map(_paired, table)) or bool(self._pairs_across_writes)
        cells = used | table.start.keys()
        along, sides = headings(table, cells, self.args)
        # The reads show most masks. One that is read in some other way is known by its name.
        named = [k for k, name in enumerate(table.indices) if "mask" in name.lower()]
        masks = table.masks or [
            k for k in named if all(len(c) > k and type(c[k]) is int and c[k] >= 0 for c in cells)
        ]
        if len(cells) <= MOST_SPARE:
            with suppress(ValueError):
                return Grid(cells, texts, table.indices, masks, along, tags, sides=sides)
        return Grid(used, texts, table.indices, masks, along, tags, sides=sides)

    @cached_property
    def _holds_verdicts(self) -> bool:
        """Does it hold True and False as a game does, where a move to a loss is a win?"""
        table = self.recording
        read_false = (w.value for w in table if any(w.found.get(c) is False for c in w.reads))
        return all(type(write.value) is bool for write in table) and set(read_false) == {True}

    @cached_property
    def _pairs_across_writes(self) -> bool:
        twos = [write.cell for write in self.recording if list(map(len, write.groups)) == [2]]
        return len(set(twos)) < len(twos)

    @cached_property
    def given(self) -> dict[Cell, Any]:
        """What each cell held at first; None if it is overwritten before that matters."""
        table = self.recording
        given: dict[Cell, Any] = {}
        for write in table:
            for cell in write.reads:
                given.setdefault(cell, table.start.get(cell))
            for cell in table.same_cells(write.cell):
                given.setdefault(cell, None)
        # In a table of intervals, the cells under the diagonal stand for nothing.
        intervals = not table.masks and all(_is_interval(write.cell) for write in table)
        untouched = {
            cell: value
            for cell, value in table.start.items()
            if not is_blank(value) and (not intervals or _is_interval(cell))
        }
        if any(write.early for write in table):  # Then what a cell holds beforehand is the point.
            return given | untouched
        return untouched | given

    def opening(self) -> int:
        """The step that says most: where it went wrong, or else the last write."""
        table = self.recording
        early = [k for k, write in enumerate(table) if write.early]
        if early or table.error:
            return early[0] if early else len(table)
        return len(table) - 1

    def notice(self) -> str:
        """What holds at every step."""
        table = self.recording
        early = next((write for write in table if write.early), None)
        notes = list(table.notes)
        if early:
            other = table.cell_name(early.early[0])
            notes.append(f"{early.name} reads {other}, which is only written later.")
        if table.error:
            notes.append("The function gives no result: the last step says why.")
        return " ".join(notes)

    def picture(self, scene: Snapshot) -> Picture:
        if self._holds_verdicts:
            return grid_picture(self.grid, scene, _as_verdict)
        return grid_picture(self.grid, scene)

    def table_at(self, step: int, title: str) -> Snapshot:
        """The table after so many writes, with no cell picked out."""
        table = self.recording
        values = {c: write.value for write in table[:step] for c in table.same_cells(write.cell)}
        return Snapshot(f"{self.heading}{title}", values, given=self.given, name=table.cell_name)

    def scene(self, step: int, asking: bool = False) -> Snapshot:
        table = self.recording
        if step >= len(table):
            count = f"{counted(len(table), 'write')} to {table.name}."
            ending = Remark(f"It returns {clip(show(table.result), 80)}.", 20, True)
            ending = Remark(table.error, colour=RED) if table.error else ending
            title = " stops early" if table.error else " is done"
            return replace(self.table_at(step, title), working=[Remark(count), ending])
        write = table[step]
        scene = self.table_at(step + 1, f": filling {write.name}")
        if asking:
            scene = replace(scene, values=self.table_at(step, "").values)
            scene.values.pop(write.cell, None)
        return replace(
            scene,
            current=write.cell,
            reads=write.reads,
            missing=write.early,
            pairs=write.groups if _paired(write) else (),
            was=cell_text(write.found[write.cell]) if write.cell in write.found else "",
            working=self.question(write) if asking else self.working(write),
        )

    def inspect(self, step: int, cell: Cell) -> Snapshot:
        """Everything that was read for one cell, up to this step."""
        table, name = self.recording, self.recording.cell_name(cell)
        scene = self.table_at(step + 1, f": what {name} read")
        own = [k for k, w in enumerate(table[: step + 1]) if cell in table.same_cells(w.cell)]
        if not own:
            held = f" It holds {cell_text(table.start[cell])}." if cell in table.start else ""
            return replace(scene, working=[Remark(f"Nothing is written to {name}.{held}")])
        if len(own) == 1:
            return replace(self.scene(own[0]), title=scene.title, values=scene.values)
        writes = [table[k] for k in own]
        paired = len(writes) <= 26 and all(list(map(len, w.groups)) == [2] for w in writes[1:])
        pairs = [w.groups[0] for w in writes if paired and self.grid.tags and w.groups]
        working = [Remark(f"It was written {len(writes)} times:")]
        if len(writes) > MOST_RUNS:
            working.append(Remark("…"))
        for write in writes[-MOST_RUNS:]:
            tag = pairs.index(write.groups[0]) if pairs and write.groups else None
            working.append(Remark(_rounded(write.working), 15, tag=tag))
        working.append(Remark(f"{name} is {cell_text(writes[-1].value)}.", 20, True))
        reads = [other for write in writes for other in write.reads]
        early = [other for write in writes for other in write.early]
        return replace(
            scene, current=cell, reads=reads, missing=early, pairs=pairs, working=working
        )

    def _sources(self, write: Write) -> list[list[Line]]:
        runs: dict[int, list[Line]] = {}
        for line in write.lines:
            runs.setdefault(line.site.owner, []).append(line)
        return list(runs.values())[-MOST_SOURCES:]

    def _found(self, write: Write, cells: Sequence[Cell]) -> str:
        name = self.recording.cell_name
        said = [f"{name(c)} is {cell_text(write.found[c])}" for c in cells if c in write.found]
        return joined(said, 8)

    def working(self, write: Write) -> list[Remark]:
        """The lines that led to a write, each as written and then with its numbers."""
        remarks, sources = [], self._sources(write)
        size = 17 if len(write.lines) < 6 else 15
        for runs in sources[:-1]:
            remarks.append(source_of(runs[0], write))
            tagged = _paired(write) and len(runs) == len(write.groups)
            if runs[0] is not write.lines[-1].helper:
                shown = enumerate(_rounded(line.filled()) for line in runs[:MOST_RUNS])
                remarks += [Remark(text, size, tag=k if tagged else None) for k, text in shown]
                if len(runs) > MOST_RUNS:
                    remarks.append(Remark(f"and {len(runs) - MOST_RUNS} more"))
        if write.lines and not write.lines[-1].helper:
            remarks.append(source_of(write.lines[-1], write))
        if write.working != f"{write.name} = {show(write.value)}":
            remarks.append(Remark(_rounded(write.working), size))
        was = write.found.get(write.cell)
        change = f"was {cell_text(was)}, and is now" if write.cell in write.found else "is"
        change = "is still" if write.cell in write.found and was == write.value else change
        remarks.append(Remark(f"{write.name} {change} {cell_text(write.value)}.", 20, True))
        if write.early:
            names = joined([self.recording.cell_name(cell) for cell in write.early], 4)
            verb = "is" if len(write.early) == 1 else "are"
            remarks.append(Remark(f"It read {names}, which {verb} only written later.", colour=RED))
        return remarks

    def question(self, write: Write) -> list[Remark]:
        """What is needed to work a write out, without the answer."""
        sources = [runs[0] for runs in self._sources(write)]
        remarks = [
            source_of(line, write) for line in sources if not (line.helper or _gives_away(line))
        ]
        if _paired(write):
            pairs = enumerate(write.groups[:MOST_RUNS])
            remarks += [Remark(f"{self._found(write, pair)}.", 15, tag=k) for k, pair in pairs]
        elif found := self._found(write, write.reads):
            remarks.append(Remark(f"{found}.", 15))
        others = [part for line in sources for part in line.inputs(self.recording.name)]
        if others:
            remarks.append(Remark(f"{joined(list(dict.fromkeys(others)), 6)}.", 15))
        return [*remarks, Remark(f"What goes in {write.name}?", 20, True)]

    def explain(self, write: Write) -> str:
        """What to say to a wrong answer."""
        lines = [line.filled() for line in write.lines[:-1] if line is not write.lines[-1].helper]
        return f"With the numbers put in: {_rounded('; '.join([*lines[-3:], write.working]))}."

    def confirm(self, write: Write) -> str:
        """What to add to a right one."""
        return f"It is {cell_text(write.value)}."

    def verdicts(self, write: Write) -> tuple[str, str] | None:
        """The words for True and False, if the answer is one of them."""
        return ("True", "False") if isinstance(write.value, bool) else None

    def cell_of(self, key: str) -> Cell:
        """The cell that was clicked."""
        return next(cell for cell in self.grid.place if repr(cell) == key)
