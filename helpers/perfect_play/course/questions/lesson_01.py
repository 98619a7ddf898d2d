"""The questions of lesson 01."""

from perfect_play.tutor.question import Question

QUESTIONS = {
    "eleven": Question(
        ask="It is your move, and 11 remain. You may add 1 to 10. What happens, if your "
        "opponent plays well?",
        right="I lose whatever I add",
        choices={
            "I win by adding 1": "That leaves 10, and your opponent adds 10 and wins.",
            "I win by adding 10": "That leaves 1, and your opponent adds 1 and wins.",
            "I lose whatever I add": (
                "Every move leaves between 1 and 10, and all of those win for the player who "
                "moves next."
            ),
        },
    ),
    "nim_twenty": Question(
        ask="The pile has 20 stones. Do you want to go first?",
        right="No, I want to go second",
        choices={
            "Yes: 20 is not a multiple of 11": (
                "The 11 came from the largest step, 10, plus 1. Here the largest step is 3."
            ),
            "Yes: I take 2 and leave a multiple of 3": (
                "From 18 your opponent takes 2 and leaves 16. What can you always make two "
                "moves add up to, whatever the first is?"
            ),
            "No, I want to go second": (
                "Answer 1 with 3, 2 with 2 and 3 with 1. Each round removes 4, and 20 is a "
                "multiple of 4."
            ),
        },
    ),
}
