"""Wrong attempts. Most are a right one with a single slip in it."""

from support.attempts.right import (
    BREADTH_FIRST,
    BUCKETS,
    FLOYD,
    GROUP_BY_GROUP,
    JUDGE,
    MARGIN_MEMO,
    MARGIN_TABLE,
    MASKS,
    RIGHT,
    SETS,
    WINNER,
    guarded,
)


def slip(source: str, *changes: str) -> str:
    """The source with each piece replaced by the one after it."""
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    return source


def as_verdict(source: str, test: str = ">= 0") -> str:
    return f"{source}\ndef predict_the_winner(row):\n    return row_margin(row) {test}"


ZERO_GUARD = "    if total <= 0:\n        return True\n"
POOL_GUARD = "n * (n + 1) // 2 < total"
DOWNWARD = "range(n - 1, -1, -1)"
REMAINDER = "sum(values) % k"
USED_TABLE = RIGHT["can_i_win: bottom up"]
FREE_TABLE = RIGHT["can_i_win: bottom up, by the numbers free"]
TURN_TABLE = RIGHT["can_i_win: bottom up, for the first player"]
MASKS_DOWN = "range((1 << n) - 1, -1, -1)"

GREEDY = """
def row_margin(row):
    sums = [0, 0]
    for turn in range(len(row)):
        sums[turn % 2] += row.pop(0) if row[0] >= row[-1] else row.pop()
    return sums[0] - sums[1]
"""

DEPTH_FIRST = """
def visit_all(graph):
    memo = {}
    def steps(node, mask):
        if mask == (1 << len(graph)) - 1:
            return 0
        if (node, mask) in memo:
            return memo[node, mask]
        memo[node, mask] = inf
        memo[node, mask] = 1 + min(steps(there, mask | 1 << there) for there in graph[node])
        return memo[node, mask]
    return min(steps(node, 1 << node) for node in range(len(graph)))
"""

FIRST_GROUP = """
def equal_subsets(values, k):
    if sum(values) % k:
        return False
    share = sum(values) // k
    values.sort(reverse=True)
    def take(start, need):
        if need == 0:
            return True
        for i in range(start, len(values)):
            if 0 < values[i] <= need and take(i + 1, need - values[i]):
                values[i] = 0
                return True
        return False
    return all(take(0, share) for _ in range(k))
"""

# For each mistake: (exercise, source).
UNSWAPPED = """
def tree_value(tree, alpha=float("-inf"), beta=float("inf")):
    if isinstance(tree, int):
        return tree
    best = float("-inf")
    for child in tree:
        best = max(best, -tree_value(child, -alpha, -beta))
        alpha = max(alpha, best)
        if alpha >= beta:
            break
    return best
"""

CAPPED = """
def cat_and_mouse(rooms):
    @cache
    def winner(mouse, cat, moves):
        if mouse in (0, cat) or moves == 2 * len(rooms):
            return 1 if mouse == 0 else 2 * (mouse == cat)
        if moves % 2:
            ends = [winner(mouse, room, moves + 1) for room in rooms[cat] if room]
        else:
            ends = [winner(room, cat, moves + 1) for room in rooms[mouse]]
        mover = 1 + moves % 2
        return mover if mover in ends else 0 if 0 in ends else 3 - mover
    return winner(1, 2, 0)
"""

