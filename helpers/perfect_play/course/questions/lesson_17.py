"""The questions of lesson 17."""

from perfect_play.tutor.question import Question

QUESTIONS = {
    "two_heaps": Question(
        ask="There are two heaps, of 3 stones and 5. Which move wins?",
        right="Take 2 from the heap of 5",
        choices={
            "Take the whole heap of 5": "Your opponent takes the whole heap of 3, and has won.",
            "Take 2 from the heap of 5": (
                "That leaves 3 and 3. Whatever your opponent does to one heap, you can do to "
                "the other, so you are never the one without a move."
            ),
            "Take 2 from the heap of 3": (
                "That leaves 1 and 5, and your opponent leaves 1 and 1. You take one of those "
                "stones, and they take the last."
            ),
        },
    ),
    "two_wins": Question(
        ask="Two games lie side by side. Played alone, each is a win for the mover. Who wins "
        "their sum?",
        right="It depends on the games",
        choices={
            "The mover, who can win both": (
                "Take two Nim heaps of one stone. Each wins alone, but together they lose: you "
                "take one, and your opponent takes the last."
            ),
            "The other player, since the wins cancel": (
                "They do in two equal heaps. But heaps of 1 and 2 each win alone, and together "
                "they win too."
            ),
            "It depends on the games": (
                "Any one Nim heap wins alone. Yet heaps of 1 and 1 lose, and heaps of 1 and 2 win."
            ),
        },
    ),
    "mex_gap": Question(
        ask="A position has three moves. They lead to positions with the numbers 0, 1 and 3. "
        "What is its own number?",
        right="2",
        choices={
            "2": (
                "Like a Nim heap of 2, it can move to 0 and to 1, and not to 2. We shall see "
                "that the extra move to 3 is no help to anyone."
            ),
            "3": (
                "That counts the moves. But a heap of 3 can be cut to 2, which this position "
                "cannot reach, and no move leaves a heap as it was."
            ),
            "4": (
                "That is one more than the largest. But a heap of 4 can be cut to 2, which "
                "this position cannot reach."
            ),
        },
    ),
    "kayles_split": Question(
        ask="In Kayles, a row of 1 pin has the number 1, and a row of 3 has the number 3. You "
        "knock the second pin out of a row of 5. What is the number of what you leave?",
        right="2",
        choices={
            "4": "That is 1 + 3. The numbers of games side by side are combined with XOR.",
            "2": "You leave a sum of two games, rows of 1 and 3, and 1 ^ 3 is 2.",
            "0": (
                "That is the mex of 1 and 3. Mex is for a choice between moves. These two rows "
                "come from one move, and both are still there to be played."
            ),
        },
    ),
}
