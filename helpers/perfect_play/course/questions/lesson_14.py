"""The questions of lesson 14."""

from perfect_play.tutor.question import Question

QUESTIONS = {
    "ends_differ": Question(
        ask="A stretch of text starts with e and ends with r. What can you say about the longest "
        "palindrome hidden in it?",
        right="It leaves out at least one of the two ends",
        choices={
            "It leaves out both ends": (
                'In "ever" the best is "eve", which uses the first letter. Either end may have a '
                "partner further in."
            ),
            "It leaves out at least one of the two ends": (
                "If it used both, it would start with e and end with r. We cannot tell which "
                "to drop, so we try each."
            ),
            "It leaves out the end whose letter is rarer": (
                'Counting letters ignores their order. In "erever" that would drop the last r, '
                'and lose "rever".'
            ),
        },
    ),
    "cheapest_first": Question(
        ask="The piles are 3, 2, 2, 3. Always making the cheapest merge costs 4 + 7 + 10 = 21. "
        "Can you do better?",
        right="Yes: 20",
        choices={
            "No: every order costs the same": (
                "The last merge always costs 10, but the others vary. Going from left to right "
                "costs 5 + 7 + 10 = 22."
            ),
            "No: cheapest first is best": (
                "Merging the two 2s makes a pile that has to be paid for twice more."
            ),
            "Yes: 20": "Merge 3 with 2, and 2 with 3, and then the two 5s: 5 + 5 + 10.",
        },
    ),
    "first_balloon": Question(
        ask="In 3, 1, 5, 8 you burst the 5 first. Can 3, 1 and the lone 8 now be solved as two "
        "separate problems?",
        right="No: each side's coins depend on the other side",
        choices={
            "Yes, as with the piles": (
                "The 1 and the 8 are now neighbours. What the 1 pays depends on whether the 8 "
                "is still there."
            ),
            "Yes, if we always finish the left side first": (
                "That would settle who the neighbours are, but it leaves out the orders that go "
                "to and fro, and one of those may be the best."
            ),
            "No: each side's coins depend on the other side": (
                "The 1 pays 3 × 1 × 8 while the 8 is there, and 3 × 1 × 1 once it has gone."
            ),
        },
    ),
    "paid_guess": Question(
        ask="A wrong guess leaves either the numbers below it or those above it. How do the costs "
        "of those two halves combine?",
        right="Take the larger",
        choices={
            "Add them": "With piles, both halves had to be merged. The secret is in only one half.",
            "Take the smaller": (
                "That is what you pay if you are lucky. You need enough whatever the secret is."
            ),
            "Take the larger": "Only one half is played, and you must be ready for the worse one.",
        },
    ),
}
