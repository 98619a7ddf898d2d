"""What the tutor says of real people's wrong programs. It needs Linux or macOS.

    python benchmarks/real.py FOLDER [--half tuning|untuned] [--only ID] [--out DIR]
    python benchmarks/real.py FOLDER --choose

FOLDER is outside the project, and holds clones of github.com/appmlk/ConDefects, as `ConDefects`,
and of github.com/githubhuyang/refactory, as `refactory` with its data.zip unpacked. The programs
run with your rights, each in a process of its own with a cap on memory and time.

`--out` gets a page for each program, from which a reader labels the report in real_labels.json:
useful (true, and it leads to the fault), useless (true, but it does not), silent (no more than the
failing input) or false (it says something untrue). `--choose` renews that file's ids.
"""

import argparse
import json
import sys
import time
from collections import Counter
from difflib import unified_diff
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from real_programs import Submission, fates, in_a_child
from real_tasks import ATCODER, REFACTORY, TOLERANCES
from verdicts import timed

from perfect_play import compare, program

LABELS = Path(__file__).with_name("real_labels.json")
SECONDS = 120


class Said(NamedTuple):
    status: str
    text: str
    mistake: str | None = None
    line: int | None = None
    seconds: float = SECONDS  # Of processor time.
    verdict_seconds: float = SECONDS


def tutor(submission: Submission) -> Said:
    start = time.process_time()
    pair: tuple[Any, Any]
    try:
        if submission.task in ATCODER:
            pair = program(submission.wrong), program(submission.right)
        else:
            pair = submission.wrong, submission.function(submission.right)
        report, verdict, whole = timed(
            partial(
                compare,
                pair[0],
                pair[1],
                submission.make,
                tolerance=TOLERANCES.get(submission.task),
            )
        )
    except Exception as error:
        return Said("no report", repr(error), seconds=time.process_time() - start)
    return Said(report.status, str(report), report.mistake, report.line, whole, verdict)


def page(submission: Submission, said: Said) -> str:
    wrong, right = submission.wrong.splitlines(), submission.right.splitlines()
    parts = {"The program": "\n".join(f"{k:4} {line}" for k, line in enumerate(wrong, 1))}
    if submission.task in ATCODER:
        parts["Its author's mend"] = "\n".join(
            unified_diff(wrong, right, "wrong", "mended", lineterm="")
        )
    else:
        parts["The exercise's reference"] = submission.right
    parts["The tutor's report"] = said.text
    return "".join(f"## {title}\n\n{text}\n\n" for title, text in parts.items())


def print_counts(title: str, counts: Counter[Any]) -> None:
    shares = (f"{name} {n} ({n / counts.total():.0%})" for name, n in counts.most_common())
    print(f"{title}: {', '.join(shares)}")


def choose(folder: Path, labels: dict[str, str | None], only: str) -> None:
    kept = [Submission(folder, name) for name in labels if not name.startswith(only)]
    tally = Counter[str]()
    for task in (task for task in (*ATCODER, *REFACTORY) if task.startswith(only)):
        for submission, fate in fates(folder, task):
            print(f"{submission.id}: {fate}", flush=True)
            tally[fate] += 1
            kept += [submission] if fate == "kept" else []
    print_counts("Looked at", tally)
    print_counts("Kept", Counter(submission.half for submission in kept))
    LABELS.write_text(
        json.dumps({s.id: labels.get(s.id) for s in kept}, indent=1, sort_keys=True) + "\n"
    )


def measure(chosen: list[Submission], out: Path | None) -> None:
    print("| id | status | mistake | line | faulty line | seconds |\n|---|---|---|---:|---:|---:|")
    heard, lines = [], Counter[str]()
    for submission in chosen:
        said = in_a_child(partial(tutor, submission), SECONDS)
        heard.append(said := said or Said("no report", "The check died, or ran out of time."))
        faulty = submission.lines
        cells = (submission.id, said.status, said.mistake, said.line, ", ".join(map(str, faulty)))
        print("|", *(f"{cell or '-'} |" for cell in cells), f"{said.seconds:.1f} |", flush=True)
        if faulty:
            lines[
                "the faulty one" if said.line in faulty else "another" if said.line else "none"
            ] += 1
        if out:
            out.mkdir(parents=True, exist_ok=True)
            (out / f"{submission.id}.txt").write_text(page(submission, said), encoding="utf-8")
    print_counts("\nStatus", Counter(said.status for said in heard))
    print_counts("Line, in ConDefects", lines)
    for what, field in (("verdict", "verdict_seconds"), ("report", "seconds")):
        seconds = [getattr(said, field) for said in heard]
        print(f"Seconds to the {what}: median {median(seconds):.1f}, slowest {max(seconds):.1f}")


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--half", choices=("tuning", "untuned"), default="tuning")
    parser.add_argument(
        "--only", default="", metavar="ID", help="or the start of one, such as a task"
    )
    parser.add_argument("--out", type=Path, metavar="DIR")
    parser.add_argument("--choose", action="store_true")
    request = parser.parse_args()
    folder = request.folder.resolve()
    for part in ("ConDefects/Code", "refactory/data"):
        if not (folder / part).is_dir():
            parser.error(f"{folder} holds no {part}")
    if request.out and request.out.resolve().is_relative_to(LABELS.resolve().parents[1]):
        parser.error("the pages hold other people's code, so --out must be outside the project")
    labels = json.loads(LABELS.read_text())
    if request.choose:
        choose(folder, labels, request.only)
        return 0
    every = (Submission(folder, name) for name in labels if name.startswith(request.only))
    if not (chosen := [submission for submission in every if submission.half == request.half]):
        parser.error(f"no id in the {request.half} half starts with {request.only}")
    measure(chosen, request.out)
    print_counts("Stored labels", Counter(labels[s.id] or "unlabelled" for s in chosen))
    return 0


if __name__ == "__main__":
    sys.exit(main())
