"""The questions of lesson 20."""

from perfect_play.tutor.question import Question

QUESTIONS = {
    "merged_stone": Question(
        ask="In one game, a single move merges the first four stones. In another, three moves "
        "merge them bit by bit. How do the rows compare afterwards?",
        right="They are the same row",
        choices={
            "The second has a larger left stone": (
                "Some stones were scored more than once, but the scores go to the players. The "
                "left stone holds each of the four just once."
            ),
            "They are the same row": (
                "In both, the left stone is the sum of the first four, and the others have not "
                "been touched."
            ),
            "It depends on who made the moves": (
                "That decides who has the points so far. The row does not remember it."
            ),
        },
    ),
    "many_stones": Question(
        ask="The judge allows 100,000 stones. About how many moves does `slow_margins` try?",
        right="5 billion",
        choices={
            "100,000": "That is the number of cells. Each has a loop of its own.",
            "200,000": (
                "That would be two moves for each cell, as when you take from the ends of a "
                "row. Here a move can stop at any later stone."
            ),
            "5 billion": "There are 100,000 cells, and on average each tries 50,000 moves.",
        },
    ),
    "first_best": Question(
        ask="Does that rule hold for every cell that has a move?",
        right="No, not with two stones left",
        choices={
            "Yes": (
                "Try the stones −10 and −12. You must merge them, for a margin of −22. But the "
                "last cell holds 0, so the rule would give 0, as if you could pass."
            ),
            "No, not with two stones left": (
                "The next cell is then the last. Its 0 means that the game is over, and is not "
                "the best of any options. In the table, `margin[3]` is −3, not 0."
            ),
            "No, not at the start of the game": (
                "Cell 0 is like the others: it has the options of cell 1, and one more."
            ),
        },
    ),
    "next_submask": Question(
        ask="We count down through the submasks of 1011, and have come to 1000. Which is next?",
        right="0011",
        choices={
            "0111": "That is one less, but it has bit 2, which the mask does not have.",
            "0011": "It is the largest number below 1000 that uses only the mask's bits.",
            "0000": "That comes last. It would skip 0011, 0010 and 0001.",
        },
    ),
    "all_submasks": Question(
        ask="Add up the number of submasks, over all the masks of n people. How large is the "
        "total?",
        right="3ⁿ",
        choices={
            "n·2ⁿ": "That allows n for each mask, but the full mask alone has 2ⁿ submasks.",
            "3ⁿ": "For one person it is 1 + 2 = 3, and for two it is 1 + 2 + 2 + 4 = 9.",
            "Half of 4ⁿ": (
                "A typical mask holds half of the people, but far fewer than half of the sets. "
                "Each missing person halves the count."
            ),
        },
    ),
}
