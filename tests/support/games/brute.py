"""Slow, obvious solvers that share no code with the helpers or the lessons."""

from functools import cache
from itertools import permutations, product


@cache
def pick_game(pool, remaining):
    """(value, length) of Can I Win for the mover, with a frozenset of numbers left."""
    if remaining <= 0:
        return -1, 0
    if not pool:
        return 0, 0
    results = [pick_game(pool - {pick}, remaining - pick) for pick in pool]
    best = max(-value for value, _ in results)
    lengths = [length + 1 for value, length in results if -value == best]
    return best, min(lengths) if best > 0 else max(lengths)


def pool_of(n, mask=0):
    return frozenset(k + 1 for k in range(n) if not mask & 2**k)


def used_sum(mask):
    return sum(k + 1 for k, digit in enumerate(reversed(bin(mask))) if digit == "1")


def mask_value(n, total, mask):
    return pick_game(pool_of(n, mask), total - used_sum(mask))[0]


def can_i_win(n, total):
    return total <= 0 or pick_game(pool_of(n), total)[0] > 0


def tree_nodes(pool, remaining):
    if remaining <= 0:
        return 1
    return 1 + sum(tree_nodes(pool - {pick}, remaining - pick) for pick in pool)


def scores(row):
    """(mover's score, other's score), by playing out every line."""
    if not row:
        return 0, 0
    (a, b), (c, d) = scores(row[1:]), scores(row[:-1])
    return max((row[0] + b, a), (row[-1] + d, c))


def margin(row):
    mine, theirs = scores(list(row))
    return mine - theirs


def race_wins(largest, remaining):
    losing = set()
    for position in range(remaining + 1):
        if losing.isdisjoint(range(position - largest, position)):
            losing.add(position)
    return remaining not in losing


def equal_subsets(values, k):
    return any(
        len(
            {
                sum(v for v, g in zip(values, groups, strict=True) if g == group)
                for group in range(k)
            }
        )
        == 1
        for groups in product(range(k), repeat=len(values))
    )


def visit_all(graph):
    nodes = range(len(graph))
    far = [[0 if a == b else 1 if b in graph[a] else 99 for b in nodes] for a in nodes]
    for via, a, b in product(nodes, repeat=3):
        far[a][b] = min(far[a][b], far[a][via] + far[via][b])
    return min(
        sum(far[a][b] for a, b in zip(order, order[1:], strict=False))
        for order in permutations(nodes)
    )


def game_value(game, position):
    moves = list(game.moves(position))
    if not moves:
        return game.ending(position)
    return max(game.points(position, m) - game_value(game, game.after(position, m)) for m in moves)


def small_games(largest_n):
    return [(n, t) for n in range(1, largest_n + 1) for t in range(n * (n + 1) // 2 + 3)]


def small_rows(longest, numbers=(-1, 0, 2, 3)):
    return [list(row) for size in range(1, longest + 1) for row in product(numbers, repeat=size)]
