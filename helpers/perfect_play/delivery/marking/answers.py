"""Find the answers to an exercise in a notebook, each with just the code that it needs.

So a picture is never drawn, and a cell that fails or never ends matters only to what uses it.
"""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from perfect_play.delivery.marking.handed_in import CHECK, Notebook, as_given
from perfect_play.delivery.marking.statements import (
    UNREADABLE,
    Statement,
    names_of,
    needed,
    read_cell,
    setters,
)
from perfect_play.tutor.exercise import Exercise

MOST = 8  # versions of one answer. The last ones count.


@dataclass(frozen=True)
class Answer:
    """Equal answers get equal marks, whoever handed them in."""

    exercise: str
    cells: tuple[str, ...]  # Lines that are not needed are blank, so the rest keep their numbers.
    attempt: str  # An expression for what is to be checked.
    names: frozenset[str]  # Every global name that these use.


class Script:
    """The code cells of one notebook, as one list of statements."""

    def __init__(self, notebook: Notebook) -> None:
        self.cells = notebook.code
        self.statements: list[Statement] = []
        self.cell_of: list[int] = []
        for number, cell in enumerate(self.cells):
            statements = read_cell(cell.source)[1]
            self.statements += statements
            self.cell_of += [number] * len(statements)

    def answers(self, exercise: Exercise) -> list[Answer]:
        """Every version of an answer, from the top. There are several if a cell was duplicated."""
        found = []
        for number, indices in groupby(range(len(self.statements)), self.cell_of.__getitem__):
            for attempt, place in self._attempts(exercise, number, list(indices)):
                found.append(self._cut(exercise, attempt, place))
        return list(dict.fromkeys(found))[-MOST:]

    def _attempts(
        self, exercise: Exercise, number: int, indices: list[int]
    ) -> Iterator[tuple[str, int]]:
        """What one cell offers for an exercise, and at which place in the script."""
        cell, end, names = self.cells[number], indices[-1] + 1, _names_for(exercise)
        if self.statements[indices[0]].node is None:
            checked = [name for name, _ in CHECK.findall(cell.source)]
            if exercise.name in checked or names & self.statements[indices[0]].binds:
                yield "", end
            return
        own = [index for index in indices if self._is_own(exercise, index)]
        nodes = [self.statements[index].node for index in own]
        classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
        functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
        offered = [function.name for function in functions if function.name in names]
        offered += [
            kind.name
            for kind in classes
            if any(getattr(member, "name", "") in names for member in kind.body)
        ]
        checks = [(at, given) for at in own if (given := _checked(self.statements[at], exercise))]
        for index, given in checks:
            here = any(given in self.statements[at].binds for at in indices)
            if given in names and not here:  # Something else may have been pasted over the stub.
                offered += [kind.name for kind in classes if kind.name == "Solution"]
                found = setters(self.statements, given, index)
                if not any(self._is_own(exercise, at) for at in found):
                    offered = offered or [function.name for function in functions[-1:]]
                    continue
            elif given in names:
                offered += [kind.name for kind in classes if kind.name == "Solution"]
            if given not in offered:
                yield given, index
        yield from ((name, end) for name in dict.fromkeys(offered))

    def _is_own(self, exercise: Exercise, index: int) -> bool:
        """Is this the student's work, and not one of the lesson's own demonstrations?"""
        node = self.statements[index].node
        if node is None or self.cells[self.cell_of[index]].is_exercise:
            return True
        return _shape(self.statements[index]) not in _taught(exercise.lesson)

    def _cut(self, exercise: Exercise, attempt: str, place: int) -> Answer:
        try:
            names = names_of(ast.parse(attempt))[1]
        except UNREADABLE:
            names = set()
        kept = sorted(needed(self.statements, names, place)) if attempt else [place - 1]
        cells = []
        for number, indices in groupby(kept, self.cell_of.__getitem__):
            wanted = {line for index in indices for line in self.statements[index].lines}
            lines = enumerate(read_cell(self.cells[number].source)[0].split("\n"), 1)
            cells.append("\n".join(text if at in wanted else "" for at, text in lines).rstrip())
        names = names.union(*(self.statements[index].uses for index in kept))
        return Answer(exercise.name, tuple(cells), attempt, frozenset(names))


def _checked(statement: Statement, exercise: Exercise) -> str:
    """The expression that a statement gives to `check` for this exercise, if it does."""
    if isinstance(statement.node, ast.Expr | ast.Assign | ast.Assert):
        for node in ast.walk(statement.node):
            match node:
                case ast.Call(func=ast.Name(id="check") | ast.Attribute(attr="check")):
                    match [*node.args, *(keyword.value for keyword in node.keywords)]:
                        case [ast.Constant(value=exercise.name), given, *_]:
                            return ast.unparse(given)
    return ""


def _names_for(exercise: Exercise) -> set[str]:
    """What an answer may be called: as the exercise, as on an online judge, or as its starter."""
    starters = re.findall(r"(?m)^def (\w+)", exercise.starter or "")
    return {exercise.name, *exercise.methods, *starters[-1:]}


@cache
def _shape(statement: Statement) -> str:
    return ast.dump(statement.node) if statement.node else ""


@cache
def _taught(lesson: str) -> frozenset[str]:
    # In a clone, the installed lesson may have cells of the learner's. Editors give those hex ids.
    cells = [cell for cell in as_given(lesson).code if not re.fullmatch(r"[\da-f]{8}.*", cell.id)]
    sources = (cell.source for cell in cells if not cell.is_exercise)
    return frozenset(_shape(each) for source in sources for each in read_cell(source)[1])
