"""Every exercise gives the right verdict on the code in `support/exercises/`."""

from functools import cache
from random import Random

import pytest

from perfect_play.course.catalogue import all_exercises
from perfect_play.runtime import runner
from perfect_play.tutor.checker import examine
from support.attempts.verdicts import check, is_too_slow
from support.exercises import lesson_03, lesson_07, lesson_13
from support.exercises.kinds import offered

EXERCISES, OFFERED = all_exercises(), offered()
BROWSER_DEPTH = 450


def every(kind):
    cases = [(name, one) for name, code in OFFERED.items() for one in getattr(code, kind)]
    return pytest.mark.parametrize(("name", "attempt"), cases)


def test_every_exercise_has_a_brute_force_and_a_wrong_attempt():
    # One that starts from wrong code has its wrong attempt, and another exercise's answers.
    assert set(OFFERED) == {name for name, exercise in EXERCISES.items() if not exercise.starter}
    for name, code in OFFERED.items():
        assert code.brute_force and (code.slips or code.wrong), name


@pytest.mark.parametrize("name", OFFERED)
def test_the_reference_agrees_with_the_brute_force(name):
    exercise = EXERCISES[name]
    drawn = exercise.inputs.seeded()
    short = [args for args in drawn if isinstance(args[0], list | tuple) and len(args[0]) <= 6]
    for args in (*exercise.inputs.small(), *short[:20]):
        assert exercise.reference(*args) == OFFERED[name].brute_force(*args), args


@pytest.mark.slow
@every("slips")
def test_a_slip_in_the_worked_solution_is_wrong(name, attempt):
    exercise, (piece, replacement) = EXERCISES[name], attempt
    assert piece in exercise.solution
    report = check(name, exercise.solution.replace(piece, replacement))
    assert report.status == "wrong"
    assert report.expected == exercise.reference(*report.example) != report.got


@pytest.mark.slow
@every("wrong")
def test_a_wrong_idea_gets_a_small_counterexample(name, attempt):
    report = check(name, attempt)
    assert report.status == "wrong" and len(repr(report.example)) < 200
    assert report.got != report.expected == OFFERED[name].brute_force(*report.example)


@pytest.mark.slow
@every("right")
def test_a_second_style_passes_with_room_to_spare_even_in_a_browser(name, attempt, monkeypatch):
    monkeypatch.setattr(runner, "DEPTH", BROWSER_DEPTH)
    exercise = EXERCISES[name]
    inputs = exercise.inputs
    for args in inputs.known():
        outcome = runner.run(attempt, args, steps=exercise.steps // 2)
        assert outcome.returned and outcome.value == exercise.reference(*args), args
    for args in (*inputs.small(), *inputs.seeded()[:60]):
        assert attempt(*args) == exercise.reference(*args), args


@pytest.mark.slow
@every("slow")
def test_the_wrong_growth_is_too_slow(name, attempt):
    assert is_too_slow(name, attempt)


SIZED = [name for name, exercise in EXERCISES.items() if exercise.full_size]


@pytest.mark.parametrize("name", SIZED)
def test_the_good_solution_is_right_on_the_lower_rungs(name):
    exercise = EXERCISES[name]
    full, namespace = exercise.full_size, {}
    exec(exercise.solution, namespace)
    for size in (full.least, full.least + 1, full.least + 3):
        args = full.make(Random(size), size)
        assert (full.good or exercise.reference)(*args) == namespace[name](*args), args


@pytest.mark.slow
@every("small_only")
def test_an_attempt_that_is_not_fit_for_full_size_still_passes(name, attempt):
    assert check(name, attempt).status == "passed"


# benchmarks/full_size.py tries every attempt. These are one of each way to fall short.
@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "attempt", "reason"),
    [
        ("can_i_win", lesson_03.memo_of_fixed_size, "IndexError"),
        ("can_i_win", lesson_03.no_early_exit, "Most time goes to line"),
        ("predict_the_winner", lesson_07.a_million_for_infinity, "should be"),
        ("front_margin", lesson_13.sums_the_rest, "sum(piles[i:])"),
    ],
)
def test_full_size_says_why_an_attempt_falls_short(name, attempt, reason):
    report = examine(EXERCISES[name], attempt, effort=0, full_size=True)
    assert (report.status, report.full_size) == ("passed", False)
    assert reason in " ".join(repr(report).split())


@pytest.mark.slow
@pytest.mark.parametrize("name", ["predict_the_winner", "front_margin", "best_trades", "visit_all"])
def test_a_worked_solution_is_fit_for_full_size(name):
    assert examine(EXERCISES[name], EXERCISES[name].solution, full_size=True).full_size is True


def recursive_digit_duel(number):
    @cache
    def wins(k):
        digits = [int(digit) for digit in str(k) if digit != "0"]
        return k > 0 and not (wins(k - max(digits)) and wins(k - min(digits)))

    return wins(number)


def recursive_keep_or_give(slices):
    def margin(i):
        return abs(slices[i] - margin(i + 1)) if i < len(slices) else 0

    return margin(0)


def recursive_front_margin(piles):
    @cache
    def margin(i):
        takes = range(1, min(3, len(piles) - i) + 1)
        return max((sum(piles[i : i + k]) - margin(i + k) for k in takes), default=0)

    return margin(0)


@pytest.mark.parametrize("name", ["front_margin", "digit_duel", "keep_or_give"])
def test_a_right_recursion_is_too_deep(name):
    report = check(name, globals()[f"recursive_{name}"])
    assert report.status == "crashed" and "RecursionError" in repr(report)
