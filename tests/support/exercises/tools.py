"""What the brute forces of several lessons share."""

from itertools import combinations, permutations


def subsets(items):
    return [c for size in range(len(items) + 1) for c in combinations(items, size)]


def minimax(position, moves, sign=1):
    """The first player's lead. `moves(position, sign)` gives (points, the next position)."""
    leads = [
        sign * points + minimax(after, moves, -sign) for points, after in moves(position, sign)
    ]
    return (max if sign > 0 else min)(leads, default=0)


def pool(n):
    return list(range(1, n + 1))


def sequences(n):
    return [p for size in range(n + 1) for p in permutations(pool(n), size)]


def numbers_in(mask):
    return [i + 1 for i, digit in enumerate(reversed(f"{mask:b}")) if digit == "1"]


def from_flags(flags):
    return int("".join("01"[flag] for flag in flags)[::-1], 2)


def first_wins(items, total, reaching_wins=True, may_pass=True, turn=0):
    """Minimax from the first player's side, with no negation."""
    if total <= 0:
        return (turn == 1) == reaching_wins
    results = (
        first_wins(items[:i] + items[i + 1 :], total - item, reaching_wins, may_pass, 1 - turn)
        for i, item in enumerate(items)
        if may_pass or item <= total
    )
    return all(results) if turn else any(results)


def lead(row, choices=(max, min), sizes=(1,), sign=1):
    """The first player's sum less the second's, with a chooser for each player."""
    if not row:
        return 0
    splits = [s for k in sizes for s in ((row[:k], row[k:]), (row[-k:], row[:-k]))]
    return choices[0](sign * sum(a) + lead(b, choices[::-1], sizes, -sign) for a, b in splits)


def unused(mask, n):
    return [i for i in range(n) if not mask & 1 << i]
