"""Run a notebook from the top, and see what it offers as the answer to each exercise.

Each statement is a step, and is announced before it begins. If one hangs or ends Python, the
notebook is run again with that step among the `lost`.
"""

import inspect
import json
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from perfect_play.delivery.marking.inside import absent
from perfect_play.delivery.marking.inside.kernel import Kernel, Lost, Trouble
from perfect_play.delivery.marking.marks import Cell
from perfect_play.tutor.cells import NOT_GIVEN, meant


class Running(ABC):
    def __init__(
        self,
        request: dict[str, Any],
        names: dict[str, tuple[str, ...]],
        tell: Callable[[str], None],
    ) -> None:
        cells = enumerate(request["homework"]["cells"], 1)
        self.cells = {f"<cell {number}>": Cell(**cell) for number, cell in cells}
        self.names = names  # For each exercise, what its answer may be called.
        self.defined: dict[str, list[Any]] = {name: [] for name in names}  # What got such a name.
        self.lost, self._tell = request["lost"], tell
        self.kernel = Kernel()
        self.troubles: dict[str, Trouble] = {}
        self.file = self.statement = ""  # The cell and the step that are running.
        # In place of the course's own, which would write in a learner's journal.
        sys.modules["perfect_play.course.exercises"] = exercises = absent.Inert("exercises")
        vars(exercises)["check"] = self._check

    @abstractmethod
    def on_check(self, exercise: str, attempt: Any) -> Any:
        """A line of the student's checks an attempt. Give the report that the notebook gets."""

    def tell(self, *message: Any) -> None:
        self._tell(json.dumps(message))

    def losses(self, step: str) -> list[list[str]]:
        return [why for lost, *why in self.lost if lost == step]

    def run_all(self) -> None:
        for file, cell in self.cells.items():
            self.file, before = file, dict(self.kernel.names)
            if trouble := self.kernel.run(cell, file, self._begin):
                self.troubles[file] = trouble
            if not cell.is_given:
                self._note_definitions(cell, before)
        self.file = ""

    def _check(self, exercise: str, attempt: Any = NOT_GIVEN) -> Any:
        if exercise not in self.names or not self.file or self.cells[self.file].is_given:
            return absent.Inert("report")
        return self.on_check(exercise, meant(attempt, self.names[exercise], sys._getframe(1)))

    def _begin(self, line: int) -> None:
        self.statement = f"{self.file} line {line}"
        if losses := self.losses(self.statement):
            raise Lost(*losses[-1])
        self.tell("statement", self.statement)

    def _note_definitions(self, cell: Cell, before: dict[str, Any]) -> None:
        variables = self.kernel.names
        new = {name: value for name, value in variables.items() if before.get(name) is not value}
        for name, names in self.names.items():
            # An online judge's name may be shared, so a check line says which exercise is meant.
            known_as = names if name in cell.checks or not cell.checks else (name,)
            found = [new[each] for each in reversed(known_as) if callable(new.get(each))]
            for title, value in new.items():
                is_solution = title == "Solution" and name in cell.checks
                if inspect.isclass(value) and (is_solution or vars(value).keys() & known_as):
                    found.append(value)
            self.defined[name] += found[-1:]
