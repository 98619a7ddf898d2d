"""Lesson 09: colouring, fusing, and the choice of a first move."""

from dataclasses import replace
from random import Random

from perfect_play.course.authoring import exercise
from perfect_play.course.full_sizes import long_row
from perfect_play.problems.row.inputs import rows
from perfect_play.problems.row.mistakes import TIED_ENDS
from perfect_play.problems.row.rules import RowGame
from perfect_play.tutor import evidence
from perfect_play.tutor.inputs import Args
from perfect_play.tutor.pages import Block, Words
from perfect_play.tutor.question import Question


def colour_margin(row: list[int]) -> int:
    return abs(sum(row[0::2]) - sum(row[1::2]))


def _colours(row: list[int]) -> list[Block]:
    colours = (("even", row[0::2]), ("odd", row[1::2]))
    lines = ((name, evidence.joined(numbers), sum(numbers)) for name, numbers in colours)
    words = "The first player may choose either colour:"
    return evidence.table(words, ("Indices", "Numbers", "Sum"), lines)


COLOUR_MARGIN = exercise(
    colour_margin,
    hints=(
        "One player gets `even` and the other gets `odd`. Who chooses which?",
        "The first player takes the better colour, so the difference is never negative.",
    ),
    explanation="The first player can take all of either colour, and chooses the larger. "
    "That is a margin they can be sure of; best play may gain more.",
    inputs=rows().where(lambda row: len(row) % 2 == 0),
    evidence=_colours,
    if_slow=(),
)


def fuse_peaks(row: list[int]) -> list[int]:
    stack: list[int] = []
    for number in row:
        stack.append(number)
        while len(stack) >= 3 and stack[-3] <= stack[-2] >= stack[-1]:
            x, y, z = stack[-3:]
            stack[-3:] = [x - y + z]
    return stack


def _fusings(row: list[int]) -> list[Block]:
    steps = []
    while peaks := [i for i in range(len(row) - 2) if row[i] <= row[i + 1] >= row[i + 2]]:
        i = peaks[0]
        x, y, z = row[i : i + 3]
        row = [*row[:i], x - y + z, *row[i + 3 :]]
        steps.append((f"{x}, {y}, {z}", x - y + z, evidence.joined(row)))
    return evidence.table("Leftmost peak first:", ("Peak", "Becomes", "Row"), steps) or [
        Words("No three neighbours have x <= y >= z, so the row stays as it is.")
    ]


def _late_peaks(random: Random, length: int) -> Args:
    """The first half only falls, so a scan that starts again after each fusing is slow."""
    row = random.choices(range(10**7), k=length)
    return (sorted(row[: length // 2], reverse=True) + row[length // 2 :],)


FUSE_PEAKS = exercise(
    fuse_peaks,
    hints=(
        "Fusing can make a new peak just to the left, so one pass that never looks back is "
        "not enough.",
        "Move the numbers onto a new list one at a time. After each, fuse the last three for "
        "as long as they form a peak.",
    ),
    explanation="The stack never holds a peak, so the leftmost one can only be at its top. "
    "Each number is pushed once and each fusing shortens the row, so the time is linear.",
    inputs=rows(),
    full_size=replace(long_row(100_000, "numbers", 0, 10**7), make=_late_peaks),
    evidence=_fusings,
    if_slow=(),
)


def winning_ends(row: list[int]) -> int:
    n = len(row)
    margin = [[0] * n for _ in range(n)]
    for i in reversed(range(n)):
        margin[i][i] = row[i]
        for j in range(i + 1, n):
            margin[i][j] = max(row[i] - margin[i + 1][j], row[j] - margin[i][j - 1])
    ends = [row[0] - margin[1][n - 1], row[n - 1] - margin[0][n - 2]]
    return sum(end >= 0 for end in ends)


ROWS = rows()
CLOSE_CALL = [3, 5, 10, 11, 5, 2, 11, 5, 3, 6, 11, 7, 1, 9, 1]  # Cells far along the row decide it.

WINNING_ENDS = exercise(
    winning_ends,
    hints=(
        "The margin is the better of two values, one for each end. Look at both of them.",
        "The left end wins if `row[0]` minus the opponent's margin on the rest is 0 or more.",
    ),
    explanation="These are the two values that `max` would choose between. A move can win "
    "without being the best, and with two equal ends there are still two moves.",
    inputs=replace(ROWS, traps=[*ROWS.traps, (CLOSE_CALL,)]).where(lambda row: len(row) >= 2),
    full_size=long_row(500, "numbers", 0, 10**7),
    evidence=lambda row: evidence.scores(RowGame(row)),
    mistakes=(TIED_ENDS,),
)


QUESTIONS = {
    "recall_one_list": Question(
        ask="Lesson 08 kept its table of margins in one list. About how many steps does that take, "
        "on a row of n numbers?",
        right="n²/2, as before",
        choices={
            "n²/2, as before": (
                "It saves memory, but it still works out the margin of every interval."
            ),
            "n": "There are n cells in the list, but most are written many times.",
            "2ⁿ": "That was the recursion with no memo.",
        },
    ),
    "recall_greedy_row": Question(
        ask="In the row 1, 5, 233, 7, which end should the first player take?",
        right="The 1",
        choices={
            "The 7, which is larger": "That uncovers the 233 for your opponent.",
            "The 1": "Whichever end your opponent then takes, it uncovers the 233 for you.",
            "It makes no difference": "One of them wins by 222, and the other loses.",
        },
    ),
    "stone_losses": Question(
        ask="How many of those rows does the first player lose?",
        right="None",
        choices={
            "About half": (
                "The game looks even, but the first player has a choice that the second never gets."
            ),
            "A few, such as 1, 5, 2": (
                "That row does lose, but it has three piles. Try to build one like it with four."
            ),
            "None": "Not one. A result so clean usually has a short reason.",
        },
    ),
    "return_true": Question(
        ask="An automatic test checks only who wins, on Stone Game rows. Which of these passes it?",
        right="Both of those, and `return True`",
        choices={
            "Only the margin table": (
                "It passes, but so does any method that always says that the first player wins."
            ),
            "Only the table and the colouring": (
                "They pass. But what is the expected answer for every single row?"
            ),
            "Both of those, and `return True`": (
                "Every expected answer is True, so such a test cannot tell a solver from a "
                "constant."
            ),
        },
    ),
}
