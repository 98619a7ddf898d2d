"""Run a notebook's cells as a kernel would, and carry on after one that fails."""

import __future__

import ast
import linecache
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass, replace
from types import ModuleType

import perfect_play
from perfect_play.delivery.marking.inside import absent
from perfect_play.delivery.marking.marks import Cell
from perfect_play.runtime.guard import error_text
from perfect_play.runtime.judge_names import judge_names
from perfect_play.runtime.stand_ins import quiet
from perfect_play.runtime.values import clip

RECURSION_LIMIT = 3_000
RECORDERS = ("count_calls", "record_calls", "record_table")


class Lost(Exception):
    """An earlier run ended at this step. Its arguments are a status and the reason."""


@dataclass(frozen=True)
class Trouble:
    """Why a cell did not run to its end."""

    status: str
    shown: str  # The line and its error.
    rest: str  # The code that failed, and all that follows it in the cell.
    library: str = ""  # The one that it missed.


class Kernel:
    def __init__(self) -> None:
        sys.modules["__main__"] = main = ModuleType("__main__")
        sys.setrecursionlimit(RECURSION_LIMIT)
        self.names = vars(main)
        self.names["get_ipython"] = absent.Inert("shell")  # Magics and shell commands do nothing.
        self.skipped: list[Trouble] = []  # In the cell that is running.
        self._flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        absent.show_nothing()
        if sys.platform == "wasi":
            absent.put_off_missing_imports(self.names)
        vars(perfect_play)["allow_pasted_code"] = self._allow_pasted_code

    def _allow_pasted_code(self) -> None:
        self.names.update(judge_names() | self.names)

    def run(self, cell: Cell, filename: str, begin: Callable[[int], None]) -> Trouble | None:
        """Run one cell. `begin` is told each statement's line, and may raise Lost.

        A statement that needs a missing library would have run in Jupyter, so the cell goes on.
        """
        source = cell.source
        lines, line = source.splitlines(keepends=True), 1
        linecache.cache[filename] = (len(source), None, lines, filename)
        skipped = self.skipped = []
        try:
            begin(0)
            for statement in ast.parse(source, filename).body:
                if cell.is_given and _shows_a_recording(statement):
                    continue
                line = statement.lineno
                absent.used.clear()
                begin(line)
                try:
                    with quiet():
                        self._run_statement(statement, filename)
                except Exception as error:
                    if not absent.used:
                        raise
                    code = "".join(lines[line - 1 : statement.end_lineno])
                    shown = _shown(error, filename, line)
                    skipped.append(Trouble("crashed", shown, code, absent.used.pop()))
        except NotImplementedError:  # A `todo()`.
            return Trouble("not started", _line(filename, line), "".join(lines[line - 1 :]))
        except Lost as lost:
            status, why = lost.args
            return Trouble(status, f"{_line(filename, line)}\n{why}", "".join(lines[line - 1 :]))
        except BaseException as error:
            shown = _shown(error, filename, line)
            skipped.append(Trouble("crashed", shown, "".join(lines[line - 1 :])))
        if not skipped:
            return None
        return replace(skipped[0], rest="".join(each.rest for each in skipped))

    def _run_statement(self, statement: ast.stmt, filename: str) -> None:
        code = compile(ast.Module([statement], []), filename, "exec", self._flags, True)
        self._flags |= code.co_flags & __future__.annotations.compiler_flag
        if awaiting := eval(code, self.names):
            for _ in awaiting.__await__():
                pass


def _shows_a_recording(statement: ast.stmt) -> bool:
    """As `print(len(record_calls(...)))`. Like a picture, it is slow and sets nothing."""
    names = (node.id for node in ast.walk(statement) if isinstance(node, ast.Name))
    return isinstance(statement, ast.Expr) and any(name in RECORDERS for name in names)


def _shown(error: BaseException, filename: str, line: int) -> str:
    return f"{_line(filename, _line_of(error, filename) or line)}\n{error_text(error)}"


def _line_of(error: BaseException, filename: str) -> int | None:
    if isinstance(error, SyntaxError) and error.filename == filename:
        return error.lineno
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == filename]
    return lines[-1] if lines else None


def _line(filename: str, number: int) -> str:
    return f"line {number}: {clip(linecache.getline(filename, number).strip(), 120)}"
