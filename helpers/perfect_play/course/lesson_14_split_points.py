"""Lesson 14: intervals whose ends match, and intervals that split in two."""

from functools import cache

from perfect_play.problems.assorted import reasons
from perfect_play.problems.assorted.inputs import PLANKS, drawn, letters, rows, texts
from perfect_play.tutor.exercise import Exercise, source_of

LESSON = "14_split_points"


def fewest_insertions(text: str) -> int:
    n = len(text)
    needed = [[0] * n for _ in range(n)]
    for i in reversed(range(n)):
        for j in range(i + 1, n):
            if text[i] == text[j]:
                needed[i][j] = needed[i + 1][j - 1]
            else:
                needed[i][j] = 1 + min(needed[i + 1][j], needed[i][j - 1])
    return needed[0][n - 1]


def cutting_cost(length: int, marks: list[int]) -> int:
    points = [0] + marks + [length]

    @cache
    def cost(i: int, j: int) -> int:
        """The least cost of making every cut in the piece from points[i] to points[j]."""
        if j == i + 1:
            return 0
        options = []
        for k in range(i + 1, j):  # the first cut
            options.append(cost(i, k) + cost(k, j))
        return points[j] - points[i] + min(options)

    return cost(0, len(points) - 1)


def pull_cards(cards: list[int]) -> int:
    @cache
    def cost(i: int, j: int) -> int:
        """The least cost of pulling cards[i..j], while the cards on both sides still stand."""
        if i > j:
            return 0
        options = []
        for k in range(i, j + 1):  # the last card to go
            options.append(cost(i, k - 1) + cost(k + 1, j))
        return cards[i - 1] * cards[j + 1] + min(options)

    return cost(1, len(cards) - 2)


EXERCISES = (
    Exercise(
        name="fewest_insertions",
        lesson=LESSON,
        hints=(
            "`needed[i][j]` is the fewest insertions for `text[i..j]`. If its ends match, they "
            "mirror each other for nothing. What is left?",
            "If the ends differ, insert a partner for one of them. That costs 1 and deals with "
            "that end. Try both ends, and keep the cheaper.",
        ),
        solution=source_of(fewest_insertions),
        explanation="It reads the same three cells as the longest palindrome. In fact the two "
        "answers add up to the length: a letter is either in that palindrome or needs a partner.",
        reference=fewest_insertions,
        inputs=texts("banana", "receiver", letters(150, "abcdefgh")),
        evidence=reasons.fewest_insertions,
        methods=("minInsertions",),
    ),
    Exercise(
        name="cutting_cost",
        lesson=LESSON,
        hints=(
            "After the first cut, does anything that you do to one piece change the costs in "
            "the other?",
            "Put 0 and the length at the two ends of the marks, and call that list `points`. "
            "Every piece runs from some `points[i]` to some `points[j]`.",
            "A piece with no mark inside costs 0. Any other costs its length, plus the best "
            "`cost(i, k) + cost(k, j)`. Both pieces end at the cut, so both use `k`.",
        ),
        solution=source_of(cutting_cost),
        explanation="Here the first action does leave independent halves. Played backwards, "
        "this is the merging of piles: the piles are the lengths between the marks.",
        reference=cutting_cost,
        inputs=PLANKS,
        evidence=reasons.cutting_cost,
    ),
    Exercise(
        name="pull_cards",
        lesson=LESSON,
        hints=(
            "When a card goes, its two neighbours meet. So does the first card pulled leave "
            "independent halves? Does the last?",
            "Let `cost(i, j)` be the least cost of pulling all of `cards[i..j]`, while "
            "`cards[i - 1]` and `cards[j + 1]` still stand. The answer is `cost(1, n - 2)`.",
            "Whichever card `k` goes last, it then lies between those two. Before that come "
            "`cost(i, k - 1)` and `cost(k + 1, j)`. An empty interval costs 0.",
        ),
        solution=source_of(pull_cards),
        explanation="The last card is a wall between the two halves for as long as they last. "
        "Its own cost is the same whichever card it is, so that goes outside the `min`.",
        reference=pull_cards,
        inputs=rows((2, 5, 9), 1, 99, [2, 5, 9, 3], [2, 2, 3, 5, 2], drawn(50, 1, 99)).where(
            lambda cards: len(cards) >= 2
        ),
        evidence=reasons.pull_cards,
    ),
)
