"""Run one answer and mark it. This is given a process of its own, which it may wreck."""

import __future__

import ast
import os
import signal
from dataclasses import replace
from multiprocessing.connection import Connection
from types import CodeType, SimpleNamespace
from typing import Any

import perfect_play
from perfect_play.course.catalogue import find
from perfect_play.delivery.marking.answers import Answer
from perfect_play.delivery.marking.borrowing import Borrowing, borrowing
from perfect_play.delivery.marking.marks import BORROWED, FLAGGED, Mark, plain_mark
from perfect_play.delivery.marking.statements import UNREADABLE
from perfect_play.runtime.guard import error_text
from perfect_play.runtime.runner import Outcome, run
from perfect_play.runtime.source import register
from perfect_play.runtime.stand_ins import like_a_judge
from perfect_play.runtime.values import clip
from perfect_play.tutor.attempts import Attempt, define
from perfect_play.tutor.checker import mark
from perfect_play.tutor.exercise import Exercise
from perfect_play.tutor.pages import Code, Words

TABLE_STEPS = 10_000_000  # for one statement outside any function, which may fill a large table


def work(answer: Answer, effort: float, scratch: str, reply: Connection) -> None:
    """The life of a worker process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The command ends its workers itself.
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    os.chdir(scratch)
    os.environ["MPLBACKEND"] = "agg"
    reply.send(mark_answer(answer, effort))


def mark_answer(answer: Answer, effort: float) -> Mark:
    """Run the answer's cells, and then the same check as in the notebook."""
    exercise = find(answer.exercise)
    with like_a_judge():
        names = _namespace(answer)
        troubles = _run_cells(answer, names)
        outcome = run(_evaluated, (answer.attempt, names))
    if not outcome.returned:
        failed = (*troubles, outcome)[0]
        status = "too slow" if failed.stopped else "crashed"
        return plain_mark(exercise.name, status, "The code could not be run.", _trouble(failed))
    try:
        borrowed = _borrowed(exercise, answer, outcome.value)
        if borrowed.only:
            words = f"It only calls the course's own {_listed(borrowed)}."
            return replace(plain_mark(exercise.name, FLAGGED, words), mistake=BORROWED)
        report = mark(exercise, outcome.value, effort=effort)
    except TypeError as error:  # It is no function.
        return plain_mark(exercise.name, "crashed", clip(str(error), 300))
    html = report._repr_html_()
    if borrowed.solvers:
        html += Words(f"Part of its work is done by the course's {_listed(borrowed)}.").html()
    if troubles and report.status not in ("passed", "not started"):
        html += Words("Some other code in the notebook, which it may need, did not run:").html()
        html += _trouble(troubles[0]).html()
    return Mark(report.status, html, report.mistake or "", report.section)


def _evaluated(attempt: str, names: dict[str, Any]) -> Any:
    register(attempt, "<check>")
    return eval(compile(attempt, "<check>", "eval"), names)


def _namespace(answer: Answer) -> dict[str, Any]:
    """What a lesson's first cell would have provided, in case that cell has gone."""
    public = answer.names.intersection(dir(perfect_play))
    names = {name: getattr(perfect_play, name) for name in public}
    shell = SimpleNamespace(**dict.fromkeys(("run_line_magic", "system"), lambda *_: None))
    return {**names, "__name__": "__main__", "get_ipython": lambda: shell}


def _run_cells(answer: Answer, names: dict[str, Any]) -> list[Outcome]:
    """Run each statement, whatever becomes of the others. Gives the outcomes of those that fail."""
    failures, waiting = [], []
    for number, text in enumerate(answer.cells, 1):
        filename = f"<cell {number}>"
        try:
            register(text, filename)
            waiting += [_compiled(node, filename, answer) for node in ast.parse(text).body]
        except UNREADABLE as error:
            failures.append(Outcome(error=error))
    while True:
        outcomes = [(code, run(exec, (code, names), steps=TABLE_STEPS)) for code in waiting]
        # Cells may be out of order, so a statement that lacks a name gets another turn.
        early = [code for code, outcome in outcomes if isinstance(outcome.error, NameError)]
        is_last = len(early) == len(waiting)
        failures += [o for code, o in outcomes if not o.returned and (is_last or code not in early)]
        if is_last:
            return failures
        waiting = early


def _compiled(node: ast.stmt, filename: str, answer: Answer) -> CodeType:
    if isinstance(node, ast.ImportFrom):
        used = [name for name in node.names if (name.asname or name.name) in answer.names]
        node.names = used or node.names
    # An annotation may name a type from a cell that has gone.
    flags = __future__.annotations.compiler_flag
    code: CodeType = compile(ast.Module([node], []), filename, "exec", flags, dont_inherit=True)
    return code


def _trouble(outcome: Outcome) -> Code:
    error, place = outcome.error, str(outcome.place or "")
    if isinstance(error, SyntaxError) and error.text:
        place = f"line {error.lineno}: {clip(error.text, 120)}"
    return Code(f"{place}\n{error_text(error) if error else 'This never finished.'}".strip())


def _borrowed(exercise: Exercise, answer: Answer, attempt: Any) -> Borrowing:
    if isinstance(attempt, str):
        if attempt is exercise.solution:
            return Borrowing(("solution",), only=True)
        attempt = run(define, (attempt, (exercise.name, *exercise.methods))).value or str
    imports = "perfect_play" in "".join((*answer.cells, answer.attempt))
    if not imports and answer.names.isdisjoint(dir(perfect_play)):
        return Borrowing()
    given = Attempt(attempt, (exercise.name, *exercise.methods))
    try:
        with like_a_judge():
            return borrowing(exercise, given)
    finally:
        given.memory.restore()


def _listed(borrowed: Borrowing) -> str:
    return " and ".join(f"`{name}`" for name in borrowed.solvers)
