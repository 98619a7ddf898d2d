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
        right="It could be too slow",
        choices={
            "Nothing": (
                "Small games cannot show how the cost grows. `obvious` itself passes, and is "
                "hopeless at n = 20."
            ),
            "It could lack the guard for total 0": (
                "`SMALL` starts each n at total 0, so that would have shown."
            ),
            "It could be too slow": (
                "A memo that forgets its losses gives only right answers. So the checker also "
                "tries larger games, and counts the steps."
            ),
        },
    ),
}
