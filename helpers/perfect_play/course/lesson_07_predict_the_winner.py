"""Lesson 07: the row game, by recursion on the margin."""

from functools import cache

from perfect_play import solvers
from perfect_play.course.authoring import exercise
from perfect_play.course.full_sizes import long_row
from perfect_play.course.judges import JUDGES
from perfect_play.problems.row.inputs import rows
from perfect_play.problems.row.mistakes import NO_NEGATION, VERDICT
from perfect_play.problems.row.rules import MisereRow, RowGame
from perfect_play.tutor import evidence
from perfect_play.tutor.pages import Block, Section, Words
from perfect_play.tutor.question import Question

LESSON = "07_predict_the_winner"
LONGEST = 300  # A cached call may count twice toward Python's limit of 1,000 waiting calls.
KEY_ON_THE_INTERVAL = (
    Words("A memo is enough here, if its key is only (i, j). With scores in it, few keys repeat."),
    Section(LESSON, "From who wins to by how much"),
)


def greedy_scores(row: list[int]) -> list[int]:
    scores, mover = [0, 0], 0
    while row:
        if row[0] >= row[-1]:
            scores[mover] += row[0]
            row = row[1:]
        else:
            scores[mover] += row[-1]
            row = row[:-1]
        mover = 1 - mover
    return scores


def _greedy_play(row: list[int]) -> list[Block]:
    left = list(row)
    taken = [left.pop(0 if left[0] >= left[-1] else -1) for _ in row]
    shares = zip(evidence.PLAYERS, (taken[::2], taken[1::2]), strict=True)
    lines = ((player, evidence.joined(share), sum(share)) for player, share in shares)
    return evidence.table("With greedy play, taking turns:", ("Player", "Takes", "Sum"), lines)


GREEDY_SCORES = exercise(
    greedy_scores,
    hints=(
        "The right end is `row[-1]`, and the row without it is `row[:-1]`.",
        "`mover` is 0 for the first player and 1 for the second. `1 - mover` turns each into the "
        "other.",
    ),
    explanation="A greedy player never looks ahead, so one loop plays the whole game. On the "
    "example it loses 12 to 234, where taking the 1 would have won 234 to 12.",
    inputs=rows(),
    evidence=_greedy_play,
    if_slow=(Words("The loop ends only when the row is empty, so each turn must shorten it."),),
)


def greedy_margin(row: list[int]) -> int:
    def margin(i: int, j: int) -> int:
        if i > j:
            return 0
        if row[i] >= row[j]:
            return row[i] - margin(i + 1, j)
        return row[j] - margin(i, j - 1)

    return margin(0, len(row) - 1)


GREEDY_MARGIN = exercise(
    greedy_margin,
    hints=(
        "In the first gap the mover takes `row[i]`. Which interval does that leave?",
        "Your margin is the number you take, minus the opponent's margin on what is left.",
    ),
    explanation="Each position has one move, so there is one line of play and no need for a "
    "cache. The minus sign changes sides.",
    inputs=rows(),
    evidence=_greedy_play,
    if_slow=(),
)


def predict_the_winner(row: list[int]) -> bool:
    @cache
    def margin(i: int, j: int) -> int:
        if i > j:
            return 0
        return max(row[i] - margin(i + 1, j), row[j] - margin(i, j - 1))

    return margin(0, len(row) - 1) >= 0


def _best_play(row: list[int]) -> list[Block]:
    tie = [Words("A tie goes to the first player.")] if solvers.row_margin(row) == 0 else []
    return [*evidence.scores(RowGame(row)), *tie]


PREDICT_THE_WINNER = exercise(
    predict_the_winner,
    hints=(
        "Ask by how much the mover wins on `row[i]` to `row[j]`. The scores so far do not "
        "change that.",
        "Taking the left end is worth `row[i] - margin(i + 1, j)`. Take the better of the two "
        "ends, and cache it.",
        "Turn the margin into True or False only at the very end. A tie is a win.",
    ),
    explanation="The margin treats both players alike and depends on (i, j) alone, so it "
    "caches well. One function with a minus sign for both sides is called negamax. The tie rule "
    "favours one player, so it is applied once, outside.",
    reference=solvers.predict_the_winner,
    inputs=rows(),
    full_size=long_row(LONGEST, "numbers", 0, 10**7, good=predict_the_winner),
    evidence=_best_play,
    mistakes=VERDICT,
    judges=JUDGES["predict_the_winner"],
    if_slow=KEY_ON_THE_INTERVAL,
)


def misere_margin(row: list[int]) -> int:
    @cache
    def margin(i: int, j: int) -> int:
        if i > j:
            return 0
        return min(row[i] - margin(i + 1, j), row[j] - margin(i, j - 1))

    return margin(0, len(row) - 1)


MISERE_MARGIN = exercise(
    misere_margin,
    hints=(
        "The two sums add up to the whole row, so a small sum for you means a small margin.",
        "A move is still worth the number taken minus the opponent's margin afterwards. Which "
        "of the two moves does the mover want now?",
    ),
    explanation="`max` becomes `min`, and nothing else changes. It is not the negative of the "
    "usual margin: with one number in the row, the first player still has to take it.",
    inputs=rows(),
    full_size=long_row(LONGEST, "numbers", 0, 10**7),
    evidence=lambda row: evidence.scores(MisereRow(row), sign=-1),
    mistakes=(NO_NEGATION,),
    if_slow=KEY_ON_THE_INTERVAL,
)


QUESTIONS = {
    "recall_07_hits": Question(
        ask=(
            "You key a memo of Can I Win on the whole list of picks so far, in order. What happens?"
        ),
        right="It is right, but saves nothing",
        choices={
            "It gives wrong answers": (
                "Wrong answers come from a key that says too little. This one says too much."
            ),
            "It is right, but saves nothing": "No key ever comes up twice, so there are no hits.",
            "It is right, and as fast as before": (
                "Picking 1 then 2, and 2 then 1, now have different keys, and both are searched."
            ),
        },
    ),
    "recall_07_mover": Question(
        ask="How did `wins` know whose turn it was?",
        right="It did not need to",
        choices={
            "From the size of the pool": "That would tell it, but it never looks.",
            "From an argument that flips at each call": (
                "Its only arguments are the pool and the amount remaining."
            ),
            "It did not need to": (
                "It speaks for the mover, whoever that is, since the rules treat both players "
                "alike."
            ),
        },
    ),
    "short_row": Question(
        ask="The row is 1, 5, 2. Can the first player win?",
        right="No",
        choices={
            "No": (
                "Either move uncovers the 5, and the game ends 3 to 5. Moving first can be a "
                "burden."
            ),
            "Yes, by taking the 2": "That uncovers the 5. You end with 2 + 1 against 5.",
            "Yes, by taking the 1": "That uncovers the 5 too. You end with 1 + 2 against 5.",
        },
    ),
    "tie_rule": Question(
        ask="The row 1, 2, 1 ends 2 to 2, so the first player wins. What does `mover_wins((1, "
        "2, 1), 0)` say?",
        right="False",
        choices={
            "True": (
                "Count the moves. After three, it is the second player who is asked `lead >= "
                "0`, and who claims the tie."
            ),
            "False": (
                "The row runs out on the second player's turn, so the base case gives the tie "
                "to them."
            ),
            "It depends on which end is tried first": (
                "The row is the same from both ends, and `or` gives the same answer in either "
                "order."
            ),
        },
    ),
}
