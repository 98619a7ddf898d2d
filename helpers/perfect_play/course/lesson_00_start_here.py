"""Lesson 00: one small exercise, to show how checking works."""

from perfect_play.course.authoring import exercise
from perfect_play.tutor.evidence import joined
from perfect_play.tutor.inputs import counts
from perfect_play.tutor.pages import Block, Words


def pool_sum(n: int) -> int:
    return sum(range(1, n + 1))


def _addition(n: int) -> list[Block]:
    if n == 0:
        return [Words("There are no numbers to add, so the sum is 0.")]
    return [Words(f"The numbers to add are: {joined(range(1, n + 1))}.")]


POOL_SUM = exercise(
    pool_sum,
    hints=(
        "`range(1, 4)` gives 1, 2 and 3: it stops just before its second argument.",
        "`sum` adds up a range. Hand the result back with `return`, not with `print`.",
    ),
    explanation="A range stops before its end, so it has to run to `n + 1`. The formula "
    "`n * (n + 1) // 2` gives the same without a loop.",
    inputs=counts(0, 20, 100),
    evidence=_addition,
    if_slow=(),
)
