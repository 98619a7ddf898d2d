"""`perfect-play assign FILE DIR`: the students' notebook."""

import ast
import inspect
import textwrap
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, writes

from perfect_play.course.own_exercises import OwnExercise
from perfect_play.course.practice import Practice, packed
from perfect_play.delivery import DeliveryError
from perfect_play.delivery.copying import place
from perfect_play.delivery.marking.setting.accepting import definition_of
from perfect_play.delivery.marking.setting.assignment import Assignment, read_assignment
from perfect_play.delivery.marking.setting.cases import cases_of
from perfect_play.delivery.marking.spreadsheets import in_points
from perfect_play.engine.words import counted
from perfect_play.runtime.values import show, show_call

HOW = (
    "Run the first code cell, which is folded away. Then write each function in place of its "
    "`todo()`, under the same name, and run its cell: `check` tries it on practice inputs, and "
    "says what is wrong. The marks come from other inputs too.\n\n"
    "You may use Python's standard library, but not NumPy. Save this notebook, and hand it in."
)
FIRST_CELL = '''# Run this cell first. It holds the practice cases.
from perfect_play import allow_pasted_code, check, hint, todo
from perfect_play.course.practice import load_practice

allow_pasted_code()
load_practice("""
{}
""")'''
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},  # By this the site finds its kernel, without asking.
}
KNOWN_TYPES = {"bool", "dict", "float", "frozenset", "int", "list", "set", "str", "tuple"}
LONGEST_EXAMPLE = 90  # characters


def assign(path: Path, folder: Path) -> str:
    """Write the notebook, and sum up."""
    assignment = read_assignment(path)
    exercises = list(assignment.exercises.values())
    drawn = [cases_of(assignment, exercise) for exercise in exercises]
    notebook = _notebook(assignment, [cases.practice for cases in drawn])
    name = f"{path.stem}.ipynb"
    if place(folder, [(name, writes(notebook).encode())]).kept:
        raise DeliveryError(f"{folder / name} holds changes that would be lost. Rename it first.")
    lines = [f"Wrote {folder / name}. Give students that file alone."]
    for exercise, cases in zip(exercises, drawn, strict=True):
        given = len(cases.practice.cases)
        held = len(cases.small) - given + len(cases.full)
        lines.append(
            f"  {exercise.name}: {in_points(exercise.points)}, {counted(given, 'practice case')}, "
            f"and {held} held back for marking."
        )
        if cases.practice.accept:
            lines.append("    Students can read this much of your file:")
            lines.append(textwrap.indent(cases.practice.accept.rstrip(), 6 * " "))
    return "\n".join(lines)


def _notebook(assignment: Assignment, practice: list[Practice]) -> NotebookNode:
    total = in_points(sum(exercise.points for exercise in assignment.exercises.values()))
    start = (f"# {assignment.path.stem}", inspect.cleandoc(assignment.introduction))
    text = packed(practice)
    lines = "\n".join(text[at : at + 4000] for at in range(0, len(text), 4000))
    cells = [
        new_markdown_cell("\n\n".join(filter(None, [*start, f"It is worth {total}. {HOW}"]))),
        new_code_cell(FIRST_CELL.format(lines), metadata={"jupyter": {"source_hidden": True}}),
    ]
    for number, each in enumerate(practice, 1):
        exercise = assignment.exercises[each.name]
        stub = f'{_signature(assignment, each)}\n    return todo()\n\n\ncheck("{each.name}")'
        cells.append(new_markdown_cell(_statement(number, exercise, each)))
        cells.append(new_code_cell(stub, metadata={"tags": ["exercise"]}))
    for number, cell in enumerate(cells):
        cell.id = f"homework-{number}"
    notebook: NotebookNode = new_notebook(cells=cells, metadata=METADATA)
    return notebook


def _statement(number: int, exercise: OwnExercise, practice: Practice) -> str:
    parts = [f"## {number}. `{exercise.name}` ({in_points(exercise.points)})"]
    parts.append(inspect.getdoc(exercise.worked) or "")
    gives = "may give" if exercise.accept else "gives"
    if examples := _examples(practice, gives):
        parts.append("**Examples.**\n\n```text\n" + "\n".join(examples) + "\n```")
    if size := exercise.full_size:
        share = in_points(exercise.points * exercise.full_size_share)
        parts.append(
            f"**Full size.** Being right and fast enough at size {size:,} counts for {share} "
            "of those. The rest is for being right on small inputs."
        )
    if exercise.hints:
        parts.append(f'For a hint, run `hint("{exercise.name}")` in a new cell.')
    return "\n\n".join(parts)


def _examples(practice: Practice, gives: str) -> list[str]:
    """Up to three short cases with different answers, which a reader can check by hand."""
    lines: dict[str, str] = {}
    early = practice.cases[: max(len(practice.cases) // 2, 6)]
    for args, answer in (*early[len(early) // 3 :: max(len(early) // 4, 1)], *practice.cases):
        line = f"{show_call(practice.name, args)} {gives} {show(answer)}"
        if len(line) <= LONGEST_EXAMPLE and "…" not in line and len(lines) < 3:
            lines.setdefault(show(answer), line)
    return sorted(lines.values(), key=len)


def _signature(assignment: Assignment, practice: Practice) -> str:
    """The parameters that an input fills. The others, such as a memo, are the solution's own."""
    exercise = assignment.exercises[practice.name]
    function, filled = definition_of(assignment, exercise), len(practice.cases[-1][0])
    shown = []
    for parameter in [*function.args.posonlyargs, *function.args.args][:filled]:
        shown.append(parameter.arg + _annotation(": ", parameter.annotation))
    if function.args.vararg:
        shown.append(f"*{function.args.vararg.arg}")
    return f"def {exercise.name}({', '.join(shown)}){_annotation(' -> ', function.returns)}:"


def _annotation(sign: str, node: ast.expr | None) -> str:
    """Nothing, if it needs a name that the notebook lacks."""
    if node and {name.id for name in ast.walk(node) if isinstance(name, ast.Name)} <= KNOWN_TYPES:
        return sign + ast.unparse(node)
    return ""