NAMED = {
    "move-cap": [
        ("cat_and_mouse", CAPPED),
        ("cat_and_mouse", slip(CAPPED, "2 * len(rooms)", "2 * len(rooms) + 2")),
    ],
    "unswapped-window": [
        ("tree_value", UNSWAPPED),
        ("tree_value", slip(UNSWAPPED, "alpha >= beta", "alpha > beta")),
    ],
    "no-negation": [
        ("can_i_win", slip(SETS, "not wins", "wins")),
        ("can_i_win", slip(MASKS, "not wins", "wins")),
        ("can_i_win", slip(JUDGE, "not self.helper", "self.helper")),
        ("row_margin", slip(MARGIN_MEMO, "- best", "+ best")),
        ("row_margin", slip(MARGIN_TABLE, "- table", "+ table")),
        ("predict_the_winner", as_verdict(slip(MARGIN_MEMO, "- best", "+ best"))),
        ("nim", "def nim(n):\n    return n <= 3 or any(nim(n - take) for take in (1, 2, 3))"),
    ],
    "strict-reach": [
        ("can_i_win", slip(SETS, "pick >= remaining", "pick > remaining")),
        ("can_i_win", slip(MASKS, "remaining <= 0", "remaining < 0")),
        ("can_i_win", slip(MASKS, "remaining <= 0", "remaining < 0", POOL_GUARD, "False")),
    ],
    "remaining-key": [
        ("can_i_win", slip(SETS, "pool in known", "remaining in known", "[pool]", "[remaining]")),
        ("can_i_win", slip(MASKS, "memo[mask]", "memo[remaining]")),
        ("can_i_win", slip(JUDGE, "str(nums)", "desiredTotal")),
    ],
    "mixed-bits": [
        ("can_i_win", slip(MASKS, "| (1 << (pick - 1))", "| (1 << pick)")),
        ("can_i_win", slip(MASKS, "& (1 << (pick - 1))", "& (1 << pick)")),
        (
            "can_i_win",
            guarded("""
    def wins(free, remaining):
        return any(i + 1 >= remaining or not wins(free & ~(2 << i), remaining - i - 1)
                   for i in range(n) if free >> i & 1)
    return wins((1 << n) - 1, total)
"""),
        ),
        ("mask_of", "def mask_of(numbers):\n    return sum(2**number for number in numbers)"),
    ],
    "unknown-as-loss": [
        ("can_i_win", slip(MASKS, "[None]", "[False]")),
        ("can_i_win", slip(MASKS, "[None] * (1 << (n + 1))", "defaultdict(bool)")),
        ("can_i_win", slip(SETS, "pool in known", "known.get(pool)")),
        ("can_i_win", slip(MASKS, "[None]", "[False]", " is not None", "")),
        ("can_i_win", slip(SETS, "known[pool] = True", "pass")),
    ],
    "shared-cache": [
        ("can_i_win", "known = {}\n" + slip(SETS, "known = {}", "pass")),
        ("can_i_win", slip(SETS, "    known = {}\n", "", "(n, total)", "(n, total, known={})")),
        (
            "can_i_win",
            slip(JUDGE, "self.memo = {}", "pass", "Solution:", "Solution:\n    memo = {}"),
        ),
        ("can_i_win", "memo = [None] * (1 << 15)\n" + slip(MASKS, "memo = [None]", "[None]")),
        (
            "row_margin",
            """
@cache
def best(i, j):
    return 0 if i > j else max(ROW[i] - best(i + 1, j), ROW[j] - best(i, j - 1))
def row_margin(row):
    global ROW
    ROW = row
    return best(0, len(row) - 1)
""",
        ),
    ],
    "no-zero-guard": [
        ("can_i_win", slip(MASKS, ZERO_GUARD, "")),
        ("can_i_win", slip(SETS, "<= 0:\n        return True", "<= 0:\n        return False")),
    ],
    "no-pool-guard": [
        ("can_i_win", slip(SETS, POOL_GUARD, "False")),
        ("can_i_win", slip(MASKS, POOL_GUARD, "n * (n + 1) // 2 <= total")),
        ("can_i_win", slip(MASKS, POOL_GUARD, "sum(range(n)) < total")),
        ("can_i_win", slip(SETS, POOL_GUARD, "n * (n + 1) < total")),
        ("can_i_win", slip(JUDGE, "/ 2 < desiredTotal", "< 0")),
    ],
    "greedy": [
        ("row_margin", GREEDY),
        ("predict_the_winner", as_verdict(slip(GREEDY, ">= row", "> row"))),
        (
            "predict_the_winner",
            as_verdict(
                slip(
                    MARGIN_MEMO,
                    "max(row[i] - best(i + 1, j), row[j] - best(i, j - 1))",
                    "row[i] - best(i + 1, j) if row[i] >= row[j] else row[j] - best(i, j - 1)",
                )
            ),
        ),
    ],
    "key-collision": [
        ("can_i_win", slip(SETS, "pool - {pick}", "pool")),
        (
            "visit_all",
            slip(DEPTH_FIRST, "(node, mask) in memo", "mask in memo", "[node, mask]", "[mask]"),
        ),
    ],
    "better-than-possible": [
        ("equal_subsets", f"def equal_subsets(values, k):\n    return {REMAINDER} == 0"),
        ("visit_all", "def visit_all(graph):\n    return len(graph) - 1"),
    ],
    "tie-loses": [
        ("predict_the_winner", as_verdict(MARGIN_TABLE, "> 0")),
        ("predict_the_winner", slip(WINNER, ">= sum", "> sum")),
    ],
    "parity": [
        ("row_margin", "def row_margin(row):\n    return abs(sum(row[::2]) - sum(row[1::2]))"),
        ("row_margin", "def f(row):\n    return sum(x * (-1)**i for i, x in enumerate(row))"),
        ("predict_the_winner", "def predict_the_winner(row):\n    return True"),
        ("predict_the_winner", "def f(row):\n    return sum(row[::2]) >= sum(row[1::2])"),
    ],
    "fill-order": [
        ("row_margin", slip(MARGIN_TABLE, DOWNWARD, "range(n)")),
        ("row_margin", slip(MARGIN_TABLE, "range(i + 1, n)", "range(n - 1, i, -1)")),
        ("row_margin", slip(MARGIN_TABLE, DOWNWARD, "range(n)", "[[0]", "[[None]")),
        ("predict_the_winner", as_verdict(slip(MARGIN_TABLE, DOWNWARD, "range(n)"))),
        ("can_i_win", slip(USED_TABLE, MASKS_DOWN, "range(1 << n)")),
        ("can_i_win", slip(FREE_TABLE, "in range(1 << n)", f"in {MASKS_DOWN}")),
        ("can_i_win", slip(TURN_TABLE, "reversed(range(1 << n))", "range(1 << n)")),
        ("can_i_win", slip(USED_TABLE, "mask | bit", "mask & bit")),
    ],
    "no-remainder-check": [
        ("equal_subsets", slip(GROUP_BY_GROUP, "sum(nums) % k", "False")),
        (
            "equal_subsets",
            slip(
                BUCKETS,
                REMAINDER,
                "False",
                "sum(values) //",
                "-(-sum(values) //",
                "// k\n",
                "// k)\n",
            ),
        ),
    ],
    "shared-items": [
        ("equal_subsets", slip(GROUP_BY_GROUP, "used[i] = True", "pass")),
        (
            "equal_subsets",
            """
def equal_subsets(values, k):
    sums = [0]
    for value in values:
        sums += [s + value for s in sums]
    return sum(values) % k == 0 and sums.count(sum(values) // k) >= k
""",
        ),
    ],
    "no-backtracking": [
        ("equal_subsets", FIRST_GROUP),
        ("equal_subsets", slip(FIRST_GROUP, "values.sort(reverse=True)", "pass")),
        ("equal_subsets", slip(BUCKETS, "sums[i] -= value", "return False")),
    ],
    "fixed-start": [
        ("visit_all", slip(BREADTH_FIRST, "in range(len(graph)))", "in [0])")),
        ("visit_all", slip(FLOYD, "for start in range(n)", "for start in [0]")),
    ],
    "memo-on-cycles": [
        ("visit_all", DEPTH_FIRST),
        ("visit_all", slip(DEPTH_FIRST, "in graph[node]", "in reversed(graph[node])")),
        (
            "visit_all",
            """
def visit_all(graph):
    path = set()
    @cache
    def steps(node, seen):
        if len(seen) == len(graph):
            return 0
        path.add((node, seen))
        onward = [(there, seen | {there}) for there in graph[node]]
        best = min([steps(*state) for state in onward if state not in path], default=999)
        path.remove((node, seen))
        return best + 1
    return min(steps(node, frozenset([node])) for node in range(len(graph)))
""",
        ),
    ],
    "no-return": [
        ("nim", "def nim(stones):\n    print(stones % 4 != 0)"),
        ("nim", "def nim(stones):\n    if stones % 4:\n        return True"),
        ("can_i_win", slip(SETS, "return wins(frozenset", "wins(frozenset")),
        ("row_margin", slip(MARGIN_MEMO, "return max", "max")),
    ],
}

