"""The questions of lesson 08."""

from perfect_play.tutor.question import Question

QUESTIONS = {
    "shortcut": Question(
        ask="Can the `max` be at one end only, and the `min` only at the other?",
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
