"""The questions of lesson 00."""

from perfect_play.tutor.question import Question

QUESTIONS = {
    "opening": Question(
        ask="The numbers are 1 to 10 and the total is 11. You open with 4. What will the computer "
        "pick?",
        right="7",
        choices={
            "1": "That would leave 6 to go, and you would pick 6 and win.",
            "6": "That makes 10, one short, and any number that you have left would win.",
            "7": (
                "4 + 7 is 11, so it wins at once. Of the picks that win at once, it takes the "
                "smallest."
            ),
        },
    ),
    "twelve": Question(
        ask="Now the total is 12. Which opening wins?",
        right="1",
        choices={
            "1": (
                "That leaves 11 to go, so the computer is in the trap that you were in: it "
                "cannot finish, and then you can."
            ),
            "2": "That leaves 10 to go, and the computer picks the 10.",
            "10": (
                "That leaves 2 to go, and the computer picks the 2. The biggest step is not "
                "always the best."
            ),
        },
    ),
}
