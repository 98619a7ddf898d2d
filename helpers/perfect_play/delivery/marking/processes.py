"""Give each notebook a process of its own, one to a core, and end any that overstays.

The tutor stops what Python can see inside a check. This catches the rest: a cell that never ends, a
loop inside one call to C, a wait for something that never comes, and the death of the process. The
notebook then runs again without that step, so nothing else is lost.
"""

import contextlib
import json
import multiprocessing
import os
import re
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Generator, Iterable
from dataclasses import asdict, dataclass, replace
from multiprocessing.connection import Connection, wait
from typing import TYPE_CHECKING

import psutil
from IPython.core.inputtransformer2 import TransformerManager

from perfect_play.delivery import DeliveryError
from perfect_play.delivery.marking.credit import Examiner
from perfect_play.delivery.marking.marks import Homework, Mark, from_json, plain_mark

if TYPE_CHECKING:
    from perfect_play.delivery.marking.sandbox import Sandbox

# None of these is the time on the clock, so a busy machine gives the same marks.
PROCESSOR_SECONDS = {"statement": 20.0, "check": 60.0}
NOTEBOOK_SECONDS = 600.0
IDLE_SECONDS = 10.0
MEMORY = 2_000_000_000  # bytes
MOST_LOSSES = 12
LONGEST_MESSAGE = 5_000_000  # bytes
LOOK_EVERY = 0.25  # seconds

# Magics that run the code which follows them.
WRAPPER = re.compile(r"(?m)^%%(?:time|capture|prun)\b.*|(?:^|(?<== ))%time +")
PROGRAM = re.compile(r"\s*%%program +(\w+).*\n")
IN_THE_SANDBOX = """
import json, traceback
try:
    from perfect_play.delivery.marking.inside.clock import use_processor_time
    use_processor_time(processor_time)
    from perfect_play.delivery.marking.inside.from_the_top import mark_notebook
    mark_notebook({request!r}, tell)
except BaseException:
    tell(json.dumps(["failed", traceback.format_exc()]))
"""

if sys.platform == "win32":
    _CONTEXT = multiprocessing.get_context("spawn")
else:
    _CONTEXT = multiprocessing.get_context("forkserver")


@dataclass(frozen=True)
class Finished:
    homework: Homework
    marks: dict[str, Mark]  # By exercise.
    failed_cells: list[str]  # The line and the error of each.


@dataclass(frozen=True)
class _How:
    effort: float
    sandbox: "Sandbox | None"
    examiner: Examiner | None


def mark_all(
    notebooks: Iterable[Homework],
    effort: float,
    sandbox: "Sandbox | None",
    examiner: Examiner | None = None,
) -> Generator[Finished, None, None]:
    """Each notebook's marks, as it is finished. With an examiner they are for credit."""
    # New processes are copies of one that has loaded these, and finds no module in this folder.
    _CONTEXT.set_forkserver_preload([__name__, type(sandbox).__module__])
    os.environ["PYTHONSAFEPATH"] = "1"
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    waiting = list(notebooks)[::-1]
    jobs: list[_Job] = []
    try:
        while waiting or jobs:
            while waiting and len(jobs) < cores:
                jobs.append(_Job(waiting.pop(), _How(effort, sandbox, examiner)))
            wait([job.messages for job in jobs], LOOK_EVERY)
            for job in jobs[:]:
                if finished := job.attend():
                    jobs.remove(job)
                    job.end()
                    yield finished
    finally:
        for job in jobs:
            job.end()


