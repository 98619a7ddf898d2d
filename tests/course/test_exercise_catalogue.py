"""Every exercise: its stub, its solution, a wrong attempt, its hints and its evidence."""

import ast
import re
from collections import Counter

import pytest

from perfect_play.course.catalogue import all_exercises
from perfect_play.course.exercises import hint, solution
from perfect_play.runtime.source import register
from perfect_play.runtime.stubs import todo
from perfect_play.tutor.diagnosis import TABLE
from perfect_play.tutor.pages import Page, Section
from perfect_play.tutor.shuffling import shuffled
from support.attempts.verdicts import check, is_too_slow
from support.attempts.wrong import slip
from support.course import lessons

EXERCISES = all_exercises()

every_exercise = pytest.mark.parametrize("name", EXERCISES)
BUGS = [name for name in EXERCISES if name.startswith("bug_")]


def defined(source, name):
    namespace = {"todo": todo}
    exec(register("from functools import cache\n" + source, "<a cell>"), namespace)
    return namespace[name]


@pytest.mark.slow
@every_exercise
def test_the_solution_stands_alone_and_passes(name):
    namespace = {}
    exec(EXERCISES[name].solution, namespace)
    exercise = EXERCISES[name]
    args = exercise.inputs.small()[-1]
    function = namespace[name.replace("bug", "suspect")]
    assert function(*args) == exercise.reference(*args)  # With no names lent to it.
    assert check(name, function).status == "passed"


@pytest.mark.parametrize(
    "body", ["return todo()", "raise NotImplementedError", "pass", "...", '"""To do."""']
)
def test_a_stub_is_not_started(body):
    """Each lesson's own stubs are checked with the lesson."""
    report = check("can_i_win", defined(f"def can_i_win(*args):\n    {body}", "can_i_win"))
    assert (report.status, report.example, report.mistake) == ("not started", None, None)


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", [name for name, e in EXERCISES.items() if "@cache" in e.solution and name not in BUGS]
)
def test_leaving_out_the_cache_is_too_slow(name):
    assert is_too_slow(name, slip(EXERCISES[name].solution, "@cache", ""))


@every_exercise
def test_there_is_short_evidence_for_inputs_of_every_size(name):
    exercise = EXERCISES[name]
    inputs = exercise.inputs
    for args in (*inputs.small()[:12], inputs.small()[-1], *inputs.known(), *inputs.seeded()[:3]):
        text = repr(Page(tuple(exercise.evidence(*args)), ""))
        assert len(text.splitlines()) <= 18
        assert text or args == ([],)


@every_exercise
def test_hints_come_one_at_a_time_and_start_again(name):
    hints = EXERCISES[name].hints
    assert 2 <= len(hints) <= 4
    steps = len(hints) + bool(shuffled(EXERCISES[name]))
    shown = [repr(hint(name)) for _ in range(steps + 1)]
    assert len(set(shown)) == steps and shown[0] == shown[-1]
    assert sum("solution(" in text for text in set(shown)) == 1
    assert f"def {name.replace('bug', 'suspect')}(" in repr(solution(name))


def test_each_lesson_after_the_first_has_three_exercises():
    counts = Counter(int(exercise.lesson[:2]) for exercise in EXERCISES.values())
    assert all(counts[lesson] >= 3 for lesson in lessons.NUMBERS[1:])


@pytest.mark.parametrize(
    ("number", "mistake", "example"),
    [
        (1, "no-negation", (2, 3)),
        (2, "strict-reach", (2, 2)),
        (3, "remaining-key", (4, 9)),
        (4, "mixed-bits", (2, 3)),
        (5, "unknown-as-loss", (3, 5)),
        (6, "shared-cache", (2, 3)),
        (7, "no-zero-guard", (1, 0)),
        (8, "no-pool-guard", (1, 2)),
    ],
)
def test_each_suspect_has_its_bug(number, mistake, example):
    name, suspect = f"bug_{number}", f"suspect_{number}"
    starter = EXERCISES[name].starter
    assert len(starter.splitlines()) <= 20 and max(map(len, starter.splitlines())) <= 88
    report = check("can_i_win", defined(starter, suspect))
    assert (report.status, report.mistake, report.example) == ("wrong", mistake, example)

    annotated = re.sub(r"(def suspect.*\n)", r'\1    """Mine."""\n    # Hmm.\n\n', starter)
    for untouched in (starter, annotated, ast.unparse(ast.parse(starter))):
        assert check(name, defined(untouched, suspect)).status == "not started"
    changed = re.sub(r"(def suspect.*\n)", r"\1    print(n)\n", starter)
    assert check(name, defined(changed, suspect)).mistake == mistake


def test_a_gap_that_the_smallest_inputs_never_reach():
    def nim(stones):
        return todo() if stones > 9 else False

    def swallows(stones):
        try:
            return todo()
        except Exception:
            return False

    def never_reaches(stones):
        return todo() if stones < 0 else stones % 4 != 0

    assert check("nim", nim).status == check("nim", swallows).status == "not started"
    assert check("nim", never_reaches).status == "passed"


def test_every_section_to_reread_is_a_heading_in_its_lesson():
    sections = {row.section for row in TABLE if row.section}
    for exercise in EXERCISES.values():
        sections |= {mistake.section for mistake in exercise.mistakes}
        sections |= {block for block in exercise.if_slow if isinstance(block, Section)}
    names = [path.stem for path in lessons.PATHS]
    for section in sections:
        cells = lessons.notebook(names.index(section.lesson)).cells
        text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
        assert re.search(f"^#+ {section.heading}$", text, re.MULTILINE), section


def test_an_unknown_name_gets_the_nearest_ones():
    for call in (hint, solution, lambda name: check(name, len)):
        with pytest.raises(ValueError, match="nearest names: 'can_i_win'"):
            call("canIWin")
    with pytest.raises(TypeError, match="comes first"):
        check(len, "nim")
