"""Lesson 19: searches that leave most of a tree unseen."""

from collections.abc import Iterator
from itertools import product
from math import inf
from random import Random
from typing import Any

from perfect_play.course.authoring import exercise
from perfect_play.tutor.evidence import joined
from perfect_play.tutor.exercise import Visits
from perfect_play.tutor.inputs import Args, Inputs, lists_up_to
from perfect_play.tutor.mistake import Mistake
from perfect_play.tutor.pages import Block, Section, Table, Words
from perfect_play.tutor.question import Question

Tree = Any  # a number, or a list of trees

CUT_OFF = (
    Words(
        "Take the moves as they come, and stop as soon as the rest cannot matter. Each "
        "call must be told all that the calls above it know, or it finds only some of the cuts."
    ),
    Section("19_alpha_beta", "The window"),
)


def numbers_seen(rows: list[list[int]]) -> int:
    sure_of, seen = -inf, 0
    for row in rows:
        held_to = inf
        for number in row:
            seen += 1
            held_to = min(held_to, number)
            if held_to <= sure_of:
                break
        sure_of = max(sure_of, held_to)
    return seen


def _why_numbers_seen(rows: list[list[int]]) -> list[Block]:
    lines = []
    for k, row in enumerate(rows):
        sure_of = max(map(min, rows[:k]), default="nothing yet")
        seen = row[: numbers_seen(rows[: k + 1]) - numbers_seen(rows[:k])]
        lines.append((joined(row), str(sure_of), joined(seen)))
    return [
        Words("A row is left at its first number that is no more than you are sure of:"),
        Table(("Row", "Sure of", "Seen"), tuple(lines)),
    ]


def _draw_rows(random: Random) -> Args:
    lengths = random.choices(range(1, 5), k=random.randint(3, 4))
    return ([random.choices(range(-9, 10), k=length) for length in lengths],)


NUMBERS_SEEN = exercise(
    numbers_seen,
    hints=(
        "Your opponent picks the smallest number of a row, so `held_to` is a `min`. You pick the "
        "best row, so `sure_of` is a `max`.",
        "Leave a row once `held_to` is at most `sure_of`. A row that can only equal one that you "
        "have is of no use either.",
    ),
    explanation="This is alpha–beta for a game of two moves: `sure_of` is alpha, and `held_to` is "
    "beta. A row that was left early cannot raise `sure_of`, so it does no harm that its value is "
    "not exact.",
    inputs=Inputs(
        "up to 2 rows of up to 2 numbers out of -4, 2, 7",
        lambda: [
            (list(rows),) for n in (1, 2) for rows in product(lists_up_to(2, (-4, 2, 7)), repeat=n)
        ],
        [([[5, 9, 6], [3, 9, 1], [8, 7, 6]],), ([[5], [3], [4, 9]],)],
        _draw_rows,
        draws=100,
    ),
    evidence=_why_numbers_seen,
)


def _full_tree(numbers: Iterator[int], moves: int, depth: int) -> Tree:
    if depth == 0:
        return next(numbers)
    return [_full_tree(numbers, moves, depth - 1) for _ in range(moves)]


def _counted_tree(seed: int) -> Tree:
    """The numbers differ, and none is one that Python shares, so that visits can be counted."""
    random = Random(seed)
    sizes = random.sample(range(1000, 100_000), 3**8)
    return _full_tree((random.choice((size, -size)) for size in sizes), 3, 8)


COUNTED = _counted_tree(2)


def _small_trees() -> list[Tree]:
    low = [-4, 2, 7, *([a] for a in (2, 7)), *map(list, product((-4, 2, 7), repeat=2))]
    trees = [list(children) for size in (1, 2) for children in product(low, repeat=size)]
    return sorted(trees, key=lambda tree: len(repr(tree)))


def _random_tree(random: Random, depth: int, top: int) -> Tree:
    return [
        _random_tree(random, depth - 1, top)
        if depth > 1 and random.random() < 0.8
        else random.randint(-top, top)
        for _ in range(random.randint(1, 3))
    ]