# Wrong in ways that have no name, though several give the same answers as one that has.
NAMELESS = [
    ("can_i_win", guarded("    return True")),
    ("can_i_win", guarded("    return False")),
    ("can_i_win", guarded("    return total % (n + 1) != 0")),
    ("can_i_win", slip(SETS, "remaining - pick", "remaining")),
    ("can_i_win", slip(SETS, "range(1, n + 1)", "range(1, n)")),
    ("can_i_win", slip(SETS, "pick >= remaining", "pick == remaining")),
    ("can_i_win", slip(SETS, "False\n        return False", "True\n        return True")),
    ("can_i_win", slip(MASKS, "result = True", "result = False")),
    ("can_i_win", slip(MASKS, "if not mask &", "if mask &")),
    ("can_i_win", slip(MASKS, "remaining <= 0", "remaining >= 0")),
    ("can_i_win", slip(MASKS, "<= 0:\n            return False", "<= 0:\n            return True")),
    (
        "can_i_win",
        slip(
            MASKS, "not wins", "wins", "not mask &", "mask &", "[None]", "[0]", " is not None", ""
        ),
    ),
    ("can_i_win", slip(USED_TABLE, "return table[0]", "return table[-1]")),
    ("can_i_win", slip(USED_TABLE, "if not mask & bit", "if True")),
    ("can_i_win", slip(USED_TABLE, "if not table[mask | bit]", "if True")),
    ("can_i_win", slip(USED_TABLE, "table[mask] = 1", "table[mask] == 1")),
    ("can_i_win", slip(TURN_TABLE, "= len(used) % 2 == 1", "= False")),
    ("can_i_win", "import random\ndef can_i_win(n, total):\n    return random.random() < 0.5"),
    ("row_margin", "def row_margin(row):\n    return sum(row)"),
    ("row_margin", slip(MARGIN_MEMO, "max(", "min(")),
    ("row_margin", slip(MARGIN_MEMO, "return row[i]\n", "return 0\n")),
    (
        "row_margin",
        slip(MARGIN_MEMO, "return best(0, len(row) - 1)", "return abs(best(0, len(row) - 1))"),
    ),
    ("row_margin", slip(MARGIN_TABLE, "[[0]", "[[None]", "table[0][n - 1]", "table[n - 1][0]")),
    ("row_margin", slip(MARGIN_TABLE, "[[0]", "[[None]", "table[i][i] = row[i]", "pass")),
    ("predict_the_winner", as_verdict(MARGIN_MEMO, "** 2 >= 0")),
    ("predict_the_winner", "def predict_the_winner(row):\n    return False"),
    ("visit_all", slip(BREADTH_FIRST, "in graph[node]", "in set(graph[node]) - visited")),
    ("visit_all", slip(BREADTH_FIRST, "return steps", "return steps + 1")),
]
