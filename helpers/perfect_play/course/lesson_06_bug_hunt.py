"""Lesson 06: eight solutions of Can I Win to mend. Each has one bug, on purpose."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from perfect_play.course.authoring import lesson_of, source_of
from perfect_play.course.lesson_03_memoization import CAN_I_WIN
from perfect_play.tutor.exercise import Exercise
from perfect_play.tutor.question import Question


def _bug(
    suspect: Callable[[int, int], bool],
    mends: dict[str, str],
    hints: tuple[str, ...],
    explanation: str,
) -> Exercise:
    """The exercise of mending a suspect, which is marked as `can_i_win` is.

    Each key of `mends` is a piece of the suspect, and its value is what should stand there.
    """
    solution = source_of(suspect)
    for piece, mended in mends.items():
        solution = solution.replace(piece, mended)
    return replace(
        CAN_I_WIN,
        name=suspect.__name__.replace("suspect", "bug"),
        lesson=lesson_of(__name__),
        hints=hints,
        full_size=None,  # The hunt is for a wrong answer, not for speed.
        starter=source_of(suspect, with_imports=False),
        solution=solution,
        explanation=explanation,
        judges=(),
        alias=suspect.__name__,
    )


def suspect_1(n: int, total: int) -> bool:
    if total <= 0:
        return True
    if n * (n + 1) // 2 < total:
        return False

    @cache
    def wins(pool: frozenset[int], remaining: int) -> bool:
        for pick in pool:
            if pick >= remaining or wins(pool - {pick}, remaining - pick):
                return True
        return False

    return wins(frozenset(range(1, n + 1)), total)


BUG_1 = _bug(
    suspect_1,
    {"or wins(": "or not wins("},
    (
        "Try (2, 3) by hand, then run it. It says True for every reachable total. Why?",
        "Who is to move in the recursive call, and so whose win does it report?",
    ),
    "The recursive call speaks for the opponent, so it needs `not`. Without it, the code "
    "asks only whether somebody can reach the total.",
)


def suspect_2(n: int, total: int) -> bool:
    if total <= 0:
        return True
    if n * (n + 1) // 2 < total:
        return False

    @cache
    def wins(pool: frozenset[int], so_far: int) -> bool:
        for pick in pool:
            if so_far + pick > total or not wins(pool - {pick}, so_far + pick):
                return True
        return False

    return wins(frozenset(range(1, n + 1)), 0)


BUG_2 = _bug(
    suspect_2,
    {"pick > total": "pick >= total"},
    (
        "Try (2, 2). What should the first player pick?",
        "What does the code do with a pick that lands exactly on the total?",
    ),
    "Reaching the total wins, so the test is `>=`. With `>` a pick that lands exactly on "
    "the total does not end the game, and the opponent gets another move.",
)


def suspect_3(n: int, total: int) -> bool:
    if total <= 0:
        return True
    if n * (n + 1) // 2 < total:
        return False
    known: dict[object, bool] = {}

    def wins(pool: frozenset[int], remaining: int) -> bool:
        key = remaining
        if key not in known:
            known[key] = any(
                pick >= remaining or not wins(pool - {pick}, remaining - pick)
                for pick in sorted(pool)
            )
        return known[key]

    return wins(frozenset(range(1, n + 1)), total)


BUG_3 = _bug(
    suspect_3,
    {"key = remaining": "key = pool"},
    (
        "It gets (4, 6) and (10, 11) right. Try (4, 9), then try it again without the cache.",
        "Picking 1 and 2 leaves as much to go as picking 3. Are those the same position?",
    ),
    "Different pools can have the same amount remaining. The pool fixes what remains, "
    "so it is the pool that belongs in the key.",
)


def suspect_4(n: int, total: int) -> bool:
    if total <= 0:
        return True
    if n * (n + 1) // 2 < total:
        return False

    @cache
    def wins(mask: int, remaining: int) -> bool:
        for pick in range(1, n + 1):
            if mask >> (pick - 1) & 1:
                continue
            if pick >= remaining or not wins(mask | 1 << pick, remaining - pick):
                return True
        return False

    return wins(0, total)


BUG_4 = _bug(
    suspect_4,
    {"1 << pick,": "1 << (pick - 1),"},
    (
        "Follow (2, 3) by hand. After picking 1, which numbers does the code think are free?",
        "Compare the bit that is tested with the bit that is set.",
    ),
    "The code tested bit `pick - 1` but set bit `pick`, so each pick used up the next number "
    "instead of itself.",
)


def suspect_5(n: int, total: int) -> bool:
    if total <= n:
        return True
    if n * (n + 1) // 2 < total:
        return False
    known: list[bool | None] = [False] * (1 << n)

    def wins(mask: int, remaining: int) -> bool:
        if known[mask] is None:
            known[mask] = any(
                pick >= remaining or not wins(mask | 1 << (pick - 1), remaining - pick)
                for pick in range(1, n + 1)
                if not mask >> (pick - 1) & 1
            )
        return bool(known[mask])

    return wins(0, total)


BUG_5 = _bug(
    suspect_5,
    {"[False] *": "[None] *"},
    (
        "Try (3, 5), and count how often `wins` is called.",
        "What does `known` say about a position that nobody has worked out yet?",
    ),
    "A table that starts as False claims that every position is lost before any is searched. "
    "It needs a third value, `None`, for unknown.",
)


known: dict[frozenset[int], bool] = {}


def suspect_6(n: int, total: int) -> bool:
    if total <= 0:
        return True
    if n * (n + 1) // 2 < total:
        return False

    def wins(pool: frozenset[int], remaining: int) -> bool:
        if pool not in known:
            known[pool] = any(
                pick >= remaining or not wins(pool - {pick}, remaining - pick)
                for pick in sorted(pool)
            )
        return known[pool]

    return wins(frozenset(range(1, n + 1)), total)


BUG_6 = _bug(
    suspect_6,
    {
        "known: dict[frozenset[int], bool] = {}\n\n\n": "",
        "\n\n    def wins": "\n    known: dict[frozenset[int], bool] = {}\n\n    def wins",
    },
    (
        "Run the cell, then ask for (10, 11) and (10, 10). Run it again and ask in the other "
        "order.",
        "The pool fixes what remains only within one game. How long does `known` live?",
    ),
    "The cache outlived the game, and a pool that loses for one total may win for another. "
    "Made inside the function, it starts empty each time.",
)


def suspect_7(n: int, total: int) -> bool:
    if n * (n + 1) // 2 < total:
        return False

    @cache
    def wins(pool: frozenset[int], remaining: int) -> bool:
        if remaining <= 0:
            return False
        return any(not wins(pool - {pick}, remaining - pick) for pick in pool)

    return wins(frozenset(range(1, n + 1)), total)


BUG_7 = _bug(
    suspect_7,
    {"    if n * (n": "    if total <= 0:\n        return True\n    if n * (n"},
    (
        "The search itself is sound. Try the smallest total you can think of.",
        "The base case assumes that the opponent has just reached the total. What if nobody "
        "has moved yet?",
    ),
    "A total of 0 is a win for the first player, but the base case reads it as a game that "
    "the opponent has just won. It needs a guard outside the search.",
)


def suspect_8(n: int, total: int) -> bool:
    if total <= 0:
        return True

    @cache
    def wins(pool: frozenset[int], remaining: int) -> bool:
        for pick in sorted(pool, reverse=True):
            if pick >= remaining or not wins(pool - {pick}, remaining - pick):
                return True
        return False

    return wins(frozenset(range(1, n + 1)), total)


BUG_8 = _bug(
    suspect_8,
    {"\n\n    @cache": "\n    if n * (n + 1) // 2 < total:\n        return False\n\n    @cache"},
    (
        "The search itself is sound. Try a large total with n = 1, 2 and 3.",
        "What does `wins` say when the pool is empty, and what does its caller make of that?",
    ),
    "An empty pool gives False, which the caller takes for the opponent's loss. When the "
    "pool is too small nobody wins, and only a guard can say so.",
)


QUESTIONS = {
    "recall_06_test": Question(
        ask="The mask 5 is {1, 3}, and `bit(3)` is 4. What is `5 & bit(3)`?",
        right="4",
        choices={
            "1": "`&` keeps the bit where it stands, so the result is its place value.",
            "`True`": "It counts as true in an `if`, but it is an integer.",
            "4": "The test gives the bit's place value, or 0. So never compare it with 1.",
        },
    ),
    "recall_06_cache": Question(
        ask="What does `@cache` use as the key of its memo?",
        right="All of the function's arguments",
        choices={
            "The function's first argument": (
                "It uses them all: it cannot know that one argument fixes another."
            ),
            "All of the function's arguments": (
                "So whatever else the answer depends on must stay the same while that memo lives."
            ),
            "Every variable that the function reads": (
                "It sees only what is passed in, and nothing that the function reads from outside."
            ),
        },
    ),
    "one_example": Question(
        ask="A solution gives the right answer, False, on (10, 11). What does that rule out?",
        right="Very little",
        choices={
            "Very little": (
                "There are two possible answers, and even `return False` gets this one right."
            ),
            "Any bug in the memo": (
                "A bad key does harm only when two positions collide and it changes the "
                "result. That may not happen in this game."
            ),
            "A missing guard": (
                "The guards matter only for total 0 and for too small a pool, and this game "
                "is neither."
            ),
        },
    ),
    "passes_small": Question(
        ask="Your own solution agrees with `obvious` on every game in `SMALL`. What could "
        "still be wrong with it?",
        right="It could be too slow, or wrong on a larger game",
        choices={
            "Nothing": (
                "`obvious` itself passes, and is hopeless at n = 20. And some bad keys need a "
                "larger game before two positions collide."
            ),
            "It could lack the guard for total 0": (
                "`SMALL` starts each n at total 0, so that would have shown."
            ),
            "It could be too slow, or wrong on a larger game": (
                "A memo that forgets its losses is right, but slow. A memo with the key "
                "`(remaining, min(pool), max(pool))` passes all of `SMALL`, and first goes "
                "wrong at (7, 23)."
            ),
        },
    ),
}
