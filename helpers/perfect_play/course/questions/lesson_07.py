"""The questions of lesson 07."""

from perfect_play.tutor.question import Question

QUESTIONS = {
    "short_row": Question(
        ask="The row is 1, 5, 2. Can the first player win?",
        right="No",
        choices={
            "Yes, by taking the 2": "That uncovers the 5. You end with 2 + 1 against 5.",
            "Yes, by taking the 1": "That uncovers the 5 too. You end with 1 + 2 against 5.",
            "No": (
                "Either move uncovers the 5, and the game ends 3 to 5. Moving first can be a "
                "burden."
            ),
        },
    ),
    "tie_rule": Question(
        ask="The row 1, 2, 1 ends 2 to 2, so the first player wins. What does `mover_wins((1, "
        "2, 1), 0)` say?",
        right="False",
        choices={
            "True": (
                "Count the moves. After three, it is the second player who is asked `lead >= "
                "0`, and who claims the tie."
            ),
            "False": (
                "The row runs out on the second player's turn, so the base case gives the tie "
                "to them."
            ),
            "It depends on which end is tried first": (
                "The row is the same from both ends, and `or` gives the same answer in either "
                "order."
            ),
        },
    ),
}
