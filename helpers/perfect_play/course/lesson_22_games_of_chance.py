"""Lesson 22: expected values and probabilities."""

from functools import cache, partial
from itertools import product
from random import Random

from perfect_play.course.authoring import exercise
from perfect_play.runtime.values import same
from perfect_play.tutor.evidence import joined, table
from perfect_play.tutor.exercise import FullSize, Judge
from perfect_play.tutor.inputs import Args, Inputs, lists
from perfect_play.tutor.pages import Block, Words
from perfect_play.tutor.question import Question

_CLOSE = partial(same, tolerance=1e-6)


def _first_roll(words: str, meaning: str, values: list[float]) -> list[Block]:
    """What each face of the first roll leads to."""
    return table(words, ("Face", meaning), ((k, f"{v:.6g}") for k, v in enumerate(values, 1)))


def one_more_roll(pot: int, sides: int) -> float:
    scores = [0]  # for a roll of 1
    for face in range(2, sides + 1):
        scores.append(pot + face)
    return sum(scores) / sides


def _why_one_more_roll(pot: int, sides: int) -> list[Block]:
    scores = [0, *range(pot + 2, pot + sides + 1)]
    return [Words(f"The average of the scores is ({joined(scores, ' + ')}) / {sides}.")]


ONE_MORE_ROLL = exercise(
    one_more_roll,
    hints=(
        "After any face but 1, you score the pot and that face.",
        "The faces are equally likely, so divide the sum of the scores by how many there are. Use "
        "`/`, since `//` rounds down.",
    ),
    explanation="The 1 adds nothing to the sum, but it is still one of the outcomes, so it counts "
    "in the division.",
    inputs=Inputs(
        "a pot of up to 10, and 2 to 6 sides",
        lambda: list(product(range(11), range(2, 7))),
        [(50, 20), (50, 2), (0, 20)],
    ),
    same=_CLOSE,
    evidence=_why_one_more_roll,
)


def best_rerolls(sides: int, rolls: int) -> float:
    worth = 0.0  # of having no rolls left
    for _ in range(rolls):
        worth = sum(max(face, worth) for face in range(1, sides + 1)) / sides
    return worth


def _why_best_rerolls(sides: int, rolls: int) -> list[Block]:
    rest = best_rerolls(sides, rolls - 1)
    lead = f"Rolling again is worth {rest:.6g}." if rolls > 1 else "You must keep the only roll."
    values = [max(face, rest) for face in range(1, sides + 1)]
    return _first_roll(f"{lead} The answer is the average of these:", "Worth", values)


BEST_REROLLS = exercise(
    best_rerolls,
    hints=(
        "Once you have seen a face, you can keep it, or give it up for the rolls that are left. "
        "Those are worth the old `worth`.",
        "So a face is worth `max(face, worth)`. Average that over all the faces.",
    ),
    explanation="The die moves first and you second, so the average is outside and the `max` "
    "inside. The state is the number of rolls left, and each reads only the one before.",
    inputs=Inputs(
        "2 to 6 sides, and up to 4 rolls",
        lambda: list(product(range(2, 7), range(1, 5))),
        [(20, 100), (2, 100), (20, 1)],
        lambda random: (random.randint(2, 20), random.randint(2, 30)),
        draws=60,
    ),
    same=_CLOSE,
    full_size=FullSize(
        about="100 sides and 5,000 rolls", size=5000, make=lambda random, rolls: (100, rolls)
    ),
    evidence=_why_best_rerolls,
)


def exact_finish(distance: int, sides: int) -> float:
    rolls = [0.0] * (distance + 1)
    for left in range(1, distance + 1):
        onward = sum(rolls[max(0, left - sides) : left])
        stay = max(0, sides - left)
        rolls[left] = (sides + onward) / (sides - stay)
    return rolls[distance]


def _why_exact_finish(distance: int, sides: int) -> list[Block]:
    lefts = [distance - face if face <= distance else distance for face in range(1, sides + 1)]
    values = [exact_finish(left, sides) for left in lefts]
    return _first_roll("It is one roll, plus the average of these:", "Rolls to come", values)


