"""Lesson 08: the row game, by a table of intervals."""

from perfect_play import solvers
from perfect_play.course.authoring import exercise
from perfect_play.course.full_sizes import long_row
from perfect_play.course.judges import JUDGES
from perfect_play.problems.row.inputs import rows
from perfect_play.problems.row.mistakes import MARGIN, NO_NEGATION, SCORE
from perfect_play.problems.row.rules import OneOrTwo, RowGame
from perfect_play.tutor import evidence
from perfect_play.tutor.inputs import Args, Inputs, lists_up_to
from perfect_play.tutor.pages import Block
from perfect_play.tutor.question import Question


def longer_margins(row: list[int], shorter: list[int]) -> list[int]:
    length = len(row) - len(shorter) + 2
    margins = []
    for i in range(len(shorter) - 1):
        j = i + length - 1
        left = row[i] - shorter[i + 1]
        right = row[j] - shorter[i]
        margins.append(max(left, right))
    return margins


def _with_margins(*some_rows: list[int]) -> list[Args]:
    """Each row, with the margins of its intervals of each length but the whole."""
    return [
        (row, [solvers.row_margin(row[i : i + length]) for i in range(len(row) - length + 1)])
        for row in some_rows
        for length in range(1, len(row))
    ]


def _both_ends(row: list[int], shorter: list[int]) -> list[Block]:
    length = len(row) - len(shorter) + 2
    intervals = (row[i : i + length] for i in range(len(shorter) - 1))
    lines = (
        (numbers, f"{numbers[0]} − ({shorter[i + 1]})", f"{numbers[-1]} − ({shorter[i]})")
        for i, numbers in enumerate(intervals)
    )
    words = "Each margin is the larger of two subtractions:"
    return evidence.table(words, ("Interval", "Left end", "Right end"), lines)


LONGER_MARGINS = exercise(
    longer_margins,
    hints=(
        "Each gap is the margin of what the move leaves, which is somewhere in `shorter`.",
        "`shorter` is indexed by where an interval starts. Taking the left end moves the start "
        "along by one, and taking the right end does not move it.",
    ),
    explanation="The margins of one length are all that the next length needs. Start from the "
    "row itself, and repeat this until one margin is left: it is that of the whole game.",
    inputs=Inputs(
        "up to 4 numbers out of 2, 5, 9",
        lambda: _with_margins(*lists_up_to(4, (2, 5, 9))),
        _with_margins([1, 5, 2], [1, 5, 233, 7], [0, 999, 4, 4, 61, 0, 17]),
    ),
    evidence=_both_ends,
    if_slow=(),
)


def first_score(row: list[int]) -> int:
    n = len(row)
    score = [[0] * n for _ in range(n)]  # What the mover collects from row[i] to row[j].
    for i in reversed(range(n)):
        score[i][i] = row[i]
        interval_sum = row[i]
        for j in range(i + 1, n):
            interval_sum += row[j]
            score[i][j] = interval_sum - min(score[i + 1][j], score[i][j - 1])
    return score[0][n - 1]


FIRST_SCORE = exercise(
    first_score,
    hints=(
        "The gap is what the opponent collects. Which two cells could that be?",
        "After your move the opponent is the mover, on (i + 1, j) or on (i, j - 1). Leave them "
        "the smaller score, and take it from the interval's sum.",
    ),
    explanation="The two scores add up to the interval's sum, so making yours large and "
    "making theirs small are one and the same choice.",
    inputs=rows(),
    full_size=long_row(1500, "numbers", 0, 10**7),
    evidence=lambda row: evidence.scores(RowGame(row)),
    mistakes=SCORE,
)


def row_margin(row: list[int]) -> int:
    n = len(row)
    margin = [[0] * n for _ in range(n)]
    for i in range(n):
        margin[i][i] = row[i]
    for length in range(2, n + 1):
        for i in range(n - length + 1):
            j = i + length - 1
            margin[i][j] = max(row[i] - margin[i + 1][j], row[j] - margin[i][j - 1])
    return margin[0][n - 1]


ROW_MARGIN = exercise(
    row_margin,
    hints=(
        "Let `margin[i][j]` be the mover's margin on `row[i]` to `row[j]`. On the diagonal it "
        "is the one number.",
        "A cell is the larger of `row[i] - margin[i + 1][j]` and `row[j] - margin[i][j - 1]`.",
        "By length: for each length from 2 to n, let i run over the starts that fit, and set "
        "`j = i + length - 1`.",
    ),
    explanation="The cell below and the cell to the left are both one number shorter, so they "
    "are always ready. The whole row is the top right corner.",
    reference=solvers.row_margin,
    inputs=rows(),
    full_size=long_row(1000, "numbers", 0, 10**7, good=row_margin),
    judges=JUDGES["row_margin"],
    evidence=lambda row: evidence.scores(RowGame(row)),
    mistakes=MARGIN,
)


