"""The questions of lesson 19."""

from perfect_play.tutor.question import Question

QUESTIONS = {
    "hidden_numbers": Question(
        ask="Which hidden numbers must you see, to be sure of choosing the best row?",
        right="Only the one in row C",
        choices={
            "All three": (
                "Row A pays 5. Row B pays 3 at most, whatever is hidden there, because your "
                "opponent can always pick the 3."
            ),
            "Only the one in row C": (
                "Row A pays 5, and row B pays 3 at most. Row C pays anything up to 7, so it may "
                "be better or worse than A."
            ),
            "None: row C is best": "If row C hides a 1, your opponent picks it, and A was better.",
        },
    ),
    "opponents_window": Question(
        ask="Your window is from 2 to 6. You try a move. What is your opponent's window there?",
        right="From −6 to −2",
        choices={
            "From 2 to 6": "Those are your margins. A margin of 2 for you is −2 for them.",
            "From −2 to −6": "The signs are right, but alpha is the lower end, and −6 is lower.",
            "From −6 to −2": (
                "They can already hold you to 6, which is −6 for them. And you can already get "
                "2, so they will never be given more than −2."
            ),
        },
    ),
    "order_of_moves": Question(
        ask="The same search tries the squares of tic-tac-toe in another order. What can change?",
        right="The work, but not the value",
        choices={
            "Nothing": "A cut needs a good move to have been found already, so the order counts.",
            "The work, but not the value": (
                "A good move that is found early narrows the window for all the rest. But only "
                "moves that cannot matter are ever cut off."
            ),
            "The work and the value": (
                "Alpha–beta does not guess. In any order, it gives the value that minimax gives."
            ),
        },
    ),
}
