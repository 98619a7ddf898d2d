"""The step between the last hint and the solution: its lines, to be put in order."""

import ast
from collections.abc import Iterator
from random import Random

from perfect_play.tutor.exercise import Exercise
from perfect_play.tutor.pages import Block, Code, Words

FEWEST_LINES = 3  # With fewer, there is nothing to work out.


def shuffled(exercise: Exercise) -> tuple[Block, ...]:
    """Each function's lines below its first, the same way every time. A mend has no such step."""
    body = [] if exercise.starter else ast.parse(exercise.solution).body
    functions = [node for node in body if isinstance(node, ast.FunctionDef)]
    if sum(len(list(_lines(function))) - 1 for function in functions) < FEWEST_LINES:
        return ()
    random, parts = Random(exercise.name), []
    for node in body:
        first, *rest = _lines(node) if node in functions else [ast.unparse(node)]
        mixed = random.sample(rest, len(rest))
        mixed = mixed[::-1] if mixed == rest else mixed
        parts.append("\n".join([first, *(f"    {line}" for line in mixed)]))
    words = (
        "Below each function's first line, these lines are shuffled, and have lost their "
        "indentation. Copy them into your cell, put them in order, indent them, and check again."
    )
    return Words(words), Code("\n\n".join(parts))


def _lines(function: ast.stmt) -> Iterator[str]:
    """Its head, and then each statement or head of a block on a line, without any docstring."""
    lines = [line.strip() for line in ast.unparse(_without_docstrings(function)).split("\n")]
    head: list[str] = []
    for line in filter(None, lines):
        head.append(line)
        if not line.startswith("@"):  # A decorator stays with its `def`.
            yield ("\n" if lines[: len(head)] == head else "\n    ").join(head)
            head = []


def _without_docstrings(tree: ast.stmt) -> ast.stmt:
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and ast.get_docstring(node):
            del node.body[0]
    return tree
