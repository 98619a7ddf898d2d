"""The questions of lesson 10."""

from perfect_play.tutor.question import Question

QUESTIONS = {
    "group_state": Question(
        ask="The share is 5, and the items used so far add up to 12. How full is the current "
        "group?",
        right="It holds 2",
        choices={
            "It holds 2": (
                "Groups are filled one at a time, so two are full and 12 % 5 is left. The "
                "mask fixes it."
            ),
            "It needs 2 more": (
                "Two full groups account for 10. The current one holds the other 2, and needs "
                "3 more."
            ),
            "That depends on the order of the items": (
                "Whatever the order, every earlier group holds exactly 5."
            ),
        },
    ),
    "walk_state": Question(
        ask="Two walks in this graph have both visited exactly 0, 1 and 3. Do they need the "
        "same number of further steps?",
        right="Not always: it matters where they stand",
        choices={
            "Yes: the same nodes are left": (
                "Nodes 2 and 4 are left for both. But from node 1 that takes 5 steps, and "
                "from node 3 only 4."
            ),
            "Not always: it matters how long they took": (
                "Steps already taken add to the total, but do not change what is still to do."
            ),
            "Not always: it matters where they stand": (
                "From node 1 it takes 5 more steps, and from node 3 only 4."
            ),
        },
    ),
}
