"""The questions of lesson 06."""

from perfect_play.tutor.question import Question

QUESTIONS = {
    "one_example": Question(
        ask="A solution gives the right answer, False, on (10, 11). What does that rule out?",
        right="Very little",
        choices={
            "Any bug in the memo": (
                "A bad key does harm only when two positions collide and it changes the "
                "result. That may not happen in this game."
            ),
            "A missing guard": (
                "The guards matter only for total 0 and for too small a pool, and this game "
                "is neither."
            ),
            "Very little": (
                "There are two possible answers, and even `return False` gets this one right."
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
