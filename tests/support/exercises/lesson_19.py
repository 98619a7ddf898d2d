"""Brute forces and attempts for the exercises of lesson 19."""

from math import inf

from support.exercises.kinds import brute_force, right, slip, slow, wrong


def score(tree, maximising, ends_for_the_mover=True):
    """The first player's result, by plain minimax."""
    if isinstance(tree, int):
        return tree if maximising or not ends_for_the_mover else -tree
    results = [score(child, not maximising, ends_for_the_mover) for child in tree]
    return max(results) if maximising else min(results)


def clamped(tree, alpha, beta):
    """Alpha–beta that never returns a value outside its window."""
    if type(tree) is not list:
        return tree
    for k in range(len(tree)):
        alpha = max(alpha, -clamped(tree[k], -beta, -alpha))
        if alpha >= beta:
            return beta
    return alpha


def two_halves(tree, maximising, alpha, beta):
    if isinstance(tree, int):
        return tree
    for child in tree:
        result = two_halves(child, not maximising, alpha, beta)
        if maximising:
            alpha = max(alpha, result)
        else:
            beta = min(beta, result)
        if alpha >= beta:
            break
    return alpha if maximising else beta


@brute_force
def numbers_seen(rows):
    return sum(
        all(min(earlier) < number for earlier in rows[:k] for number in row[:place])
        for k, row in enumerate(rows)
        for place in range(len(row))
    )


slip("numbers_seen", "held_to <= sure_of", "held_to < sure_of")
slip("numbers_seen", "max(sure_of, held_to)", "held_to")


@brute_force
def tree_value(tree):
    return score(tree, True)


slip("tree_value", "-beta, -alpha", "-alpha, -beta")
slip("tree_value", "best = -inf", "best = 0")
slow("tree_value")(lambda tree: score(tree, True))
right("tree_value")(lambda tree: clamped(tree, -inf, inf))


@slow("tree_value")
def only_the_parent_is_heard(tree, beta=inf):
    if isinstance(tree, int):
        return tree
    best = -inf
    for child in tree:
        best = max(best, -only_the_parent_is_heard(child, -best))
        if best >= beta:
            break
    return best


@right("tree_value")
def from_the_right(tree, alpha=-inf, beta=inf):
    if isinstance(tree, int):
        return tree
    for child in reversed(tree):
        alpha = max(alpha, -from_the_right(child, -beta, -alpha))
        if alpha >= beta:
            break
    return alpha


@right("tree_value")
def with_a_stack(tree):
    stack = [[iter(tree), -inf, inf]]
    while True:
        moves, alpha, beta = stack[-1]
        child = next(moves, None) if alpha < beta else None
        if isinstance(child, list):
            stack.append([iter(child), -beta, -alpha])
            continue
        if child is None:
            child = stack.pop()[1]
        if not stack:
            return child
        stack[-1][1] = max(stack[-1][1], -child)


@brute_force
def can_reach(tree, target):
    return score(tree, True) >= target


slip("can_reach", "child, 1 - target", "child, -target")
slip("can_reach", "tree >= target", "tree > target")
slow("can_reach")(lambda tree, target: score(tree, True) >= target)
slow("can_reach")(lambda tree, target: clamped(tree, -inf, inf) >= target)
right("can_reach")(lambda tree, target: clamped(tree, target - 1, target) >= target)


@brute_force
def best_first_move(tree):
    results = [score(child, False, ends_for_the_mover=False) for child in tree]
    return results.index(max(results))


slip("best_first_move", "result > alpha", "result >= alpha")
slip("best_first_move", "sign * tree", "tree")
slow("best_first_move")(lambda tree: best_first_move(tree))


@wrong("best_first_move")
def hopes_for_the_largest_end(tree):
    def largest(tree):
        return tree if isinstance(tree, int) else max(map(largest, tree))

    return max(range(len(tree)), key=lambda k: largest(tree[k]))


@slow("best_first_move")
def a_fresh_window_for_each_move(tree):
    return max(range(len(tree)), key=lambda k: two_halves(tree[k], False, -inf, inf))


@right("best_first_move")
def with_max_and_min(tree):
    results = [-inf]
    for child in tree:
        results.append(two_halves(child, False, max(results), inf))
    return results.index(max(results)) - 1
