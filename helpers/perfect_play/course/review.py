"""A fresh notebook of exercises to do again, each blank and with all that it needs."""

import ast
import itertools
import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from html import escape
from pathlib import Path
from symtable import symtable
from typing import Any

from perfect_play.course.catalogue import find
from perfect_play.course.folders import cells_of, given_lesson, own_folder
from perfect_play.course.routes import LESSONS
from perfect_play.course.standing import REVIEW_MARK, Standing, due_on, standings

Cell = dict[str, Any]

MOST = 3
OPENING = """# Review, {day}

Write each answer afresh, without looking at your old one, which is still in its lesson. \
Under each statement, run the cell of given code first."""
SETUP = """import sys

sys.path.append("../helpers")  # where a plain clone keeps the helpers"""
TOOLS = ("allow_pasted_code", "check", "hint", "solution", "todo")


@dataclass(frozen=True, repr=False)
class Review:
    """A notebook that was made, and its exercises. With none due, `path` is None."""

    path: Path | None
    exercises: list[str]
    words: str

    def __repr__(self) -> str:
        return f"{self.words} {self.path.name}" if self.path else self.words

    def _repr_html_(self) -> str:
        link = ""
        if self.path:
            up = "" if self.path.parent == Path.cwd() else "../"
            link = f' <a href="{up}{self.path.name}">{self.path.name}</a>'
        return f"<p>{escape(self.words)}{link}</p>"


def review(name: str | None = None) -> Review:
    """Make a notebook with a few exercises that are due, or with this one, blank."""
    folder, today = own_folder(), date.today()
    if name is not None:
        names = [find(name).name]
        if not find(name).lesson:
            raise ValueError(f"{name!r} is homework. Only the course's exercises can be reviewed.")
    else:
        found = standings(folder)
        names = _mixed(due_on(today, found), found)[:MOST]
        if not names:
            days = [one.due for one in found.values() if one.due]
            later = f"The next review is on {min(days)}." if days else ""
            return Review(None, [], f"Nothing is due. {later}".strip())
    path = _write(folder or Path.cwd(), today, names)
    return Review(path, names, f"To do {', '.join(names)} again, open")


def _mixed(names: list[str], found: dict[str, Standing]) -> list[str]:
    """In the same order, except that no lesson has a second turn before each has had one."""
    seen: Counter[str] = Counter()
    turns = {}
    for name in names:
        turns[name] = seen[found[name].lesson]
        seen[found[name].lesson] += 1
    return sorted(names, key=turns.__getitem__)


def _write(folder: Path, day: date, names: list[str]) -> Path:
    """Under the first name that is free, unless the same notebook is there already, untouched."""
    for number in itertools.count(1):
        path = folder / f"review-{day}{f'-{number}' if number > 1 else ''}.ipynb"
        notebook = review_notebook(names, path.stem.removeprefix("review-"))
        if not path.exists():
            with path.open("x", encoding="utf-8") as file:
                json.dump(notebook, file, indent=1)
        sources = [
            [cell["source"] for cell in cells] for cells in (cells_of(path), notebook["cells"])
        ]
        if sources[0] == sources[1]:
            break
    return path


def review_notebook(names: list[str], label: str) -> dict[str, Any]:
    """The notebook for these exercises. The label tells its checks from any other's."""
    cells = [_cell("markdown", OPENING.format(day=label[:10]))]
    for number, name in enumerate(names, 1):
        cells += _exercise(name, number, label)
    first = json.loads(given_lesson(find(names[0]).lesson).read_bytes())
    return {
        "cells": [{**cell, "id": f"review-{index}"} for index, cell in enumerate(cells)],
        "metadata": {key: first["metadata"][key] for key in ("kernelspec", "language_info")},
        "nbformat": 4,
        "nbformat_minor": 5,
    }


