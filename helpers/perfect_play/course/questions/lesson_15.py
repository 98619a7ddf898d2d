"""The questions of lesson 15."""

from perfect_play.tutor.question import Question

QUESTIONS = {
    "next_worker": Question(
        ask="Workers are given jobs in turn: worker 0, then 1, and so on. The mask of jobs taken "
        "is 0b10110. Whose turn is it?",
        right="Worker 3",
        choices={
            "Worker 3": "Three bits are on, so workers 0, 1 and 2 have their jobs.",
            "Worker 5": "The highest bit says that job 4 has gone, not how many jobs have.",
            "The mask cannot tell us": (
                "It cannot tell who took which job. But each worker took exactly one."
            ),
        },
    ),
    "loop_direction": Question(
        ask="Now `ways[mask]` counts the ways of handing out the jobs in the mask to the first "
        "few workers. Which cell do we know before the loop starts?",
        right="Mask 0, which holds 1",
        choices={
            "The full mask, which holds 0": (
                "That was so when a cell meant what is still to pay. Now the full mask holds the "
                "answer, which we know last."
            ),
            "Mask 0, which holds 0": "Each cell is a sum of earlier ones, so all would be 0.",
            "Mask 0, which holds 1": (
                "There is exactly one way to hand out no jobs: do nothing. So the loop starts "
                "there, and counts up."
            ),
        },
    ),
    "roads_with_lengths": Question(
        ask="Breadth-first search meets 0 → 1 → 2 → 3, of length 30, and later 0 → 2 → 1 → 3, of "
        "length 20. What does lesson 10's code do with the second?",
        right="It throws it away",
        choices={
            "It keeps it, because it is shorter": (
                "That code never looks at a length. It asks only whether the state is new."
            ),
            "It keeps it, because it is a different state": (
                "Both walks stand at city 3, and have visited 0, 1, 2 and 3. That is one state."
            ),
            "It throws it away": (
                "The state has been met before. First meant shortest only while every step "
                "had the same length."
            ),
        },
    ),
    "better_pair": Question(
        ask="The limit is 10. The same people can be carried in 2 rides with 9 in the last, or in "
        "3 rides with 1 in the last. More people are waiting. Which is the better start?",
        right="2 rides, with 9 in the last",
        choices={
            "2 rides, with 9 in the last": (
                "You can always send that ride off and begin a third, which is empty. That is at "
                "least as good as a third with 1 in it."
            ),
            "3 rides, with 1 in the last": (
                "It has more room, but it has paid a whole ride for that, and a whole ride has "
                "more room still."
            ),
            "It depends on who is waiting": (
                "If it did, the load would have to be part of the state. But the first can "
                "always begin a third ride, and is then no worse off."
            ),
        },
    ),
}
