"""Lesson 06: eight solutions of Can I Win to mend. Each is marked as `can_i_win` is."""

import inspect
from dataclasses import replace

from perfect_play.course import suspects
from perfect_play.course.lesson_03_memoization import CAN_I_WIN_EXERCISE
from perfect_play.tutor.exercise import Exercise

KNOWN = "known: dict[frozenset[int], bool] = {}"


def _bug(
    number: int, mend: tuple[str, str], hints: tuple[str, ...], explanation: str, above: str = ""
) -> Exercise:
    """The exercise of mending one suspect. `mend` is a piece of it, and its replacement."""
    suspect, name = f"suspect_{number}", f"bug_{number}"
    source = inspect.getsource(getattr(suspects, suspect))
    imports = "from functools import cache\n\n\n" if "@cache" in source else ""
    return replace(
        CAN_I_WIN_EXERCISE,
        name=name,
        lesson="06_bug_hunt",
        hints=hints,
        starter=above + source,
        solution=imports + source.replace(*mend),
        explanation=explanation,
        methods=(),
    )


EXERCISES = (
    _bug(
        1,
        ("or wins(", "or not wins("),
        (
            "Try (2, 3) by hand, then run it. It says True for every reachable total. Why?",
            "Who is to move in the recursive call, and so whose win does it report?",
        ),
        "The recursive call speaks for the opponent, so it needs `not`. Without it, the code "
        "asks only whether somebody can reach the total.",
    ),
    _bug(
        2,
        ("pick > total", "pick >= total"),
        (
            "Try (2, 2). What should the first player pick?",
            "What does the code do with a pick that lands exactly on the total?",
        ),
        "Reaching the total wins, so the test is `>=`. With `>` the code plays the game whose "
        "total is one higher.",
    ),
    _bug(
        3,
        ("key = remaining", "key = pool"),
        (
            "It gets (4, 6) and (10, 11) right. Try (4, 9), then try it again without the cache.",
            "Picking 1 and 2 leaves as much to go as picking 3. Are those the same position?",
        ),
        "Different pools can have the same amount remaining. The pool fixes what remains, "
        "so it is the pool that belongs in the key.",
    ),
    _bug(
        4,
        ("1 << pick,", "1 << (pick - 1),"),
        (
            "Follow (2, 3) by hand. After picking 1, which numbers does the code think are free?",
            "Compare the bit that is tested with the bit that is set.",
        ),
        "The code tested bit `pick - 1` but set bit `pick`, so each pick used up the next number "
        "instead of itself.",
    ),
    _bug(
        5,
        ("[False] *", "[None] *"),
        (
            "Try (3, 5), and count how often `wins` is called.",
            "What does `known` say about a position that nobody has worked out yet?",
        ),
        "A table that starts as False claims that every position is lost before any is searched. "
        "It needs a third value, `None`, for unknown.",
    ),
    _bug(
        6,
        ("\n\n    def wins", f"\n    {KNOWN}\n\n    def wins"),
        (
            "Run the cell, then ask for (10, 11) and (10, 10). Run it again and ask in the other "
            "order.",
            "The pool fixes what remains only within one game. How long does `known` live?",
        ),
        "The cache outlived the game, and a pool that loses for one total may win for another. "
        "Made inside the function, it starts empty each time.",
        above=f"{KNOWN}\n\n\n",
    ),
    _bug(
        7,
        ("    if n * (n", "    if total <= 0:\n        return True\n    if n * (n"),
        (
            "The search itself is sound. Try the smallest total you can think of.",
            "The base case assumes that the opponent has just reached the total. What if nobody "
            "has moved yet?",
        ),
        "A total of 0 is a win for the first player, but the base case reads it as a game that "
        "the opponent has just won. It needs a guard outside the search.",
    ),
    _bug(
        8,
        (
            "\n\n    @cache",
            "\n    if n * (n + 1) // 2 < total:\n        return False\n\n    @cache",
        ),
        (
            "The search itself is sound. Try a large total with n = 1, 2 and 3.",
            "What does `wins` say when the pool is empty, and what does its caller make of that?",
        ),
        "An empty pool gives False, which the caller takes for the opponent's loss. When the "
        "pool is too small nobody wins, and only a guard can say so.",
    ),
)
