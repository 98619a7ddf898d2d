"""Whose code is this, which names does it use, and what is its text?"""

import ast
import linecache
import os
import re
import sys
import sysconfig
from collections.abc import Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from perfect_play.runtime.values import clip, has_text, show

PROGRAM = "<program "  # How the name of a whole program's file begins.
# The cell or file of the attempt that is being checked. A line from any other is a helper's.
own_file: ContextVar[str] = ContextVar("own_file", default="")

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda

# Where Python's modules are: under Homebrew behind a link, and in a browser in a zip file.
_FOLDERS = (
    os.path.dirname(ast.__file__),
    str(Path(__file__).parents[1]),
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
)
_LIBRARIES = tuple(os.path.realpath(folder) + os.sep for folder in _FOLDERS)


@cache
def is_learners(filename: str) -> bool:
    """Was this file written by the learner, rather than being part of Python or a package?"""
    if filename.startswith("<"):
        return not filename.startswith("<frozen ")
    path = os.path.realpath(filename)
    installed = {"site-packages", "dist-packages"}.intersection(path.split(os.sep))
    return not installed and not path.startswith(_LIBRARIES)


def is_learners_code(code: CodeType) -> bool:
    """The same for a function. Python itself writes the methods of a dataclass or named tuple."""
    is_made = code.co_qualname.startswith("__create_fn__") or code.co_varnames[:1] == ("_cls",)
    return is_learners(code.co_filename) and not is_made


def is_program(code: CodeType) -> bool:
    """Is this the top level of a whole program?"""
    return code.co_name == "<module>" and code.co_filename.startswith(PROGRAM)


def is_notebooks_class(kind: type) -> bool:
    """Was this class defined in a notebook, in pasted text or in a file of the learner's?"""
    file = getattr(sys.modules.get(kind.__module__), "__file__", None)
    if file is None:
        return kind.__module__ not in sys.stdlib_module_names
    return kind.__module__ == "__main__" or is_learners(file)


def nested(code: CodeType) -> Iterator[CodeType]:
    """This code, and that of every function defined inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)


def names_in(code: CodeType) -> list[str]:
    """The global names and attributes that a function and its inner functions mention."""
    return [name for inner in nested(code) for name in inner.co_names]


def register(text: str, filename: str) -> CodeType:
    """Compile some source, and keep it where tracebacks and `text_of` look for it."""
    linecache.cache[filename] = (len(text), None, text.splitlines(keepends=True), filename)
    return compile(text, filename, "exec", dont_inherit=True)


def text_of(filename: str) -> str:
    """The cell, file or pasted source of this name; empty if Python did not keep it."""
    return "".join(linecache.getlines(filename))


def blank_lines_above(filename: str) -> int:
    """IPython drops the blank lines at the top of a cell. The editor still counts them."""
    ipython = sys.modules.get("IPython")
    shell, text = ipython and ipython.get_ipython(), text_of(filename).strip()
    cells = shell.history_manager.input_hist_raw if shell and text else []
    cell = next((cell for cell in reversed(cells) if cell.strip() == text), "")
    return cell[: len(cell) - len(cell.lstrip())].count("\n")


def parsed(text: str, filename: str) -> ast.Module:
    """The tree of a cell or file. A whole program is read as the body of one function."""
    tree = ast.parse(text)
    if filename.startswith(PROGRAM) and tree.body:
        whole: Any = ast.parse("def f(): pass").body[0]
        whole.name, whole.body = "<module>", tree.body
        whole.end_lineno, whole.end_col_offset = (
            tree.body[-1].end_lineno,
            tree.body[-1].end_col_offset,
        )
        tree.body = [whole]
    return tree


@lru_cache(maxsize=64)
def _functions(text: str, filename: str) -> dict[tuple[int, str], Function]:
    try:
        nodes = [node for node in ast.walk(parsed(text, filename)) if isinstance(node, Function)]
    except SyntaxError:
        return {}
    return {(first_line(node), getattr(node, "name", "<lambda>")): node for node in nodes[::-1]}


def first_line(node: ast.stmt | ast.expr) -> int:
    """Where a statement begins, counting its decorators."""
    return min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))


def tree_of(code: CodeType) -> Function | None:
    """The syntax tree of a function, if its source is at hand. It is shared: do not change it."""
    functions = _functions(text_of(code.co_filename), code.co_filename)
    return functions.get((code.co_firstlineno, code.co_name))


def values_in(source: str, frame: FrameType) -> dict[str, str]:
    """The variables that some source mentions, each as it stands in this frame."""
    variables, found = frame.f_locals, {}
    for path in re.findall(r"(?<![\w.])[^\W\d]\w*(?:\.\w+)?", source.partition("#")[0]):
        name, _, attribute = path.partition(".")
        if name not in variables and name not in frame.f_globals:
            continue
        value: Any = variables[name] if name in variables else frame.f_globals[name]
        if name == "self" and attribute in getattr(value, "__dict__", ()):
            name, value = path, vars(value)[attribute]
        if has_text(value):
            found[name] = clip(show(value), 60)
    return found


@dataclass(frozen=True)
class Place:
    """A line of the learner's, with the values that its variables had."""

    filename: str
    line: int
    function: str
    source: str
    values: dict[str, str]
    home: str = field(default_factory=own_file.get)

    @classmethod
    def at(cls, frame: FrameType, line: int | None = None) -> "Place":
        code, line = frame.f_code, line or frame.f_lineno or 0
        source = linecache.getline(code.co_filename, line).strip()
        function = re.sub(r"\.<\w+>", "", code.co_qualname).rpartition(".")[2]
        return cls(code.co_filename, line, function, source, values_in(source, frame))

    @property
    def number(self) -> int:
        """The line's number as the editor shows it."""
        return self.line + blank_lines_above(self.filename)

    @property
    def name(self) -> str:
        """Such as "line 4", or in a helper "line 4 of the code that holds full_pool"."""
        if self.home in ("", self.filename):
            return f"line {self.number}"
        functions = _functions(text_of(self.filename), self.filename).values()
        around = [f for f in functions if first_line(f) <= self.line <= (f.end_lineno or 0)]
        helper = getattr(min(around, key=first_line, default=None), "name", "a helper")
        return f"line {self.number} of the code that holds {helper}"

    def __str__(self) -> str:
        return f"{self.name}: {clip(self.source, 120)}".rstrip(": ")

    def variables(self) -> str:
        """`i = 0, j = 3`"""
        return ", ".join(f"{name} = {value}" for name, value in self.values.items())
