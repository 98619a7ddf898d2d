"""Brute forces and attempts for the exercises of lesson 12."""

from support.exercises.kinds import brute_force, slip
from support.exercises.tools import lead


@brute_force
def chomp_after(position, move):
    squares = [(r, c) for r, length in enumerate(position) for c in range(length)]
    kept = [r for r, c in squares if r < move[0] or c < move[1]]
    return tuple(kept.count(r) for r in range(len(position)))


slip("chomp_after", "min(length, column)", "column")


@brute_force
def halving(stones):
    wins = [False]
    for left in range(1, stones + 1):
        wins.append(not wins[-1] or (left % 2 == 0 and not wins[left // 2]))
    return wins[stones]


slip("halving", "stones % 2 == 0 and ", "")


@brute_force
def kayles(rows):
    grundy = [0]
    for pins in range(1, 13):
        seen = {grundy[a] ^ grundy[pins - k - a] for k in (1, 2) for a in range(pins - k + 1)}
        grundy.append(min(set(range(20)) - seen))
    return any(sum(grundy[pins] >> bit & 1 for pins in rows) % 2 for bit in range(5))


slip("kayles", "in (1, 2)", "in (1,)")


@brute_force
def circle_margin(row):
    return max(x - lead((row + row)[i + 1 : i + len(row)]) for i, x in enumerate(row))


slip("circle_margin", "== len(self.start)", "> len(self.start)")
