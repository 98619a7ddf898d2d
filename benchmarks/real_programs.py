"""Real people's wrong programs, read from a folder, and the rule that chooses among them.

Nothing here uses the tutor, so the choice cannot depend on what the tutor says.
"""

import io
import math
import multiprocessing
import os
import resource
import signal
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout, suppress
from copy import deepcopy
from dataclasses import dataclass
from difflib import SequenceMatcher
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from typing import Any, NoReturn

from real_tasks import ATCODER, REFACTORY, TOLERANCES, Make

MEMORY = 4 * 10**9
SIZES = (*(8 * list(range(1, 9))), *range(9, 21), 25, 30)  # Of the inputs that vet a program.
MOST_FOR_A_TASK = 5
MOST_FOR_AN_EXERCISE = {"tuning": 7, "untuned": 10}


@dataclass(frozen=True)
class Submission:
    """A wrong program. Its id is a task and a submission, such as `abc267_d-34567890`."""

    folder: Path  # That holds both sets.
    id: str

    @property
    def task(self) -> str:
        return self.id.partition("-")[0]

    @property
    def half(self) -> str:
        """Odd-numbered contests and exercises are for tuning."""
        number = self.task[3:6] if self.task in ATCODER else self.task[-1]
        return "tuning" if int(number) % 2 else "untuned"

    @property
    def make(self) -> Make:
        return ATCODER.get(self.task) or REFACTORY[self.task][1]

    @property
    def wrong(self) -> str:
        if self.task in ATCODER:
            return self._read("faultyVersion.py")
        source = self._read(f"wrong/wrong_{self.task[-1]}_{self.id.partition('-')[2]}.py")
        with suppress(FileNotFoundError):  # What the students were given. Last, to move no line.
            source += "\n" + self._read("global.py")
        return source

    @property
    def right(self) -> str:
        """The author's mended version, or the exercise's reference."""
        return self._read("correctVersion.py" if self.task in ATCODER else "reference/reference.py")

    @property
    def lines(self) -> list[int]:
        """The line that ConDefects calls faulty, or else those that the mend changes."""
        if self.task not in ATCODER:
            return []
        if line := int(self._read("faultLocation.txt").split()[0]):
            return [line]
        edits = SequenceMatcher(None, self.wrong.splitlines(), self.right.splitlines())
        spans = ((a, b) for kind, a, b, *_ in edits.get_opcodes() if kind != "equal")
        return [line + 1 for a, b in spans for line in range(a, max(b, a + 1))]

    def function(self, source: str) -> Callable[..., Any]:
        """The function that an exercise of Refactory asks for."""
        namespace: dict[str, Any] = {}
        exec(source, namespace)
        return namespace[REFACTORY[self.task][0]]  # type: ignore[no-any-return]

    def _read(self, name: str) -> str:
        home = _home(self.folder, self.task)
        path = home / self.id.partition("-")[2] if self.task in ATCODER else home
        return (path / name).read_text(encoding="utf-8")


def _home(folder: Path, task: str) -> Path:
    if task in ATCODER:
        return folder / "ConDefects" / "Code" / task / "Python"
    return folder / "refactory" / "data" / task / "code"


def in_a_child(work: Callable[[], Any], seconds: float) -> Any:
    """What the work returns, under a cap on memory; None if it dies or takes longer."""

    def serve(pipe: Connection, scratch: str) -> None:
        hard = resource.getrlimit(resource.RLIMIT_AS)[1]
        resource.setrlimit(resource.RLIMIT_AS, (min(MEMORY, hard) if hard > 0 else MEMORY, hard))
        os.chdir(scratch)
        pipe.send(work())

    ours, theirs = multiprocessing.Pipe(duplex=False)
    with tempfile.TemporaryDirectory() as scratch, ours:
        child = multiprocessing.get_context("fork").Process(target=serve, args=(theirs, scratch))
        child.start()
        theirs.close()
        try:
            return ours.recv() if ours.poll(seconds) else None
        except EOFError:
            return None
        finally:
            child.kill()
            child.join()


def _printed(source: str, text: str) -> list[str]:
    Path("input").write_text(text)
    stdin = os.open("input", os.O_RDONLY)
    os.dup2(stdin, 0)
    if stdin:
        os.close(stdin)
    sys.stdin = open(0, closefd=False)  # noqa: SIM115

    def reopen(file: Any, *args: Any, **options: Any) -> Any:
        return open("input" if file == 0 else file, *args, **options)

    with redirect_stdout(io.StringIO()) as out, suppress(SystemExit):
        exec(source, {"__name__": "__main__", "open": reopen})
    return out.getvalue().split()


def _answers(submission: Submission, source: str) -> list[Any] | None:
    """The answer to each vetting input, or the error. None if all take over 2 s of processor."""

    def give_up(*_: object) -> NoReturn:
        os._exit(0)

    def answer(case: Any) -> Any:
        try:
            if submission.task in ATCODER:
                return _printed(source, case)
            with redirect_stdout(io.StringIO()):
                return [repr(submission.function(source)(*deepcopy(case)))]
        except Exception as error:
            return type(error).__name__

    def work() -> list[Any]:
        sys.stderr = io.StringIO()
        signal.signal(signal.SIGPROF, give_up)
        signal.setitimer(signal.ITIMER_PROF, 2)
        random = Random(1)
        return [answer(submission.make(random, size)) for size in SIZES]

    return in_a_child(work, 60)  # type: ignore[no-any-return]


def _agree(task: str, ours: list[Any], theirs: list[Any]) -> bool:
    def close(a: Any, b: Any) -> bool:
        with suppress(ValueError, TypeError):
            (x,), (y,), tolerance = a, b, TOLERANCES[task]
            return math.isclose(float(x), float(y), rel_tol=tolerance, abs_tol=tolerance)
        return False

    pairs = zip(ours, theirs, strict=True)
    return all(a == b or (task in TOLERANCES and close(a, b)) for a, b in pairs)


def fates(folder: Path, task: str) -> Iterator[tuple[Submission, str]]:
    """Each submission that is looked at, in order of id, with "kept" or why it is dropped."""
    home = _home(folder, task)
    if task in ATCODER:
        every = [Submission(folder, f"{task}-{path.name}") for path in sorted(home.iterdir())]
        most = MOST_FOR_A_TASK
    else:  # Neighbours are often one student's attempts, so take every tenth.
        paths = sorted((home / "wrong").iterdir())[::10]
        every = [Submission(folder, f"{task}-{path.stem[-3:]}") for path in paths]
        most = MOST_FOR_AN_EXERCISE[every[0].half]
    rights = {s.right: _answers(s, s.right) for s in {s.right: s for s in every}.values()}
    sound = [run for run in rights.values() if run and all(type(a) is list for a in run)]
    tally = Counter[str]()
    for submission in every:
        right = rights[submission.right]
        if right not in sound or right is None:
            fate = "its mended version is slow, lacks a library or crashes"
        elif task in ATCODER and sum(_agree(task, right, run) for run in sound) < max(
            2, len(sound) / 2
        ):
            fate = "other authors do not confirm its mended version"
        elif (wrong := _answers(submission, submission.wrong)) and _agree(task, right, wrong):
            fate = "no made input shows its fault"
        else:
            fate = "kept"
        yield submission, fate
        tally[fate] += 1
        if tally["kept"] == most:
            return
