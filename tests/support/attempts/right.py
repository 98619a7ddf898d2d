"""Right attempts, written in many ways, as the source text that a learner might paste."""

GUARDS = """
    if total <= 0:
        return True
    if n * (n + 1) // 2 < total:
        return False
"""


def guarded(body: str) -> str:
    return f"def can_i_win(n, total):{GUARDS}{body.lstrip(chr(10))}"


SETS = guarded("""
    known = {}
    def wins(pool, remaining):
        if pool in known:
            return known[pool]
        for pick in sorted(pool):
            if pick >= remaining or not wins(pool - {pick}, remaining - pick):
                known[pool] = True
                return True
        known[pool] = False
        return False
    return wins(frozenset(range(1, n + 1)), total)
""")

MASKS = guarded("""
    memo = [None] * (1 << (n + 1))
    def wins(mask, remaining):
        if remaining <= 0:
            return False
        if memo[mask] is not None:
            return memo[mask]
        result = False
        for pick in range(n, 0, -1):
            if not mask & (1 << (pick - 1)):
                if not wins(mask | (1 << (pick - 1)), remaining - pick):
                    result = True
                    break
        memo[mask] = result
        return result
    return wins(0, total)
""")

JUDGE = """
class Solution:
    def canIWin(self, maxChoosableInteger: int, desiredTotal: int) -> bool:
        if (1 + maxChoosableInteger) * maxChoosableInteger / 2 < desiredTotal:
            return False
        self.memo = {}
        return self.helper(list(range(1, maxChoosableInteger + 1)), desiredTotal)

    def helper(self, nums: List[int], desiredTotal):
        key = str(nums)
        if key in self.memo:
            return self.memo[key]
        if nums[-1] >= desiredTotal:
            return True
        for i in range(len(nums)):
            if not self.helper(nums[:i] + nums[i + 1:], desiredTotal - nums[i]):
                self.memo[key] = True
                return True
        self.memo[key] = False
        return False
"""

MARGIN_MEMO = """
def row_margin(row):
    @cache
    def best(i, j):
        if i == j:
            return row[i]
        return max(row[i] - best(i + 1, j), row[j] - best(i, j - 1))
    return best(0, len(row) - 1)
"""

MARGIN_TABLE = """
def row_margin(row):
    n = len(row)
    table = [[0] * n for _ in range(n)]
    for i in range(n):
        table[i][i] = row[i]
    for i in range(n - 1, -1, -1):
        for j in range(i + 1, n):
            table[i][j] = max(row[i] - table[i + 1][j], row[j] - table[i][j - 1])
    return table[0][n - 1]
"""

WINNER = """
class Solution:
    def PredictTheWinner(self, nums):
        @lru_cache(None)
        def score(i, j):
            if i > j:
                return 0
            return sum(nums[i:j + 1]) - min(score(i + 1, j), score(i, j - 1))
        return 2 * score(0, len(nums) - 1) >= sum(nums)
"""

BUCKETS = """
def equal_subsets(values, k):
    if sum(values) % k:
        return False
    share = sum(values) // k
    values.sort()
    sums = [0] * k
    def place():
        if not values:
            return True
        value = values.pop()
        for i in range(k):
            if sums[i] + value <= share:
                sums[i] += value
                if place():
                    return True
                sums[i] -= value
            if sums[i] == 0:
                break
        values.append(value)
        return False
    return place()
"""

GROUP_BY_GROUP = """
class Solution:
    def canPartitionKSubsets(self, nums, k):
        if sum(nums) % k:
            return False
        share = sum(nums) // k
        nums.sort(reverse=True)
        if nums[0] > share:
            return False
        used = [False] * len(nums)
        def fill(start, left, filled):
            if left == 0:
                return True
            if filled == share:
                return fill(0, left - 1, 0)
            for i in range(start, len(nums)):
                if not used[i] and filled + nums[i] <= share:
                    used[i] = True
                    if fill(i + 1, left, filled + nums[i]):
                        return True
                    used[i] = False
            return False
        return fill(0, k, 0)
"""

