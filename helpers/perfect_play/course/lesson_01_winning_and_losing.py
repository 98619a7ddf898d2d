"""Lesson 01: the race and Nim."""

from dataclasses import replace
from itertools import product

from perfect_play import solvers
from perfect_play.course.authoring import exercise
from perfect_play.course.judges import JUDGES
from perfect_play.problems.can_i_win.mistakes import NO_NEGATION_IN_NIM
from perfect_play.problems.race_rules import MisereRace, Race
from perfect_play.tutor import evidence
from perfect_play.tutor.exercise import FullSize
from perfect_play.tutor.inputs import Inputs, counts
from perfect_play.tutor.pages import Block, Words
from perfect_play.tutor.question import Question

USE_A_LIST = (
    Words(
        "Work upward from the end of the game and keep each verdict in a list, so that no "
        "position is worked out twice. Or find the pattern in the first few, and use that."
    ),
)


def one_verdict(after: list[bool]) -> bool:
    for opponent_wins in after:
        if not opponent_wins:
            return True
    return False


def _each_move(after: list[bool]) -> list[Block]:
    rows = ((k, "wins" if won else "loses") for k, won in enumerate(after, start=1))
    words = "You win if, after some move, your opponent loses:"
    return evidence.table(words, ("Your move", "Your opponent"), rows) or [
        Words("You have no move, so none of your moves leaves a loss.")
    ]


ONE_VERDICT = exercise(
    one_verdict,
    hints=(
        "The verdicts are your opponent's. Which do you hope to find among them, True or False?",
        "Go through the list, and return True at the first False. Only after the loop do you "
        "know that there was none.",
    ),
    explanation="One good move is enough, so `return True` is inside the loop. A loss needs "
    "every move to fail, so `return False` comes after it. `False in after` says the same.",
    inputs=Inputs(
        "up to 6 moves",
        lambda: [(list(after),) for n in range(7) for after in product((False, True), repeat=n)],
    ),
    evidence=_each_move,
    if_slow=(),
)


def race_move(largest: int, remaining: int) -> int:
    return remaining % (largest + 1)


RACE_MOVE = exercise(
    race_move,
    hints=(
        "A winning move leaves the opponent a losing position. With steps of up to 10, those "
        "are the multiples of 11. What are they with steps of up to `largest`?",
        "You want to leave a multiple of `largest + 1`. The `%` operator says how far above "
        "one you are.",
    ),
    explanation="The losing positions are the multiples of `largest + 1`, and the remainder "
    "is the step down to the nearest one. If you stand on one already, the remainder is 0.",
    inputs=Inputs(
        "steps of up to 10 and up to 12 remaining",
        lambda: [(largest, left) for left in range(1, 13) for largest in range(1, 11)],
        # No further, so that a plain recursion passes: memos come in lesson 03.
        [(largest, left) for left in range(13, 16) for largest in range(1, 11)],
    ),
    evidence=lambda largest, remaining: evidence.first_moves(Race(largest, remaining)),
    if_slow=USE_A_LIST,
)


def nim(stones: int) -> bool:
    wins = [False]  # With no stones left, the player to move has lost.
    for pile in range(1, stones + 1):
        verdict = False
        for take in (1, 2, 3):
            if take <= pile and not wins[pile - take]:
                verdict = True
        wins.append(verdict)
    return wins[stones]


NIM = exercise(
    nim,
    hints=(
        "With no stones left, the player to move has lost. Work out piles of 1 to 8 by hand.",
        "A pile wins if taking 1, 2 or 3 stones leaves a pile that loses. Keep the verdicts "
        "in a list, from 0 stones upward: the checker goes to 200.",
        "Or use the pattern: which piles lose, and what do they have in common?",
    ),
    explanation="Each pile is decided by the three below it, which are in the list already. "
    "The list shows that multiples of 4 lose, so `stones % 4 != 0` is a solution too, and "
    "only that one is fast enough at full size.",
    reference=solvers.nim,
    # So many draws that no pile is missed. Each is tried once.
    inputs=replace(counts(0, 16, 40, 41, 42, 43, 101, 150, 199, 200, middling=200), draws=2000),
    full_size=FullSize(
        about="2,147,483,647 stones",
        size=2**31 - 1,
        make=lambda random, stones: (stones,),
        traps=lambda: [(2**31 - fewer,) for fewer in (2, 3, 4)],
    ),
    evidence=lambda stones: evidence.verdict(Race(3, stones)),
    mistakes=(NO_NEGATION_IN_NIM,),
    judges=JUDGES["nim"],
    if_slow=USE_A_LIST,
)


def misere_nim(stones: int) -> bool:
    wins = [True]  # With no stones left, the opponent has taken the last one.
    for pile in range(1, stones + 1):
        verdict = False
        for take in (1, 2, 3):
            if take <= pile and not wins[pile - take]:
                verdict = True
        wins.append(verdict)
    return wins[stones]


MISERE_NIM = exercise(
    misere_nim,
    hints=(
        "It is not the opposite of Nim. One stone loses; what about 2, 3, 4 and 5?",
        "The rule for colouring is the same. Only the end changes: if you face no stones, "
        "your opponent took the last one, and you have won.",
    ),
    explanation="Only the first cell differs from Nim, and the whole pattern moves along by "
    "one: the losing piles are 1, 5, 9 and so on.",
    inputs=counts(1, 18),
    evidence=lambda stones: evidence.verdict(MisereRace(3, stones)),
    if_slow=USE_A_LIST,
)


QUESTIONS = {
    "recall_01_trap": Question(
        ask=(
            "The numbers are 1 to 6, each to be picked at most once, and whoever brings the sum "
            "to 7 or more wins. Who wins with best play?"
        ),
        right="The second player",
        choices={
            "The first player, by picking 1": "That leaves 6 to go, and the 6 is free.",
            "The second player": (
                "Whatever you pick, the number that makes 7 is still free. It is the trap of "
                "lesson 00."
            ),
            "The first player, by picking 6": "That leaves 1 to go, and any pick wins.",
        },
    ),
    "recall_01_range": Question(
        ask="You want to try each of the moves 1, 2 and 3. Which range gives them?",
        right="`range(1, 4)`",
        choices={
            "`range(1, 4)`": (
                "A range stops just before its end, so moves of up to n need `range(1, n + 1)`."
            ),
            "`range(1, 3)`": "That gives only 1 and 2: a range stops just before its end.",
            "`range(3)`": "That gives 0, 1 and 2, and adding 0 is no move.",
        },
    ),
    "eleven": Question(
        ask="It is your move, and 11 remain. You may add 1 to 10. What happens, if your "
        "opponent plays well?",
        right="I lose whatever I add",
        choices={
            "I win by adding 1": "That leaves 10, and your opponent adds 10 and wins.",
            "I win by adding 10": "That leaves 1, and your opponent adds 1 and wins.",
            "I lose whatever I add": (
                "Every move leaves between 1 and 10, and all of those win for the player who "
                "moves next."
            ),
        },
    ),
    "nim_twenty": Question(
        ask="The pile has 20 stones. Do you want to go first?",
        right="No, I want to go second",
        choices={
            "No, I want to go second": (
                "Answer 1 with 3, 2 with 2 and 3 with 1. Each round removes 4, and 20 is a "
                "multiple of 4."
            ),
            "Yes: 20 is not a multiple of 11": (
                "The 11 came from the largest step, 10, plus 1. Here the largest step is 3."
            ),
            "Yes: I take 2 and leave a multiple of 3": (
                "From 18 your opponent takes 2 and leaves 16. What can you always make two "
                "moves add up to, whatever the first is?"
            ),
        },
    ),
}
