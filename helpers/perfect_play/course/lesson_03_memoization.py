"""Lesson 03: the same recursions, on inputs that are hopeless without a cache."""

from functools import cache
from itertools import combinations

from perfect_play import solvers
from perfect_play.course.authoring import exercise
from perfect_play.course.full_sizes import large_pool
from perfect_play.course.judges import JUDGES
from perfect_play.engine.search import solver_for
from perfect_play.problems.can_i_win import mistakes
from perfect_play.problems.can_i_win.inputs import pools
from perfect_play.problems.can_i_win.rules import CanIWin, UseTwice, pool_total
from perfect_play.problems.race_rules import Race
from perfect_play.tutor import evidence
from perfect_play.tutor.exercise import FullSize
from perfect_play.tutor.inputs import Inputs
from perfect_play.tutor.pages import Block, Words
from perfect_play.tutor.question import Question


def count_races(largest: int, total: int) -> int:
    memo: dict[int, int] = {}

    def races(remaining: int) -> int:
        if remaining == 0:
            return 1
        if remaining in memo:
            return memo[remaining]
        count = 0
        for move in range(1, min(largest, remaining) + 1):
            count += races(remaining - move)
        memo[remaining] = count
        return count

    return races(total)


def _first_steps(largest: int, total: int) -> list[Block]:
    steps = Race(largest, total).moves(total)
    rows = ((step, total - step, count_races(largest, total - step)) for step in steps)
    words = "Add up the ways to go on after each first step:"
    return evidence.table(words, ("First step", "Remaining", "Ways"), rows)


COUNT_RACES = exercise(
    count_races,
    hints=(
        "The answer depends only on `remaining`, so that is the key. Looking it up takes two "
        "lines: an `if`, and a `return`.",
        "If `remaining in memo`, return what is stored there. At the end, store `count` under "
        "the same key.",
    ),
    explanation="Each amount remaining is worked out once, and after that it is a hit. So a "
    "total of 40 needs 40 entries, however many sequences there are.",
    inputs=Inputs(
        "steps of up to 4 and a total of up to 12",
        lambda: [(largest, total) for total in range(1, 13) for largest in range(1, 5)],
        [(largest, total) for total in range(40, 12, -1) for largest in range(1, 5)],
    ),
    evidence=_first_steps,
)


def count_nodes(n: int, total: int) -> int:
    known: dict[frozenset[int], int] = {}

    def nodes(pool: frozenset[int], remaining: int) -> int:
        if remaining <= 0:
            return 1
        if pool not in known:
            known[pool] = 1 + sum(nodes(pool - {pick}, remaining - pick) for pick in pool)
        return known[pool]

    return nodes(frozenset(range(1, n + 1)), total)


def _subtrees(n: int, total: int) -> list[Block]:
    game = CanIWin(n, total)
    size = solver_for(game).size
    rows = ((pick, size(game.after(0, pick))) for pick in game.moves(0))
    words = "The tree is one node for the start, and a smaller tree for each first pick:"
    return evidence.table(words, ("First pick", "Nodes"), rows)


COUNT_NODES = exercise(
    count_nodes,
    hints=(
        "Two positions may share a key only if the trees below them are the same.",
        "Picking 1 and 2 leaves as much to go as picking 3, but not the same moves. "
        "Which of the two arguments fixes the other?",
    ),
    explanation="Within one game the pool fixes what remains, so the pool alone is a "
    "complete key. The count can be huge, but at most 2^n pools are ever worked out.",
    inputs=pools(6, 9, [(10, 40), (12, 60)]).where(lambda n, total: total >= 1),
    full_size=large_pool(15),
    evidence=_subtrees,
    mistakes=(mistakes.REMAINING_KEY,),
)


def any_pool(numbers: list[int], total: int) -> bool:
    if total <= 0:
        return True
    if sum(numbers) < total:
        return False

    @cache
    def wins(pool: frozenset[int], remaining: int) -> bool:
        for pick in pool:
            if pick >= remaining or not wins(pool - {pick}, remaining - pick):
                return True
        return False

    return wins(frozenset(numbers), total)


def _each_opening(numbers: list[int], total: int) -> list[Block]:
    if total <= 0:
        return [Words("A total of 0 is reached before anyone moves, and the first player wins.")]
    if sum(numbers) < total:
        return [Words("The whole pool adds up to less than the total, so nobody can win.")]

    def comes_of(pick: int) -> str:
        if pick >= total:
            return "reaches the total"
        rest = [number for number in numbers if number != pick]
        return f"leaves a {'win' if any_pool(rest, total - pick) else 'loss'} for the opponent"

    rows = ((pick, comes_of(pick)) for pick in numbers)
    return evidence.table("Every first pick, and what comes of it:", ("Pick", "It"), rows)


ANY_POOL = exercise(
    any_pool,
    hints=(
        "You win if some pick reaches the total, or leaves your opponent unable to win.",
        "Loop over the pool, and return True at the first good pick. Return False after the loop.",
        "Put `@cache` on the line above `def wins`. It is inside `any_pool`, so each game gets a "
        "fresh memo.",
    ),
    explanation="The search never needed the numbers to be 1 to n. Only the starting pool and "
    "the guard for a small pool have changed.",
    inputs=Inputs(
        "up to 4 numbers out of 1, 2, 3, 4, 7",
        lambda: [
            (list(numbers), total)
            for size in range(1, 5)
            for numbers in combinations((1, 2, 3, 4, 7), size)
            for total in range(sum(numbers) + 2)
        ],
        [([20, 9, 14], 24), ([*range(1, 14)], 77), ([*range(1, 14)], 80), ([*range(2, 15)], 100)],
        lambda random: (random.sample(range(1, 21), 7), random.randint(21, 70)),
        draws=30,
    ),
    evidence=_each_opening,
)