BREADTH_FIRST = """
class Solution:
    def shortestPathLength(self, graph: List[List[int]]) -> int:
        queue = deque((node, frozenset([node]), 0) for node in range(len(graph)))
        seen = set()
        while queue:
            node, visited, steps = queue.popleft()
            if len(visited) == len(graph):
                return steps
            if (node, visited) not in seen:
                seen.add((node, visited))
                for there in graph[node]:
                    queue.append((there, visited | {there}, steps + 1))
"""

FLOYD = """
def visit_all(graph):
    n = len(graph)
    far = [[0 if a == b else 1 if b in graph[a] else inf for b in range(n)] for a in range(n)]
    for via, a, b in product(range(n), repeat=3):
        far[a][b] = min(far[a][b], far[a][via] + far[via][b])
    best = [[inf] * n for _ in range(1 << n)]
    for start in range(n):
        best[1 << start][start] = 0
    for mask in range(1 << n):
        for a in range(n):
            for b in range(n):
                if mask >> a & 1 and not mask >> b & 1:
                    best[mask | 1 << b][b] = min(best[mask | 1 << b][b], best[mask][a] + far[a][b])
    return min(best[-1])
"""

RIGHT = {
    "can_i_win: sets": SETS,
    "can_i_win: masks, large first": MASKS,
    "can_i_win: strings on self": JUDGE,
    "can_i_win: no early exit": MASKS.replace("break", "pass"),
    "can_i_win: no early exit, sets": guarded("""
    @cache
    def wins(pool, remaining):
        if remaining <= 0:
            return False
        results = []
        for pick in pool:
            rest = pool - {pick}
            results.append(not wins(rest, remaining - pick))
        return any(results)
    return wins(frozenset(range(1, n + 1)), total)
"""),
    "can_i_win: bottom up": guarded("""
    table = [0] * (1 << n)
    for mask in range((1 << n) - 1, -1, -1):
        so_far = 0
        for i in range(n):
            if mask >> i & 1:
                so_far += i + 1
        if so_far >= total:
            continue
        for i in range(n):
            bit = 1 << i
            if not mask & bit:
                if not table[mask | bit]:
                    table[mask] = 1
    return table[0]
"""),
    "can_i_win: bottom up, by the numbers free": guarded("""
    table = [None] * (1 << n)
    for free in range(1 << n):
        picks = [i + 1 for i in range(n) if free >> i & 1]
        remaining = total - n * (n + 1) // 2 + sum(picks)
        table[free] = remaining > 0 and any(
            pick >= remaining or not table[free ^ 1 << (pick - 1)] for pick in picks)
    return table[-1]
"""),
    "can_i_win: bottom up, for the first player": guarded("""
    table = [False] * (1 << n)
    for mask in reversed(range(1 << n)):
        used = [i + 1 for i in range(n) if mask >> i & 1]
        if sum(used) >= total:
            table[mask] = len(used) % 2 == 1
        else:
            later = [table[mask | 1 << i] for i in range(n) if not mask >> i & 1]
            table[mask] = all(later) if len(used) % 2 else any(later)
    return table[0]
"""),
    "can_i_win: bottom up, with helpers": """
def has(mask, pick):
    return mask >> (pick - 1) & 1
def add(mask, pick):
    return mask | 1 << (pick - 1)
"""
    + guarded("""
    table = {}
    for mask in reversed(range(1 << n)):
        so_far = sum(pick for pick in range(1, n + 1) if has(mask, pick))
        free = [pick for pick in range(1, n + 1) if not has(mask, pick)]
        table[mask] = so_far < total and not all([table[add(mask, pick)] for pick in free])
    return table[0]
"""),
    "can_i_win: shared list, two players": guarded("""
    used, memo = [False] * (n + 1), {}
    def first_wins(so_far, first):
        if so_far >= total:
            return not first
        key = tuple(used)
        if key not in memo:
            results = []
            for pick in range(1, n + 1):
                if not used[pick]:
                    used[pick] = True
                    results.append(first_wins(so_far + pick, not first))
                    used[pick] = False
            memo[key] = any(results) if first else all(results)
        return memo[key]
    return first_wins(0, True)
"""),
    "can_i_win: global, cleared": "known = {}\n" + SETS.replace("known = {}", "known.clear()"),
    "can_i_win: global, whole game": """
@cache
def wins(pool, remaining):
    return any(p >= remaining or not wins(pool[:i] + pool[i + 1:], remaining - p)
               for i, p in enumerate(pool))
"""
    + guarded("    return wins(tuple(range(1, n + 1)), total)"),
    "nim: pattern": "class Solution:\n    def canWinNim(self, n):\n        return min(n % 4, 1)",
    "nim: cached": """
@cache
def nim(stones):
    print("trying", stones)
    return any(not nim(stones - take) for take in (1, 2, 3) if take <= stones)
""",
    "misere_nim: plain recursion": """
def misere_nim(stones):
    return stones == 0 or any([not misere_nim(stones - t) for t in (1, 2, 3) if t <= stones])
""",
    "race_move: plain recursion": """
def race_move(largest, remaining):
    steps = range(1, min(largest, remaining) + 1)
    return max([step for step in steps if not race_move(largest, remaining - step)], default=0)
""",
    "use_twice: two bits a number": """
def use_twice(n, total):
    numbers = 2 * list(range(1, n + 1))
    @cache
    def wins(mask, remaining):
        return remaining > 0 and any([
            not wins(mask | 1 << i, remaining - pick)
            for i, pick in enumerate(numbers) if not mask >> i & 1
        ])
    return total <= 0 or (total <= sum(numbers) and wins(0, total))
""",
    "row_margin: memo": MARGIN_MEMO,
    "row_margin: table": MARGIN_TABLE,
    "row_margin: slices": """
def row_margin(row):
    @cache
    def best(rest):
        return max(rest[0] - best(rest[1:]), rest[-1] - best(rest[:-1])) if rest else 0
    return best(tuple(row))
""",
    "row_margin: numpy": "import numpy\n"
    + MARGIN_TABLE.replace("[[0] * n for _ in range(n)]", "numpy.zeros((n, n))"),
    "predict_the_winner: scores": WINNER,
    "equal_subsets: buckets": BUCKETS,
    "equal_subsets: group by group": GROUP_BY_GROUP,
    "equal_subsets: table": """
def equal_subsets(values, k):
    share, spare = divmod(sum(values), k)
    if spare:
        return False
    filled = [0] + [-1] * ((1 << len(values)) - 1)
    for mask in range(len(filled)):
        for i, value in enumerate(values):
            if filled[mask] >= 0 and not mask >> i & 1 and filled[mask] + value <= share:
                filled[mask | 1 << i] = (filled[mask] + value) % share
    return filled[-1] == 0
""",
    "visit_all: breadth first": BREADTH_FIRST,
    "visit_all: distances, then a table": FLOYD,
    "reachable_sums: a set": """
def reachable_sums(values):
    sums = {0}
    for value in values:
        sums |= {s + value for s in sums}
    return sum(1 << s for s in sums)
""",
    "kayles: a Game that keeps zeros": """
import perfect_play
class Pins(perfect_play.Game):
    def __init__(self, rows):
        self.start = rows
    def moves(self, rows):
        return [(i, left, count) for i, pins in enumerate(rows)
                for count in (1, 2) for left in range(pins - count + 1)]
    def after(self, rows, move):
        i, left, count = move
        return rows[:i] + (left, rows[i] - left - count) + rows[i + 1:]
def kayles(rows):
    return perfect_play.solve(Pins(rows)) > 0
""",
    "circle_margin: rows": MARGIN_TABLE
    + """
def circle_margin(row):
    if len(row) == 1:
        return row[0]
    return max(row[i] - row_margin(row[i + 1:] + row[:i]) for i in range(len(row)))
""",
}
