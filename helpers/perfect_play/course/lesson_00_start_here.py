"""Lesson 00: one small exercise, to show how checking works."""

from perfect_play.course.authoring import exercise
from perfect_play.tutor.evidence import joined
from perfect_play.tutor.inputs import counts
from perfect_play.tutor.pages import Block, Words
from perfect_play.tutor.question import Question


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
    inputs=counts(0, 100),
    evidence=_addition,
    if_slow=(),
)


QUESTIONS = {
    "opening": Question(
        ask="The numbers are 1 to 10 and the total is 11. You open with 4. What will the computer "
        "pick?",
        right="7",
        choices={
            "1": "That would leave 6 to go, and you would pick 6 and win.",
            "6": "That makes 10, one short, and any number that you have left would win.",
            "7": (
                "4 + 7 is 11, so it wins at once. Of the picks that win at once, it takes the "
                "smallest."
            ),
        },
    ),
    "twelve": Question(
        ask="Now the total is 12. Which opening wins?",
        right="1",
        choices={
            "1": (
                "That leaves 11 to go, so the computer is in the trap that you were in: it "
                "cannot finish, and then you can."
            ),
            "2": "That leaves 10 to go, and the computer picks the 10.",
            "10": (
                "That leaves 2 to go, and the computer picks the 2. The biggest step is not "
                "always the best."
            ),
        },
    ),
}