def _exercise(name: str, number: int, label: str) -> Iterator[Cell]:
    lesson = find(name).lesson
    cells = cells_of(given_lesson(lesson))
    place = next(k for k, cell in enumerate(cells) if _exercise_in(cell) == name)
    statement, stub = _statement(cells[:place]), cells[place]["source"]
    if find(name).starter:
        statement += "\n\nThis code has a bug. Find it, and mend it."
    origin = f"[lesson {lesson[:2]}, {LESSONS[int(lesson[:2])].title}]({lesson}.ipynb)"
    yield _cell("markdown", f"## Exercise {number}\n\n{statement}\n\n*This is from {origin}.*")
    # A statement may offer a function of the lesson's, which the blank answer does not call yet.
    offered = re.findall(r"[A-Za-z_]\w*", " ".join(re.findall(r"`([^`]+)`", statement)))
    tree = ast.parse(stub)
    wanted = {*(set(offered) - set(re.findall(r"\w+", stub))), *_used(tree)} - set(_bound(tree))
    yield _cell("code", _given_code(cells[:place], wanted))
    yield _cell("code", f"{REVIEW_MARK}{label}\n{stub}", tags=["exercise"])


def _exercise_in(cell: Cell) -> str | None:
    checks = re.search(r"""\bcheck\(\s*["'](\w+)""", cell["source"])
    return checks[1] if checks and "exercise" in cell["metadata"].get("tags", ()) else None


def _statement(above: list[Cell]) -> str:
    """The prose over an exercise, from its number or its heading on, but without the number."""
    parts = []
    for cell in itertools.takewhile(lambda cell: cell["cell_type"] == "markdown", reversed(above)):
        *before, text = re.split(r"(?m)^(?=\*\*\d+\. |#+ )", cell["source"])
        parts.append(text)
        if before:
            break
    text = re.sub(r"\A#+ (.*)", r"**\1**", "\n\n".join(reversed(parts)))
    return re.sub(r"\A\*\*\d+\. ", "**", text)


def _given_code(cells: list[Cell], wanted: set[str]) -> str:
    """The imports and definitions in these cells that give the names wanted, in their order."""
    statements = []
    for cell in cells:
        if cell["cell_type"] == "code" and not cell["source"].lstrip().startswith("%"):
            earlier = _exercise_in(cell)
            source = find(earlier).solution if earlier else cell["source"]
            statements += [(node, source.splitlines()) for node in ast.parse(source).body]
    imports, definitions, tools = [], [], set(TOOLS)
    for node, lines in reversed(statements):
        if names := wanted.intersection(_bound(node)):
            wanted = (wanted - names) | (set(_used(node)) - names)
            if isinstance(node, ast.ImportFrom) and node.module == "perfect_play":
                tools |= names
            elif isinstance(node, ast.Import | ast.ImportFrom):
                imports.append(ast.unparse(node))
            else:
                first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
                definitions.append("\n".join(lines[first - 1 : node.end_lineno]))
    imports = [*sorted(imports), f"from perfect_play import {', '.join(sorted(tools))}"]
    top = "\n".join([SETUP, *imports, "", "allow_pasted_code()"])
    return "\n\n\n".join([top, *reversed(definitions)])


def _bound(node: ast.AST) -> Iterator[str]:
    """The names that a cell, or one statement at its top level, defines."""
    match node:
        case ast.Module(body=body):
            for statement in body:
                yield from _bound(statement)
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            yield name
        case ast.Import(names=names) | ast.ImportFrom(names=names):
            yield from (alias.asname or alias.name for alias in names)
        case ast.Assign(targets=[target]) | ast.AnnAssign(target=target):
            if isinstance(target, ast.Name | ast.Tuple):
                yield from (part.id for part in ast.walk(target) if isinstance(part, ast.Name))


def _used(node: ast.AST) -> Iterator[str]:
    """The global names that some code reads."""
    scopes = [symtable(ast.unparse(node), "cell", "exec")]
    for scope in scopes:
        scopes += scope.get_children()
        read = (symbol for symbol in scope.get_symbols() if symbol.is_referenced())
        yield from (symbol.get_name() for symbol in read if symbol.is_global())


def _cell(kind: str, source: str, **metadata: Any) -> Cell:
    unrun: Cell = {"execution_count": None, "outputs": []} if kind == "code" else {}
    return {"cell_type": kind, "metadata": metadata, "source": source, **unrun}
