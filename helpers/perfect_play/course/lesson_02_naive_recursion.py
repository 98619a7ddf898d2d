"""Lesson 02: plain recursion over the pool. The inputs are small enough to need no cache."""

from perfect_play.course.authoring import exercise
from perfect_play.problems.can_i_win.inputs import pools, reachable
from perfect_play.problems.can_i_win.mistakes import STRICT_REACH_IN_PICKS, guards
from perfect_play.problems.can_i_win.rules import CanIWin, MisereCanIWin
from perfect_play.problems.race_rules import Race
from perfect_play.tutor import evidence
from perfect_play.tutor.inputs import Inputs
from perfect_play.tutor.pages import Block, Words
from perfect_play.tutor.question import Question

SHRINK = (Words("Check that each call is given a smaller pool than the call before it."),)

_BEYOND_THE_POOL = [(n, total) for n in range(1, 6) for total in range(n * (n + 1) // 2 + 3, 24)]
_ANY_TOTAL = pools(6, traps=_BEYOND_THE_POOL).where(lambda n, total: total >= 1)


def race_wins(largest: int, remaining: int) -> bool:
    if remaining <= 0:
        return False
    for move in range(1, largest + 1):
        if not race_wins(largest, remaining - move):
            return True
    return False


RACE_WINS = exercise(
    race_wins,
    hints=(
        "After your move, `remaining - move` are left, and your opponent is the mover. Which "
        "call says whether they can win?",
        "The move is good if that call gives False. `largest` is handed on unchanged.",
    ),
    explanation="The call speaks for your opponent, so a move is good when it gives False. "
    "Every call has less remaining than the one before, so the base case is always reached.",
    inputs=Inputs(
        "steps of up to 4 and up to 12 remaining",
        lambda: [(largest, left) for left in range(13) for largest in range(1, 5)],
    ),
    evidence=lambda largest, remaining: evidence.verdict(Race(largest, remaining)),
    if_slow=(Words("Check that each call has less remaining than the call before it."),),
)


def count_games(n: int, total: int) -> int:
    def games(pool: frozenset[int], remaining: int) -> int:
        if remaining <= 0 or not pool:
            return 1
        return sum(games(pool - {pick}, remaining - pick) for pick in pool)

    return games(frozenset(range(1, n + 1)), total)


def _every_game(n: int, total: int) -> list[Block]:
    games = enumerate(map(evidence.joined, evidence.plays(CanIWin(n, total))), start=1)
    return evidence.table("The complete games:", ("Game", "Picks"), games)


COUNT_GAMES = exercise(
    count_games,
    hints=(
        "A finished game counts as one. A game is finished when nothing remains, or when the "
        "pool is empty.",
        "The second gap counts the games that follow one pick. What are the pool and the "
        "remaining amount after it? `wins` makes the same call.",
    ),
    explanation="This is the recursion of `wins`, but it adds up every pick. Nobody's "
    "point of view matters to a count, so there is no `not`.",
    inputs=_ANY_TOTAL,
    evidence=_every_game,
    if_slow=SHRINK,
)


def winning_picks(n: int, total: int) -> list[int]:
    def is_winning(pick: int, pool: frozenset[int], remaining: int) -> bool:
        return pick >= remaining or not wins(pool - {pick}, remaining - pick)

    def wins(pool: frozenset[int], remaining: int) -> bool:
        return any(is_winning(pick, pool, remaining) for pick in pool)

    pool = frozenset(range(1, n + 1))
    if sum(pool) < total:
        return []
    return [pick for pick in sorted(pool) if is_winning(pick, pool, total)]


WINNING_PICKS = exercise(
    winning_picks,
    hints=(
        "`wins` stops at the first good pick. Here you put the same question to every first "
        "pick, and keep those that pass.",
        "A pick is good if it reaches the total, or if the opponent cannot win afterwards.",
        "If the whole pool adds up to less than the total, no pick wins. Test that first.",
    ),
    explanation="One test says whether a pick wins. The search needs only some pick to pass "
    "it; the list wants them all.",
    inputs=_ANY_TOTAL,
    evidence=lambda n, total: evidence.first_moves(CanIWin(n, total)),
    mistakes=(STRICT_REACH_IN_PICKS, *guards()),
    if_slow=SHRINK,
)


def misere_can_i_win(n: int, total: int) -> bool:
    def wins(pool: frozenset[int], remaining: int) -> bool:
        for pick in pool:
            if pick < remaining and not wins(pool - {pick}, remaining - pick):
                return True
        return False

    return wins(frozenset(range(1, n + 1)), total)


MISERE_CAN_I_WIN = exercise(
    misere_can_i_win,
    hints=(
        "Say the sentence again for the new rule. Is a pick that reaches the total ever good?",
        "You win if some pick stays below what remains and also leaves the opponent unable to win.",
    ),
    explanation="`pick >= remaining or` has become `pick < remaining and`. A player whose "
    "every pick reaches the total has no good move, so the loop ends in False.",
    inputs=pools(6).where(reachable),
    evidence=lambda n, total: [
        Words("Here, whoever reaches the total loses."),
        *evidence.verdict(MisereCanIWin(n, total)),
    ],
    if_slow=SHRINK,
)


QUESTIONS = {
    "recall_02_rule": Question(
        ask=(
            "You have three moves. Two leave your opponent a winning position, and one leaves a "
            "losing position. What is your own position?"
        ),
        right="Winning",
        choices={
            "Winning": "The choice is yours, so one move that leaves a loss is enough.",
            "Losing": "You would be lost only if every move left a winning position.",
            "It depends on what your opponent does": (
                "A losing position loses whatever its mover does, as long as you go on playing "
                "well."
            ),
        },
    ),
    "recall_02_twelve": Question(
        ask=(
            "With the numbers 1 to 10, a total of 11 was lost, but a total of 12 was won by "
            "picking 1. Why?"
        ),
        right="It leaves the opponent 11 to go",
        choices={
            "Small picks are always the safest": (
                "With a total of 11, picking 1 loses at once, to the 10."
            ),
            "The first player wins every even total": (
                "Lesson 01 found that 22 and 40 are both lost."
            ),
            "It leaves the opponent 11 to go": (
                "They cannot finish, and whatever they pick, you can."
            ),
        },
    ),
    "three_four": Question(
        ask="The pool is {1, 2, 3} and 4 remain. What will `wins` return?",
        right="False",
        choices={
            "True, by picking 1": "That leaves 3 to go, and your opponent has the 3.",
            "False": (
                "Whatever you pick, your opponent can finish. This is the tree that you labelled."
            ),
            "True, by picking 2": (
                "That leaves 2 to go. The 2 is gone, but the 3 passes the total, and passing "
                "wins too."
            ),
        },
    ),
    "small_pool": Question(
        ask="The pool is {1, 2, 3} and 7 remain, so nobody can get there. What does `wins` return?",
        right="True",
        choices={
            "True": (
                "The empty pool gives False, and three levels of `not` turn that into True. "
                "Your opponent cannot win, but that does not mean that you can."
            ),
            "False": (
                "It should, but follow it down. With an empty pool it returns False, and each "
                "level above flips that: three flips."
            ),
            "It never returns": (
                "It does end: each call has a smaller pool, and with no picks left the "
                "loop is skipped."
            ),
        },
    ),
}