def _draw_tree(random: Random) -> Args:
    return (_random_tree(random, random.randint(2, 5), random.choice((2, 9, 9, 99_999))),)


def _smaller_trees(tree: Tree) -> Iterator[Tree]:
    """The tree less one move, or with one of its positions made an end."""
    if isinstance(tree, int) or len(repr(tree)) > 1500:
        return
    for k, child in enumerate(tree):
        before, after = tree[:k], tree[k + 1 :]
        if len(tree) > 1:
            yield before + after
        if isinstance(child, list):
            yield from ([*before, end, *after] for end in child if isinstance(end, int))
        yield from ([*before, smaller, *after] for smaller in _smaller_trees(child))


EXTREMES = [[99_999], [-99_999], [[99_999]], [[-99_999]], [-99_999, -99_999, -99_998]]

TREES = Inputs(
    "up to 2 levels of up to 2 moves, with ends out of -4, 2, 7",
    lambda: [(tree,) for tree in _small_trees()],
    [(tree,) for tree in (*EXTREMES, COUNTED)],
    _draw_tree,
    draws=400,
    neighbours=lambda tree: [(smaller,) for smaller in _smaller_trees(tree)],
)


def tree_value(tree: Tree) -> int:
    def value(tree: Tree, alpha: float, beta: float) -> float:
        if isinstance(tree, int):
            return tree
        best = -inf
        for child in tree:
            best = max(best, -value(child, -beta, -alpha))
            alpha = max(alpha, best)
            if alpha >= beta:
                break
        return best

    return int(value(tree, -inf, inf))


def _why_value(tree: Tree, *_: int) -> list[Block]:
    values = [tree_value(child) for child in tree]
    rows = tuple((str(k), str(value), str(-value)) for k, value in enumerate(values))
    return [
        Table(("Move", "Value for the opponent", "For the mover"), rows),
        Words(f"The best of these is {-min(values)}."),
    ]


def _unswapped(tree: Tree, alpha: float = -inf, beta: float = inf) -> float:
    """Alpha–beta that negates the window's ends and leaves them where they were."""
    if isinstance(tree, int):
        return tree
    best = -inf
    for child in tree:
        best = max(best, -_unswapped(child, -alpha, -beta))
        alpha = max(alpha, best)
        if alpha >= beta:
            break
    return best


UNSWAPPED = Mistake(
    "unswapped-window",
    "Your answers are those of a search that negates the ends of the window but does not swap "
    "them. The opponent's alpha then starts above their beta, so they stop after one move.",
    Section("19_alpha_beta", "The window"),
    matches=lambda behaviour, args: behaviour.acts_like([_unswapped], [args, *TREES.seeded()[:60]]),
)

TREE_VALUE = exercise(
    tree_value,
    hints=(
        "The child's player sees every number with the other sign. So their window is yours, "
        "with both ends negated, and swapped so that the smaller comes first.",
        "A better move raises `alpha`. Once `alpha` has reached `beta`, the opponent will not "
        "let the game come here.",
    ),
    explanation="It is negamax with two more arguments. The first window is as wide as can be, "
    "so the value at the top is exact, although many below it are only bounds.",
    inputs=TREES,
    visits=Visits(args=(COUNTED,), most=2200),
    evidence=_why_value,
    mistakes=(UNSWAPPED,),
    if_slow=CUT_OFF,
)


def can_reach(tree: Tree, target: int) -> bool:
    if isinstance(tree, int):
        return tree >= target
    # I get the target or more if my opponent gets -target or less, and so misses 1 - target.
    return any(not can_reach(child, 1 - target) for child in tree)


def _draw_target(random: Random) -> Args:
    (tree,) = _draw_tree(random)
    return tree, tree_value(tree) + random.choice((-2, -1, 0, 0, 1, 1, 2))


