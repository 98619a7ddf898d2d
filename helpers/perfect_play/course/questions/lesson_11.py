"""The questions of lesson 11."""

from perfect_play.tutor.question import Question

QUESTIONS = {
    "shift": Question(
        ask="We want each cell to see the verdict that follows picking 3. By how many cells "
        "must the table slide?",
        right="4",
        choices={
            "2": "Number 3 is bit 2 of a mask, but that bit is worth 4, so the mask rises by 4.",
            "3": (
                "The sum rises by 3, but cells are numbered by mask, and the mask rises by "
                "`bit(3)`."
            ),
            "4": "`bit(3)` is 4, so the verdict for cell m after that pick is in cell m + 4.",
        },
    ),
    "odd_pairing": Question(
        ask="Why does the pairing fail for odd n, such as n = 7?",
        right="The middle number is its own partner",
        choices={
            "The pairs have different sums": (
                "1 + 7, 2 + 6 and 3 + 5 all make 8. Which number is missing from that list?"
            ),
            "The middle number is its own partner": (
                "The first player picks 4, and the answer, another 4, is not there."
            ),
            "The first player gets the last move": (
                "Only if the whole pool is used. The pairing can break on the very first move."
            ),
        },
    ),
}
