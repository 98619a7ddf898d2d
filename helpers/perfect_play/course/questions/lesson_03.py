"""The questions of lesson 03."""

from perfect_play.tutor.question import Question

QUESTIONS = {
    "how_many_pools": Question(
        ask="With the numbers 1 to 10, at most how many different pools can there be?",
        right="1,024",
        choices={
            "100": "A pool can hold any selection of the numbers, not only two of them.",
            "1,024": ("Each number is either in or out, which is two choices ten times over: 2¹⁰."),
            "3,628,800": (
                "That is the number of orders in which to pick ten numbers. A pool forgets "
                "the order."
            ),
        },
    ),
    "key_remaining": Question(
        ask="We key the memo on `remaining` alone. What happens?",
        right="It is right on some games and wrong on others",
        choices={
            "It is right, and faster": (
                "It would be in the Race to 100, where the same moves are always on offer. "
                "Here two pools can leave the same amount."
            ),
            "It raises an error": (
                "A dict cannot know that two positions differ. It hands back whatever it "
                "stored under that key."
            ),
            "It is right on some games and wrong on others": (
                "That makes it dangerous: it passes (10, 11), (4, 6) and (6, 16), and fails (4, 9)."
            ),
        },
    ),
    "shared_memo": Question(
        ask="We ask `leaky_wins` about (10, 11), which is lost, and then about (10, 10). What "
        "is the second answer?",
        right="False",
        choices={
            "True": (
                "That is the truth, but the function does not get as far as trying a pick. "
                "The full pool is already in the memo."
            ),
            "False": (
                "Both games start with the same pool, so the second gets the first one's answer."
            ),
            "It depends on the order of the picks": (
                "No pick is tried: the very first lookup is a hit."
            ),
        },
    ),
}