CAN_REACH = exercise(
    can_reach,
    hints=(
        "This is a question with a yes or a no, so one good move is enough, as in lesson 02. What "
        "must you ask about the position that the move leaves?",
        "You get 5 or more if your opponent gets -5 or less. With whole numbers, that means that "
        "they cannot reach -4.",
    ),
    explanation="This is lesson 02's search, and it is also alpha–beta with the window from "
    "target - 1 to target. No whole number lies inside that window, so every good move cuts.",
    inputs=Inputs(
        f"{TREES.about}, and a target of -2, 2, 3 or 7",
        lambda: list(product(_small_trees(), (-2, 2, 3, 7))),
        [*product(EXTREMES, (-99_999, 99_999)), (COUNTED, 0)],
        _draw_target,
        draws=400,
        neighbours=lambda tree, target: [(smaller, target) for smaller in _smaller_trees(tree)],
    ),
    visits=Visits(args=(COUNTED, 0), most=600),
    evidence=_why_value,
    if_slow=(
        Words(
            "Finding the value and then comparing it does more than was asked. Hand the target "
            "down, and stop at the first move that reaches it."
        ),
        Section("19_alpha_beta", "The window"),
    ),
)


def best_first_move(tree: Tree) -> int:
    def value(tree: Tree, sign: int, alpha: float, beta: float) -> float:
        """The value for the mover, who is the first player if `sign` is 1."""
        if isinstance(tree, int):
            return sign * tree
        best = -inf
        for child in tree:
            best = max(best, -value(child, -sign, -beta, -alpha))
            alpha = max(alpha, best)
            if alpha >= beta:
                break
        return best

    choice, alpha = 0, -inf
    for move, child in enumerate(tree):
        result = -value(child, -1, -inf, -alpha)
        if result > alpha:
            choice, alpha = move, result
    return choice


def _score(tree: Tree, first_moves: int) -> int:
    """The first player's score with best play, found with no cuts."""
    if isinstance(tree, int):
        return tree
    return (max if first_moves else min)(_score(child, not first_moves) for child in tree)


def _why_move(tree: Tree) -> list[Block]:
    rows = tuple((str(k), str(_score(child, False))) for k, child in enumerate(tree))
    return [Table(("Move", "The first player's score after best play"), rows)]


BEST_FIRST_MOVE = exercise(
    best_first_move,
    hints=(
        "To use one function for both players, pass a sign down, and multiply each end by it. Or "
        "write two halves: one raises alpha, and the other lowers beta.",
        "Give the top its own loop, which remembers the move. Pass its best result so far down "
        "as the end of the next window, or the later moves are searched with nothing known.",
        "A later move that comes back equal to the best so far was cut off, and may be far worse. "
        "Change your choice only for a result that is strictly better.",
    ),
    explanation="At the top, a result above alpha is exact. One that equals alpha is only a "
    "bound, so it must not replace the choice, and that also keeps the leftmost of equal moves.",
    inputs=TREES,
    visits=Visits(args=(COUNTED,), most=2200),
    evidence=_why_move,
    if_slow=CUT_OFF,
)


QUESTIONS = {
    "recall_no_move": Question(
        ask="A `Game` has no moves at some position, and its `ending` there is −1. Who has lost?",
        right="The player who would move there",
        choices={
            "The player who would move there": (
                "Every value is for the mover. One move earlier, the minus sign makes it +1 for "
                "the other player."
            ),
            "The first player": (
                "A value does not say which player is which. It is for whoever is to move."
            ),
            "The player who has just moved": (
                "That player has won. The ending is for the one who is left with no move."
            ),
        },
    ),
    "recall_early_stop": Question(
        ask="A search only asks who wins. Its first move leaves the opponent a losing position. "
        "How many more moves must it try?",
        right="None",
        choices={
            "One, to have something to compare": (
                "There is nothing better than a win, so there is nothing to compare."
            ),
            "None": (
                "One winning move is enough. With margins we lost that saving, and today we get it "
                "back."
            ),
            "All the others": "That is needed to show a loss, but not a win.",
        },
    ),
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
            "The work and the value": (
                "Alpha–beta does not guess. In any order, it gives the value that minimax gives."
            ),
            "The work, but not the value": (
                "A good move that is found early narrows the window for all the rest. But only "
                "moves that cannot matter are ever cut off."
            ),
        },
    ),
}