def take_one_or_two(row: list[int]) -> int:
    n = len(row)
    margin = {(i, i - 1): 0 for i in range(n + 1)}  # The empty intervals.
    for i in reversed(range(n)):
        for j in range(i, n):
            options = [row[i] - margin[i + 1, j], row[j] - margin[i, j - 1]]
            if i < j:
                options.append(row[i] + row[i + 1] - margin[i + 2, j])
                options.append(row[j] + row[j - 1] - margin[i, j - 2])
            margin[i, j] = max(options)
    return margin[0, n - 1]


TAKE_ONE_OR_TWO = exercise(
    take_one_or_two,
    hints=(
        "The state is still (i, j). There are now up to four moves from it.",
        "Taking two from the left is worth `row[i] + row[i + 1]` minus the margin on "
        "(i + 2, j). It needs two numbers to be there.",
        "Taking all that is left leaves an empty interval, whose margin is 0. Either test "
        "for that, or make the table one larger, so that the read finds a 0.",
    ),
    explanation="Only the transition grows. Every move still leads to a shorter interval, so "
    "the same order works, and cells for the empty intervals save a special case.",
    inputs=rows(),
    full_size=long_row(500, "numbers", 0, 10**7),
    evidence=lambda row: evidence.scores(OneOrTwo(row)),
    mistakes=(NO_NEGATION,),
)


QUESTIONS = {
    "recall_08_margin": Question(
        ask=(
            "You take a 4, and leave a row whose margin is 3. What margin does that move give you?"
        ),
        right="1",
        choices={
            "7": "The 3 belongs to whoever moves next, and that is your opponent.",
            "1": "You gain 4, and then your opponent gains 3 on you.",
            "−1": "That is the same result from your opponent's side.",
        },
    ),
    "recall_08_order": Question(
        ask="What makes an order of filling a table safe?",
        right="A cell comes after the cells that it reads",
        choices={
            "A cell comes after the cells that it reads": (
                "That is a topological order. A table may have several."
            ),
            "It counts down from the last cell": (
                "That suited Can I Win, but the table of the sets' sizes had to count up."
            ),
            "It raises no error": (
                "A cell that is read too early raises none. It hands over the value that it "
                "started with."
            ),
        },
    ),
    "half_open": Question(
        ask=(
            'Another editorial begins: "Let `dp[l][r]` be the best difference on the slice '
            '`nums[l:r]`." There are n numbers. Which cell holds the answer?'
        ),
        right="`dp[0][n]`",
        choices={
            "`dp[0][n - 1]`": (
                "A slice stops before its end, so that cell leaves out the last number."
            ),
            "`dp[n][n]`": "`nums[n:n]` is empty. That cell is a base case, and holds 0.",
            "`dp[0][n]`": (
                "The right end is not included, so their `dp[l][r]` is our `margin[l][r - 1]`."
            ),
        },
    ),
    "shortcut": Question(
        ask="Can one end be better for the mover, and the other worse for the opponent?",
        right="No, never",
        choices={
            "Yes, with enough numbers": (
                "Length does not matter. Add the two players' scores for the left end, and "
                "then for the right end. What do you notice?"
            ),
            "Yes, if some numbers are negative": (
                "Even then, each number goes to exactly one player, so one player's gain is "
                "the other's loss."
            ),
            "No, never": (
                "The two scores have the same sum at both ends, so more for the mover is less "
                "for the opponent."
            ),
        },
    ),
    "fill_order": Question(
        ask="Suppose that we fill the top row first, from left to right, and then the next, as "
        "we read a page. What happens at `margin[0][1]`?",
        right="It reads a cell that is not filled yet",
        choices={
            "It works": (
                "The cell to the left is ready, but the cell below belongs to a row "
                "that has not been started."
            ),
            "It reads a cell that is not filled yet": (
                "`margin[0][1]` needs `margin[1][1]`, in the next row."
            ),
            "Python raises an IndexError": (
                "The cell exists, and holds the 0 that it started with. You get a wrong "
                "answer and no warning."
            ),
        },
    ),
}