EXACT_FINISH = exercise(
    exact_finish,
    hints=(
        "A face is wasted if it is larger than `left`. Far from home none is, and the count must "
        "not go below 0.",
        "The cell is the last line of the table under 'Solve for the unknown'.",
    ),
    explanation="With no face wasted, the formula is just one roll plus the average. Within one "
    "roll of home, exactly one face finishes, so all those cells come to `sides`.",
    inputs=Inputs(
        "a distance of up to 8, and 2 to 6 sides",
        lambda: list(product(range(1, 9), range(2, 7))),
        [(150, 12), (150, 2), (1, 12)],
        lambda random: (random.randint(5, 40), random.randint(2, 12)),
        draws=60,
    ),
    same=_CLOSE,
    full_size=FullSize(
        about="a distance of 50,000, and 12 sides", size=50_000, make=lambda random, n: (n, 12)
    ),
    evidence=_why_exact_finish,
)


def empty_jars(jars: list[int]) -> float:
    @cache
    def picks(ones: int, twos: int, threes: int) -> float:
        if ones + twos + threes == 0:
            return 0.0
        onward = 0.0
        if ones:
            onward += ones * picks(ones - 1, twos, threes)
        if twos:
            onward += twos * picks(ones + 1, twos - 1, threes)
        if threes:
            onward += threes * picks(ones, twos + 1, threes - 1)
        return (len(jars) + onward) / (ones + twos + threes)

    return picks(jars.count(1), jars.count(2), jars.count(3))


def _why_empty_jars(jars: list[int]) -> list[Block]:
    def after(k: int) -> str:
        return f"{empty_jars([*jars[:k], jars[k] - 1, *jars[k + 1 :]]):.6g}"

    rows = ((size, jars.count(size), after(jars.index(size))) for size in sorted(set(jars)))
    words = "It is one pick, plus the average over all the jars of the picks still to come:"
    return table(words, ("Biscuits in the jar", "Such jars", "Picks to come"), rows)


EMPTY_JARS = exercise(
    empty_jars,
    hints=(
        "The jars are the faces of a die with `len(jars)` sides. The empty ones change nothing.",
        "A jar of three becomes a jar of two, so one count falls and another rises. Multiply "
        "each next state by the number of jars that lead to it, and skip it if there are none.",
        "Add `len(jars)` to that sum, and divide by the number of jars that are not empty.",
    ),
    explanation="Jars that hold the same number are alike, so three counts are the state: about "
    "n³/6 states in place of 4ⁿ. A pick of an empty jar leads back to the same state, and the "
    "division solves for that.",
    inputs=lists((1, 2, 3), 1, 3, [3] * 20, [1] * 20, [1, 2, 3] * 6, longest=6),
    same=_CLOSE,
    full_size=FullSize(about="80 jars", size=80, make=lambda random, n: ([3] * n,)),
    evidence=_why_empty_jars,
)


def stays_within(limit: int, stop: int, sides: int) -> float:
    safe = [float(total <= limit) for total in range(stop + sides)]  # right from `stop` on
    window = sum(safe[stop:])
    for total in reversed(range(stop)):
        safe[total] = window / sides
        window += safe[total] - safe[total + sides]
    return safe[0]


def _why_stays_within(limit: int, stop: int, sides: int) -> list[Block]:
    if stop == 0:
        return [Words("You never roll, so the total stays at 0, which is within the limit.")]
    values = [stays_within(limit - k, max(0, stop - k), sides) for k in range(1, sides + 1)]
    return _first_roll("It is the average over the first roll:", "Probability after it", values)


def _draw_bust(random: Random) -> Args:
    stop, sides = random.randint(1, 30), random.randint(2, 15)
    return stop + random.randint(0, sides), stop, sides


