"""The questions of lesson 18."""

from perfect_play.tutor.question import Question

QUESTIONS = {
    "four_positions": Question(
        ask="You are to move at S. What happens with best play?",
        right="You win, by moving to B",
        choices={
            "You win, by moving to A": "Your opponent then moves to End, and you have no move.",
            "You win, by moving to B": (
                "From B your opponent can only go to A. You move to End, and they have no move."
            ),
            "It is a draw, between A and B": (
                "The token could go to and fro for ever, but whoever moves at A would rather win."
            ),
        },
    ),
    "never_settled": Question(
        ask="We settle all that we can, and some positions still have no verdict. What are they?",
        right="Draws",
        choices={
            "Losses, because no winning move was found": (
                "A loss needs every move to lose. Each of these has a move that is still open."
            ),
            "Draws": (
                "None has a winning move, and each has a move to another of them. Both players "
                "can stay among them for ever, and whoever leaves loses."
            ),
            "It depends on the order in which we worked": (
                "A verdict that follows now still follows later, so every order settles the "
                "same positions."
            ),
        },
    ),
    "any_winning_move": Question(
        ask="You start in a won position, and always move to one that is lost for your opponent. "
        "Must you win?",
        right="No: the game may never end",
        choices={
            "Yes: every such move is a winning move": (
                "That is true when every move uses something up. Here a move may keep the win "
                "and bring it no nearer."
            ),
            "No: the game may never end": (
                "You cannot lose, and you could win at any time. But the won positions may form "
                "a cycle, and you may keep going round it."
            ),
            "No: you may still lose": (
                "Every reply to such a move gives you a won position again, so you always have "
                "a move."
            ),
        },
    ),
}
