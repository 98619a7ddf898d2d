"""The questions of lesson 09."""

from perfect_play.tutor.question import Question

QUESTIONS = {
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