STAYS_WITHIN = exercise(
    stays_within,
    hints=(
        "Let `safe[total]` be the probability of ending within the limit, from this total. From "
        "`stop` on the game is over, and it is 1 or 0.",
        "The largest total is `stop - 1 + sides`. Below `stop`, a cell is the average of the "
        "`sides` cells after it, so count down.",
        "Start the window as the sum of the cells from `stop` on. After writing a cell, add it "
        "to the window, and subtract the cell that is `sides` further on.",
    ),
    explanation="Every position is a chance position. The window slides down the table, so the "
    "cost is `stop + sides` steps, and not their product.",
    inputs=Inputs(
        "a limit of up to 6, and up to 4 sides",
        lambda: [
            (limit, stop, sides)
            for limit in range(7)
            for stop, sides in product(range(limit + 1), range(1, 5))
        ],
        [(150, 130, 50), (150, 150, 2), (150, 1, 50), (21, 17, 10)],
        _draw_bust,
        draws=150,
    ),
    same=_CLOSE,
    full_size=FullSize(
        about="numbers of up to 50,000",
        size=50_000,
        least=4,
        make=lambda random, n: (n, n * 3 // 4, n // 2),
    ),
    evidence=_why_stays_within,
    judges=(
        Judge(
            problem="New 21 Game",
            number=837,
            method="new21Game",
            within=lambda limit, stop, sides: max(limit, sides) <= 10_000,
        ),
    ),
)


QUESTIONS = {
    "recall_22_margin": Question(
        ask="In the row game, one move takes 5 and leaves your opponent a margin of 1. The other "
        "takes 9 and leaves them a margin of 7. What is your margin?",
        right="4",
        choices={
            "2": "That is 9 − 7, but the other move does better.",
            "3": "That is the average of the two moves. You get to choose, so take the best.",
            "4": "The moves are worth 5 − 1 and 9 − 7, and you choose the larger.",
        },
    ),
    "recall_22_key": Question(
        ask="What must the key of a memo hold?",
        right="All that the answer depends on",
        choices={
            "All that the answer depends on": (
                "With less, two positions collide. With more, the memo misses hits."
            ),
            "Every move so far": "Then no two calls would share a key, and nothing would be saved.",
            "As little as will fit in one number": (
                "A small key is no good if positions with different answers share it."
            ),
        },
    ),
    "when_to_stop": Question(
        ask="One roll in six loses the pot. The other five add 2, 3, 4, 5 or 6. At what pot does "
        "one more roll stop paying?",
        right="20",
        choices={
            "6": "Over six rolls you would lose that 6 once, and gain far more on the other five.",
            "12": "Over six rolls you would lose 12 once, but gain 2 + 3 + 4 + 5 + 6.",
            "20": (
                "Over six rolls you lose the pot once, and gain 2 + 3 + 4 + 5 + 6 = 20. At a pot "
                "of 20 the two just balance."
            ),
            "It depends on how long ago the last 1 was": (
                "A die has no memory. A 1 is never due, so only the pot matters."
            ),
        },
    ),
    "wait_for_six": Question(
        ask="You roll a die until it shows a six. How many rolls does that take, on average?",
        right="6",
        choices={
            "3.5": (
                "That would be so if a face could not come up twice. But a die can miss the six "
                "any number of times."
            ),
            "6": "In a long run of rolls, one in six is a six, so they are six rolls apart.",
            "There is no average, as it might go on for ever": (
                "Long waits are possible, but they get rare so quickly that they add little."
            ),
        },
    ),
    "twice_each": Question(
        ask="Now you roll until every face has come up at least twice. What is the least that "
        "the state can hold?",
        right="How many faces are needed once more, and how many twice",
        choices={
            "How many useful rolls are still needed": (
                "One face that is needed twice is a longer wait than two that are needed once, "
                "since only one face helps, and not two."
            ),
            "How many faces are needed once more, and how many twice": (
                "Faces with the same need are alike. For n sides that is about n²/2 states."
            ),
            "A list of six needs, one for each face": (
                "That works, but has 3ⁿ states. Swapping the names of two faces changes nothing."
            ),
        },
    ),
}
