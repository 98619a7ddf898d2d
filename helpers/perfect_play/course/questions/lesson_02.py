"""The questions of lesson 02."""

from perfect_play.tutor.question import Question

QUESTIONS = {
    "three_four": Question(
        ask="The pool is {1, 2, 3} and 4 remain. What will `wins` return?",
        right="False",
        choices={
            "True, by picking 1": "That leaves 3 to go, and your opponent has the 3.",
            "True, by picking 2": (
                "That leaves 2 to go. The 2 is gone, but the 3 passes the total, and passing "
                "wins too."
            ),
            "False": (
                "Whatever you pick, your opponent can finish. This is the tree that you labelled."
            ),
        },
    ),
    "small_pool": Question(
        ask="The pool is {1, 2, 3} and 7 remain, so nobody can get there. What does `wins` return?",
        right="True",
        choices={
            "False": (
                "It should, but follow it down. With an empty pool it returns False, and each "
                "level above flips that: three flips."
            ),
            "True": (
                "The empty pool gives False, and three levels of `not` turn that into True. "
                "Your opponent cannot win, but that does not mean that you can."
            ),
            "It never returns": (
                "It does end: each call has a smaller pool, and with no picks left the "
                "loop is skipped."
            ),
        },
    ),
}
