"""The questions of lesson 05."""

from perfect_play.tutor.question import Question

QUESTIONS = {
    "mask_order": Question(
        ask="The cell for mask 5, the set {1, 3}, reads other cells. With n = 4, which can "
        "they be?",
        right="7 and 13",
        choices={
            "1 and 4": (
                "Those are {1} and {3}, the positions before it. A verdict depends on the "
                "positions that come after."
            ),
            "6 and 7": (
                "Mask 6 is {2, 3}, and no move takes the 1 back. A move adds a bit; it does "
                "not count upward by one."
            ),
            "7 and 13": "Picking 2 adds 2, and picking 4 adds 8. Both masks are larger than 5.",
        },
    ),
    "table_or_memo": Question(
        ask="On (16, 17), where the second player can always win at once, which works out "
        "more positions?",
        right="The table, by far",
        choices={
            "They work out the same number": (
                "The table fills every mask, even those that no sensible game reaches. The "
                "memo fills only what it is asked."
            ),
            "The memo, since recursion repeats itself": (
                "That was before the memo. With one, no position is worked out twice."
            ),
            "The table, by far": (
                "It fills all 65,536 cells, whatever the total. The memo stops at each "
                "winning move."
            ),
        },
    ),
}
