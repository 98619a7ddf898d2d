"""What is pasted is what is checked."""

from types import SimpleNamespace

import pytest

from perfect_play.course.catalogue import all_exercises

STUB = "def nim(stones):\n    return todo()\n"
RIGHT = "def nim(stones):\n    return stones % 4 != 0\n"


def pasted(period, extra=""):
    return (
        "class Solution:\n    def canWinNim(self, n: int) -> bool:\n"
        f"        return n % {period} != 0\n{extra}"
    )


@pytest.mark.parametrize("earlier", ["", STUB, RIGHT])
@pytest.mark.parametrize("period, status", [(4, "passed"), (3, "wrong")])
@pytest.mark.parametrize(
    "extra",
    ["", "print(Solution().canWinNim(4))\n", "    def helper(self): pass\nSolution.helper\n"],
)
def test_a_class_pasted_over_a_stub_gets_its_own_verdict(cell, earlier, period, status, extra):
    cell(earlier)
    assert cell(pasted(period, extra) + 'check("nim")').status == status
    if earlier:
        assert cell(pasted(period, extra) + 'check("nim", nim)').status == status


@pytest.mark.parametrize("call", ['check("nim")', 'check("nim", nim)'])
def test_a_stub_that_is_left_beside_the_class_gives_way(cell, call):
    assert cell(STUB + pasted(3) + call).status == "wrong"
    assert cell(pasted(4) + STUB + call).status == "passed"


def test_of_two_finished_answers_the_later_is_checked_unless_one_is_named(cell):
    assert cell(RIGHT + pasted(3) + 'check("nim")').status == "wrong"
    assert cell(RIGHT + pasted(3) + 'check("nim", nim)').status == "passed"


def test_a_function_that_wraps_the_class_is_the_answer(cell):
    wrapper = "def nim(stones):\n    return not Solution().canWinNim(stones)\n"
    assert cell(wrapper + pasted(4) + 'check("nim")').status == "wrong"


def test_a_class_from_another_exercise_is_not_checked(cell):
    cell("class Solution:\n    def maxProfit(self, prices):\n        return 0")
    assert cell('check("nim")').status == "not started"


def test_a_check_in_a_cell_of_its_own_finds_the_answer_above(cell):
    cell(STUB)
    assert cell('check("nim")').status == "not started"
    cell(pasted(4))
    assert cell('check("nim")').status == "passed"


def test_a_renamed_function_does_not_get_the_old_ones_verdict(cell):
    cell(RIGHT)
    report = cell('def mine(stones):\n    return False\ncheck("nim")')
    assert report.status == "not started" and "`mine`" in repr(report)


def test_the_method_that_no_other_calls_is_the_answer(cell):
    source = (
        "class Solution:\n    def rest(self, n):\n        return n % 4\n"
        "    def firstWins(self, n):\n        return self.rest(n) > 0\n"
    )
    assert cell(source + 'check("nim")').status == "passed"


def test_what_a_judge_imports_is_there(cell):
    source = (
        "def nim(stones: List[int]):\n"
        "    return len(list(islice(groupby(range(stones % 4)), lcm(1, 3)))) > 0\n"
    )
    assert cell(source + 'check("nim")').status == "passed"


@pytest.mark.slow
@pytest.mark.parametrize("exercise", all_exercises().values(), ids=lambda e: e.name)
def test_every_worked_solution_is_found_in_its_cell(cell, exercise, monkeypatch):
    def examine(task, found, **options):
        return SimpleNamespace(status="not started", found=found)

    monkeypatch.setattr("perfect_play.course.exercises.examine", examine)
    found = cell(f'{exercise.solution}\ncheck("{exercise.name}")').found
    assert found.__name__ in (exercise.name, *exercise.methods)
