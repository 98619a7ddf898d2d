"""Brute forces and attempts for the exercises of lesson 18."""

from functools import cache
from itertools import product

from support.exercises.kinds import brute_force, right, slip, slow, small_only, wrong


@brute_force
def won_at_once(moves):
    return sorted({p for p, targets in enumerate(moves) for q in targets if moves[q] == []})


slip("won_at_once", "any(", "all(")


@brute_force
def safe_positions(moves):
    def can_go_on(position, steps):
        return steps == 0 or any(can_go_on(after, steps - 1) for after in moves[position])

    return [p for p in range(len(moves)) if not can_go_on(p, len(moves))]


slip("safe_positions", "if open_moves[before] == 0:", "if open_moves[before] == 1:")
slip("safe_positions", "sorted(safe)", "safe")


@wrong("safe_positions")
def some_way_to_an_end(moves):
    safe = set()
    for _ in moves:
        safe |= {p for p, row in enumerate(moves) if not row or safe.intersection(row)}
    return sorted(safe)


@right("safe_positions")
def peel_with_sets(moves):
    ahead, behind = [set(row) for row in moves], [[] for _ in moves]
    for a, row in enumerate(moves):
        for b in row:
            behind[b].append(a)
    safe = [p for p, row in enumerate(moves) if not row]
    for b in safe:
        for a in behind[b]:
            ahead[a].remove(b)
            if not ahead[a]:
                safe.append(a)
    return sorted(safe)


@slow("safe_positions")
def every_walk(moves):
    def ends(position, path):
        return position not in path and all(ends(p, path | {position}) for p in moves[position])

    return [p for p in range(len(moves)) if ends(p, frozenset())]


@small_only("safe_positions")
def sweep_until_still(moves):
    safe, size = set(), -1
    while size < len(safe):
        size = len(safe)
        safe |= {p for p, row in enumerate(moves) if safe.issuperset(row)}
    return sorted(safe)


@brute_force
def misere_lengths(moves):
    @cache
    def within(position, limit):
        """The mover's result, if the game is called a draw after this many moves."""
        if not moves[position]:
            return 1
        return max(-within(after, limit - 1) for after in moves[position]) if limit else 0

    limits = range(len(moves) + 1)
    return [next((k for k in limits if within(p, k)), -1) for p in range(len(moves))]


slip("misere_lengths", "% 2 == 1", "% 2 == 0")
slip("misere_lengths", "queue.popleft()", "queue.pop()")


@wrong("misere_lengths")
def both_sides_hurry(moves):
    left = [-1 if row else 0 for row in moves]
    for k, p in product(range(len(moves)), repeat=2):
        if left[p] == -1 and any(left[after] == k for after in moves[p]):
            left[p] = k + 1
    return left


@wrong("misere_lengths")
def memo_with_repeats_as_draws(moves):
    memo = {}

    def length(p):
        if p not in memo:
            memo[p] = -1
            later = [length(after) for after in moves[p]]
            losses = [k for k in later if k > 0 and k % 2]
            if losses or -1 not in later:
                memo[p] = min(losses) + 1 if losses else max(later, default=-1) + 1
        return memo[p]

    return [length(p) for p in range(len(moves))]


@right("misere_lengths")
def level_by_level(moves):
    behind, count = [[] for _ in moves], [len(row) for row in moves]
    for a, row in enumerate(moves):
        for b in row:
            behind[b].append(a)
    left, level, k = [-1] * len(moves), {p for p, row in enumerate(moves) if not row}, 0
    while level:
        for p in level:
            left[p] = k
        earlier = [a for b in level for a in behind[b] if left[a] < 0]
        for a in earlier:
            count[a] -= 1
        level, k = {a for a in earlier if k % 2 or not count[a]}, k + 1
    return left


@small_only("misere_lengths")
def a_sweep_for_each_length(moves):
    left = [-1 if row else 0 for row in moves]
    for k in range(1, len(moves)):
        for p, row in enumerate(moves):
            if left[p] < 0 and k % 2:
                if all(left[after] >= 0 and left[after] % 2 == 0 for after in row):
                    left[p] = k
            elif left[p] < 0 and any(left[after] == k - 1 for after in row):
                left[p] = k
    return left


def chase_within(rooms, limit):
    """Who wins in at most this many moves, or 0."""

    @cache
    def winner(mouse, cat, turn):
        if mouse in (0, cat):
            return 2 if mouse else 1
        if turn == limit:
            return 0
        if turn % 2:
            return max((winner(mouse, r, turn + 1) for r in rooms[cat] if r), key=[1, 0, 2].index)
        return max((winner(r, cat, turn + 1) for r in rooms[mouse]), key=[2, 0, 1].index)

    return winner(1, 2, 0)


@brute_force
def cat_and_mouse(rooms):
    return chase_within(rooms, 2 * len(rooms) ** 2)  # A quickest win repeats no position.


slip("cat_and_mouse", "len([room for room in rooms[cat] if room != 0])", "len(rooms[cat])")
slip("cat_and_mouse", " or open_moves[before] == 0", "")


@wrong("cat_and_mouse")
def a_repeat_is_stored_as_a_draw(rooms):
    memo = {}

    def winner(mouse, cat, cats_turn):
        if mouse in (0, cat):
            return 2 if mouse else 1
        key = mouse, cat, cats_turn
        if key not in memo:
            memo[key] = 0
            if cats_turn:
                results = [winner(mouse, r, False) for r in rooms[cat] if r]
            else:
                results = [winner(r, cat, True) for r in rooms[mouse]]
            memo[key] = max(results, key=([1, 0, 2] if cats_turn else [2, 0, 1]).index)
        return memo[key]

    return winner(1, 2, False)


@right("cat_and_mouse")
def on_the_whole_graph(rooms):
    behind, count, wins = {}, {}, {}
    for position in product(range(len(rooms)), range(1, len(rooms)), (False, True)):
        mouse, cat, cats_turn = position
        if mouse in (0, cat):
            wins[position] = cats_turn == (mouse == cat)
            continue
        if cats_turn:
            ahead = [(mouse, r, False) for r in rooms[cat] if r]
        else:
            ahead = [(r, cat, True) for r in rooms[mouse]]
        count[position] = len(ahead)
        for after in ahead:
            behind.setdefault(after, []).append(position)
    stack = list(wins)
    while stack:
        position = stack.pop()
        for before in behind.get(position, ()):
            count[before] -= 1
            if before not in wins and not (wins[position] and count[before]):
                wins[before] = not wins[position]
                stack.append(before)
    return {True: 1, False: 2, None: 0}[wins.get((1, 2, False))]
