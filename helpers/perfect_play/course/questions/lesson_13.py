"""The questions of lesson 13."""

from perfect_play.tutor.question import Question

QUESTIONS = {
    "hundred_piles": Question(
        ask="There may be 100 piles. Which of these is the most that a solution can afford?",
        right="A state of two numbers, with a loop over the moves",
        choices={
            "A state for each subset of the piles": (
                "That is 2 to the power 100, a number of 31 digits. Masks stop at about 20 things."
            ),
            "A state of two numbers, with a loop over the moves": (
                "100 × 100 states with 100 moves each make a million steps, which is comfortable."
            ),
            "A state of one number, and no more": (
                "That would be fast, but we can afford far more. If it were enough, the problem "
                "would probably allow 100,000 piles."
            ),
        },
    ),
    "tell_a_friend": Question(
        ask="A friend takes over your game halfway, and has the list of piles. What is the least "
        "that you must tell them?",
        right="How many piles have gone, and the largest take",
        choices={
            "How many piles have gone": (
                "After takes of 1 and 1, or one take of 2, the same piles are left. But in one "
                "game your friend may take two of them, and in the other four."
            ),
            "How many piles have gone, and the last take": (
                "After takes of 2 and 1, the last take is 1, but four piles may still be taken."
            ),
            "How many piles have gone, and the largest take": (
                "The first says what is left, and the second says which moves are legal."
            ),
            "All of that, and both scores": (
                "That is safe, but more than they need. Stones already won cannot change which "
                "move is best."
            ),
        },
    ),
    "long_row": Question(
        ask="Lesson 07's memo is given a row of 3,000 numbers, which has 4.5 million intervals. "
        "What happens?",
        right="It stops at once with an error",
        choices={
            "It answers in a few seconds": (
                "The number of states would allow that. But count the calls that must begin "
                "before the first one can return."
            ),
            "It runs for years": "It would with no memo, but here each state is solved once.",
            "It stops at once with an error": (
                "`margin(0, 2999)` waits for `margin(1, 2999)`, which waits for "
                "`margin(2, 2999)`, and so on. Python will not keep 3,000 calls waiting."
            ),
        },
    ),
}
