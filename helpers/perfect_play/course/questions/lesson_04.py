"""The questions of lesson 04."""

from perfect_play.tutor.question import Question

QUESTIONS = {
    "mask_of_set": Question(
        ask="Which mask stands for the set {2, 4}?",
        right="10",
        choices={
            "6": "That adds the numbers. Add their place values instead; mask 6 is {2, 3}.",
            "10": "Number 2 is worth 2 and number 4 is worth 8. In bits: 1010.",
            "20": "That puts number p in bit p. We put it in bit p − 1, so mask 20 is {3, 5}.",
        },
    ),
    "add_twice": Question(
        ask="The mask 5 is {1, 3}. Someone adds 3 again, but writes `5 + bit(3)` with a plus. "
        "Which set is that?",
        right="{1, 4}",
        choices={
            "{1, 3}": (
                "That is what `|` gives. A plus carries into the next bit when the bit is "
                "already on."
            ),
            "{1, 4}": (
                "5 + 4 is 9, or 1001: the carry removed 3 and added 4. With `|` that cannot happen."
            ),
            "{1, 3, 4}": "That would be 13. The carry also turns the old bit off.",
        },
    ),
}