def can_i_win(n: int, total: int) -> bool:
    if total <= 0:
        return True
    if n * (n + 1) // 2 < total:
        return False

    @cache
    def wins(pool: frozenset[int], remaining: int) -> bool:
        for pick in pool:
            if pick >= remaining or not wins(pool - {pick}, remaining - pick):
                return True
        return False

    return wins(frozenset(range(1, n + 1)), total)


def _on_masks(n: int, total: int) -> bool:
    """What a judge usually gets: the memo of lesson 04."""

    @cache
    def wins(mask: int, remaining: int) -> bool:
        for pick in range(1, n + 1):
            bit = 1 << (pick - 1)
            if not mask & bit and (pick >= remaining or not wins(mask | bit, remaining - pick)):
                return True
        return False

    return total <= pool_total(n) and wins(0, total)


CAN_I_WIN = exercise(
    can_i_win,
    hints=(
        "Deal with the two special cases first: a total of 0, and a pool that is too small.",
        "Write `wins(pool, remaining)` inside `can_i_win`, so that each game has its own cache.",
        "Put `@cache` on the inner function. Its arguments become the key, so the pool has to be "
        "a `frozenset`.",
    ),
    explanation="Two guards come first, and the sentence of lesson 02 does the rest. The "
    "cache is made anew in each call, so no game can see another's answers.",
    reference=solvers.can_i_win,
    # The last two are among the costliest without a cache, in either order of moves.
    inputs=pools(7, 11, [(10, 0), (10, 11), (10, 40), (11, 67), (13, 80), (13, 77)]),
    full_size=FullSize(
        about="n = 20, and a total of up to 300",
        size=20,
        least=2,
        # With this total, a search that stops at its first win meets one position in 36.
        make=lambda random, n: (n, pool_total(n)),
        traps=lambda: [(20, 0), (20, 21), (20, 79), (20, 209), (20, 211), (20, 300)],
        good=_on_masks,
    ),
    evidence=lambda n, total: evidence.verdict(CanIWin(n, total)),
    mistakes=mistakes.CAN_I_WIN,
    judges=JUDGES["can_i_win"],
)


def use_twice(n: int, total: int) -> bool:
    if total <= 0:
        return True
    if n * (n + 1) < total:
        return False

    @cache
    def wins(pool: tuple[int, ...], remaining: int) -> bool:
        for i, pick in enumerate(pool):
            if pick >= remaining or not wins(pool[:i] + pool[i + 1 :], remaining - pick):
                return True
        return False

    return wins(tuple(sorted(2 * list(range(1, n + 1)))), total)


USE_TWICE = exercise(
    use_twice,
    hints=(
        "A set cannot hold a number twice. What else could describe the pool, and be a key?",
        "A sorted tuple such as `(1, 1, 2, 3, 3)` works, and so does a tuple of counts. Either "
        "way, the same pool must always give the same key.",
        "The guard for a small pool changes too: the pool adds up to twice as much.",
    ),
    explanation="The pool is a sorted tuple, so it makes no difference which of two equal "
    "numbers was taken. Each number is there 0, 1 or 2 times, which makes 3^n positions.",
    inputs=pools(4, 6, [(6, 41), (7, 48), (7, 55), (7, 57)], copies=2),
    full_size=large_pool(10, copies=2),
    evidence=lambda n, total: [
        Words(f"The pool starts as {sorted(2 * list(range(1, n + 1)))}."),
        *evidence.verdict(UseTwice(n, total)),
    ],
    mistakes=mistakes.guards(copies=2),
)


QUESTIONS = {
    "recall_03_not": Question(
        ask="A pick does not reach the total. Which test says that it wins all the same?",
        right="`not wins(pool - {pick}, remaining - pick)`",
        choices={
            "`wins(pool - {pick}, remaining - pick)`": (
                "That call speaks for your opponent, who moves next. You want it to be False."
            ),
            "`not wins(pool, remaining - pick)`": (
                "That leaves the pick in the pool, where it could be used again."
            ),
            "`not wins(pool - {pick}, remaining - pick)`": (
                "The pick leaves the pool, less remains, and `not` changes sides."
            ),
        },
    ),
    "recall_03_position": Question(
        ask="In the Race to 100, what was a position?",
        right="The amount remaining",
        choices={
            "The amount remaining": (
                "That is all that you need to play on. Keep the thought: it returns in this lesson."
            ),
            "The list of the moves so far": (
                "It does not matter how the sum got to 93, only that 7 remain."
            ),
            "The sum, and whose turn it is": (
                "A verdict is for the mover, whoever that is, so the turn is not needed."
            ),
        },
    ),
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
            "It is right on some games and wrong on others": (
                "That makes it dangerous: it passes (10, 11), (4, 6) and (6, 16), and fails (4, 9)."
            ),
            "It raises an error": (
                "A dict cannot know that two positions differ. It hands back whatever it "
                "stored under that key."
            ),
        },
    ),
    "shared_memo": Question(
        ask="We ask `leaky_wins` about (10, 11), which is lost, and then about (10, 10). What "
        "is the second answer?",
        right="False",
        choices={
            "False": (
                "Both games start with the same pool, so the second gets the first one's answer."
            ),
            "True": (
                "That is the truth, but the function does not get as far as trying a pick. "
                "The full pool is already in the memo."
            ),
            "It depends on the order of the picks": (
                "No pick is tried: the very first lookup is a hit."
            ),
        },
    ),
}
