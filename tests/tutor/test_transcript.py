"""All that the tutor says to some hundreds of attempts, held to `transcript.txt`.

After a change that is meant to alter its words, run this and read the file's diff:

    python course.py test tests/tutor/test_transcript.py --renew-transcript
"""

import json
import random
import re
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from perfect_play.course.catalogue import find
from perfect_play.tutor.checker import examine
from perfect_play.tutor.pages import Fold
from support.attempts.verdicts import check
from support.attempts.wrong import NAMED, NAMELESS

FILE = Path(__file__).with_name("transcript.txt")
BENCHMARKS = Path(__file__).parents[2] / "benchmarks"
SLIPS = json.loads((BENCHMARKS / "attempts_tuned.json").read_bytes())["attempts"]
IDEAS = json.loads((BENCHMARKS / "ideas_tuned.json").read_bytes())["attempts"]
COSTLY = {23, 34, 36, 37, 38, 59, 75, 83, 86, 89, 90, 91, 136, 140, 147}  # Each takes seconds.


def words(report):
    """With the folds open, but for what is the exercise's own and the same for every attempt."""
    blocks = replace(report, hints=(), solution=(), evidence=()).blocks
    opened = (replace(b, secret=False) if isinstance(b, Fold) else b for b in blocks)
    return "\n".join([f"[{report.mistake}, line {report.line}]", *(b.text() for b in opened)])


@pytest.fixture(autouse=True)
def same_dice():
    random.seed(0)


@pytest.fixture(scope="module")
def said(request):
    """Holds a report to what is stored under a title, or else stores it."""
    _, *parts = re.split(r"(?m)^=== (.*)\n", FILE.read_text(encoding="utf-8"))
    stored = dict(zip(parts[::2], parts[1::2], strict=True))
    renews = request.config.getoption("renew_transcript")

    def hold(title, report):
        if renews:
            stored[title] = words(report) + "\n\n"
        elif sys.version_info[:2] == (3, 11):  # Each Python words its errors in its own way.
            assert words(report) + "\n\n" == stored[title]

    yield hold
    if renews:
        text = "".join(f"=== {title}\n{stored[title]}" for title in sorted(stored))
        FILE.write_text(text, encoding="utf-8", newline="\n")


@pytest.mark.parametrize(
    ("mistake", "index"), [(name, i) for name in NAMED for i in range(len(NAMED[name]))]
)
def test_a_mistake_is_named(mistake, index, said):
    report = check(*NAMED[mistake][index])
    said(f"{mistake} {index}", report)
    assert report.mistake == mistake, report
    assert (".ipynb#" in report._repr_html_()) == (report.section is not None)


@pytest.mark.parametrize("index", range(len(NAMELESS)))
def test_other_faults_get_a_counterexample_alone(index, said):
    report = check(*NAMELESS[index])
    said(f"nameless {index:02}", report)
    assert report.status in ("wrong", "crashed") and report.mistake is None, report


@pytest.mark.slow
@pytest.mark.parametrize("index", [0, 2, 3, 6, 8, 9, 13, 14, 22, 25, 30, 32, 37])
def test_a_slip_gets_its_line_and_a_change_that_passes(index, said):
    attempt = SLIPS[index]
    report = examine(find(attempt["exercise"]), attempt["source"])
    said(f"slip {index:03}", report)
    assert report.line == attempt["line"], report
    assert check(attempt["exercise"], report.repair).status == "passed"


@pytest.mark.slow
@pytest.mark.parametrize("index", sorted(set(range(len(IDEAS))) - COSTLY))
def test_a_wrong_idea_does_not_pass(index, said):
    report = check(IDEAS[index]["exercise"], IDEAS[index]["source"])
    said(f"idea {index:03}: {' '.join(IDEAS[index]['idea'].split())}", report)
    assert report.status != "passed"
