"""Give each answer a new process, as many at once as there are cores, and end any that overstays.

The runner stops what Python can see. This catches the rest: a loop inside one call to C, a wait
for something that never comes, a table that outgrows the machine, and the death of the process.
"""

import contextlib
import multiprocessing
import os
import sys
import tempfile
import time
from collections.abc import Generator, Iterable
from multiprocessing.connection import wait

import psutil

from perfect_play.delivery.marking import worker
from perfect_play.delivery.marking.answers import Answer
from perfect_play.delivery.marking.handed_in import exercises_by_lesson
from perfect_play.delivery.marking.marks import Mark, plain_mark

# None of these is the time on the clock, so a busy machine gives the same marks.
PROCESSOR_SECONDS = 30.0
IDLE_SECONDS = 10.0
MEMORY = 2_000_000_000
LOOK_EVERY = 0.25  # seconds

if sys.platform == "win32":
    _CONTEXT = multiprocessing.get_context("spawn")
else:
    _CONTEXT = multiprocessing.get_context("forkserver")


def mark_all(
    answers: Iterable[Answer], effort: float
) -> Generator[tuple[Answer, Mark], None, None]:
    """Each answer with its mark, as it is finished."""
    # New processes are copies of one that has loaded these, and finds no module in this folder.
    lessons = [f"perfect_play.course.lesson_{lesson}" for lesson in exercises_by_lesson()]
    _CONTEXT.set_forkserver_preload([worker.__name__, *lessons])
    os.environ["PYTHONSAFEPATH"] = "1"
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    waiting = list(answers)[::-1]
    jobs: list[_Job] = []
    try:
        while waiting or jobs:
            while waiting and len(jobs) < cores:
                jobs.append(_Job(waiting.pop(), effort))
            wait([job.replies for job in jobs], LOOK_EVERY)
            for job in jobs[:]:
                if mark := job.result():
                    jobs.remove(job)
                    job.end()
                    yield job.answer, mark
    finally:
        for job in jobs:
            job.end()


class _Job:
    def __init__(self, answer: Answer, effort: float) -> None:
        self.answer = answer
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.replies, reply = _CONTEXT.Pipe(duplex=False)
        arguments = (answer, effort, self._scratch.name, reply)
        self._process = _CONTEXT.Process(target=worker.work, args=arguments, daemon=True)
        self._process.start()
        reply.close()
        self._looked, self._spent, self._idle = time.monotonic(), 0.0, 0.0

    def result(self) -> Mark | None:
        """The mark, once there is one."""
        alive = self._process.is_alive()
        if self.replies.poll():
            with contextlib.suppress(EOFError, OSError):
                mark: Mark = self.replies.recv()
                return mark
        elif alive:
            excess = self._excess()
            return plain_mark(self.answer.exercise, "too slow", excess) if excess else None
        words = "Python itself ended while it was running this answer."
        return plain_mark(self.answer.exercise, "crashed", words)

    def _excess(self) -> str:
        if time.monotonic() - self._looked < LOOK_EVERY:
            return ""
        try:
            process = psutil.Process(self._process.pid)
            spent, memory = sum(process.cpu_times()[:2]), process.memory_info().rss
        except psutil.Error:  # It has just ended.
            return ""
        self._idle += LOOK_EVERY * (spent == self._spent)
        self._looked, self._spent = time.monotonic(), spent
        if spent > PROCESSOR_SECONDS:
            return f"It was stopped after {PROCESSOR_SECONDS:g} s of work."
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
        self._process.close()
        self.replies.close()
        self._scratch.cleanup()