class _Job:
    def __init__(self, homework: Homework, how: _How) -> None:
        self._homework, self._how = homework, how
        self._lost: list[tuple[str, str, str]] = []  # A step, a status and the reason.
        self._marks: dict[str, Mark] = {}
        self._start()

    def _start(self) -> None:
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.messages, outbox = _CONTEXT.Pipe(duplex=False)
        what = (self._homework, self._how, self._lost, self._scratch.name, outbox)
        self._process = _CONTEXT.Process(target=_work, args=what, daemon=True)
        self._process.start()
        outbox.close()
        self._step, self._allowed = "", PROCESSOR_SECONDS["check"]
        self._looked = time.monotonic()
        self._spent = self._spent_before_step = self._idle = 0.0

    def attend(self) -> Finished | None:
        """Take in the next message, hold the process to its limits, and give the final marks."""
        try:
            if self.messages.poll():
                if finished := self._take(self.messages.recv_bytes(LONGEST_MESSAGE)):
                    return finished
        except (EOFError, OSError, ValueError, RecursionError):
            return self._lose("crashed", "Python itself ended while it was running this code.")
        excess = self._excess()
        return self._lose("too slow", excess) if excess else None

    def _take(self, message: bytes) -> Finished | None:
        exercises = self._homework.exercises
        match json.loads(message):
            case ["statement" | "check" as kind, str(step)]:
                self._step, self._allowed = step or kind, PROCESSOR_SECONDS[kind]
                self._spent_before_step, self._idle = self._spent, 0.0
            case ["call", str(step), float(seconds)] if self._how.examiner:
                self._step, self._allowed = step, min(seconds, PROCESSOR_SECONDS["check"])
                self._spent_before_step = self._spent  # All the calls share one allowance of sleep.
            case ["mark", str(exercise), mark] if exercise in exercises:
                self._marks[exercise] = from_json(mark)
            case ["done", [*failed]] if len(self._marks) == len(exercises):
                return Finished(self._homework, self._marks, [*map(str, failed)])
            case ["failed", str(why)] if not self._step:  # No code of the student's has run yet.
                raise DeliveryError(f"Marking could not start:\n{why}")
            case _:
                raise ValueError("This is no message of ours.")
        return None

    def _lose(self, status: str, why: str) -> Finished | None:
        if not self._step:
            raise DeliveryError(f"Marking could not start. {why}")
        self._lost.append((self._step, status, why))
        if len(self._lost) < MOST_LOSSES and self._spent <= NOTEBOOK_SECONDS:
            self.end()
            self._start()
            return None
        note = f"The notebook had to be given up before this was checked. {why}"
        marks = {name: plain_mark(name, status, note) for name in self._homework.exercises}
        return Finished(self._homework, marks | self._marks, [])

    def _excess(self) -> str:
        if time.monotonic() - self._looked < LOOK_EVERY:
            return ""
        try:
            process = psutil.Process(self._process.pid)
            spent, memory = sum(process.cpu_times()[:2]), process.memory_info().rss
        except psutil.Error:  # It has just ended.
            return ""
        if self._step and spent == self._spent:
            self._idle += LOOK_EVERY
        self._looked, self._spent = time.monotonic(), spent
        if spent - self._spent_before_step > self._allowed:
            return f"It was stopped after {self._allowed:.2g} s of work."
        if spent > NOTEBOOK_SECONDS:
            return f"It was stopped after {NOTEBOOK_SECONDS:g} s of work in all."
        if self._idle > IDLE_SECONDS:
            return f"It was stopped after {IDLE_SECONDS:g} s of sleeping or waiting."
        if memory > MEMORY:
            return f"It was stopped when it held {MEMORY // 10**6:,} MB of memory."
        return ""

    def end(self) -> None:
        """End the process, and any that it started."""
        if self._process.is_alive():
            with contextlib.suppress(psutil.Error):
                for child in psutil.Process(self._process.pid).children(recursive=True):
                    child.kill()
            self._process.kill()
        self._process.join()
        self.messages.close()
        self._scratch.cleanup()


def _work(
    homework: Homework,
    how: _How,
    lost: list[tuple[str, str, str]],
    scratch: str,
    outbox: Connection,
) -> None:
    """The life of a worker process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The command ends its workers itself.
    _end_with_the_command()
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    os.chdir(scratch)

    def tell(message: str) -> None:
        outbox.send_bytes(message.encode())

    cells = tuple(replace(cell, source=as_python(cell.source)) for cell in homework.cells)
    plain = asdict(replace(homework, cells=cells))
    request = json.dumps({"homework": plain, "effort": how.effort, "lost": lost})
    try:
        if how.examiner:
            how.examiner.mark(homework, request, how.sandbox, tell)
        elif how.sandbox:
            how.sandbox.start(tell).run(IN_THE_SANDBOX.format(request=request))
        else:
            _unconfined(request, tell)
    except Exception as error:
        tell(json.dumps(["failed", str(error)[-2000:]]))


def _end_with_the_command() -> None:
    """Even if that is killed outright, and so cannot end its workers."""
    command = multiprocessing.parent_process()
    assert command is not None

    def watch() -> None:
        command.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
    if sys.platform == "linux":  # A loop inside C lets no thread run, so ask for a signal too.
        import fcntl

        fcntl.fcntl(command.sentinel, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(command.sentinel, fcntl.F_SETFL, os.O_ASYNC)


def _unconfined(request: str, tell: Callable[[str], None]) -> None:
    from perfect_play.delivery.marking.inside.from_the_top import mark_notebook

    mark_notebook(request, tell)


def as_python(cell: str) -> str:
    """A cell as IPython would run it, with its lines numbered as the editor has them.

    >>> print(as_python("\\n%time x = 1\\n!ls"), end="")
    <BLANKLINE>
    x = 1
    get_ipython().system('ls')
    """
    if program := PROGRAM.match(cell):
        source = "\n" + cell[program.end() :]
        return f"{program[1]} = __import__('perfect_play').program({source!r})"
    cell = WRAPPER.sub("", cell)
    blank = cell[: len(cell) - len(cell.lstrip())].count("\n")
    try:
        return "\n" * blank + str(TransformerManager().transform_cell(cell))
    except Exception:  # Python will say what is wrong with it.
        return cell
