import sys
from collections import defaultdict
from functools import cache, lru_cache

import networkx as nx
import numpy as np
import pytest

from perfect_play import count_calls, draw_calls, record_calls
from perfect_play.recording.calls import watch_calls

MEMO = {}
SEEDED = {0: 0, 1: 1}


def plain(n):
    return n if n < 2 else plain(n - 1) + plain(n - 2)


@cache
def cached(n):
    return n if n < 2 else cached(n - 1) + cached(n - 2)


def global_dict(n):
    if n not in MEMO:
        MEMO[n] = n if n < 2 else global_dict(n - 1) + global_dict(n - 2)
    return MEMO[n]


def seeded(n):
    if n not in SEEDED:
        SEEDED[n] = seeded(n - 1) + seeded(n - 2)
    return SEEDED[n]


def passed_dict(n, memo=None):
    memo = {} if memo is None else memo
    if (known := memo.get(n)) is not None:
        return known
    memo[n] = n if n < 2 else passed_dict(n - 1, memo) + passed_dict(n - 2, memo)
    return memo[n]


def inner_cached(n):
    @lru_cache(None)
    def fib(k):
        return k if k < 2 else sum(fib(k - back) for back in (1, 2))

    return fib(n)


def inner_list(n):
    memo = [None] * (n + 1)

    def fib(k):
        if memo[k] is None:
            memo[k] = k if k < 2 else fib(k - 1) + fib(k - 2)
        return memo[k]

    return fib(n)


class Solution:
    def by_dict(self, n):
        self.memo = {}
        return self.dfs(n)

    def dfs(self, n):
        if n in self.memo:
            return self.memo[n]
        self.memo[n] = n if n < 2 else self.dfs(n - 1) + self.dfs(n - 2)
        return self.memo[n]

    def by_cache(self, n):
        return self.fib(n)

    @cache  # noqa: B019
    def fib(self, n):
        return n if n < 2 else self.fib(n - 1) + self.fib(n - 2)


def memoize(function):
    table = {}

    def wrapper(*args):
        if args not in table:
            table[args] = function(*args)
        return table[args]

    return wrapper


@memoize
def decorated(n):
    return n if n < 2 else decorated(n - 1) + decorated(n - 2)


def count(tree, flag):
    return sum(value for _, value in tree.nodes(data=flag))


def test_plain_recursion():
    tree = record_calls(plain, 10)
    assert nx.is_arborescence(tree) and len(tree) == count_calls(plain, 10) == 177
    assert (count(tree, "repeat"), count(tree, "hit")) == (177 - 11, 0)
    assert all(data["result"] == plain(**data["arguments"]) for data in tree.nodes.values())


@pytest.mark.parametrize(
    "function",
    [
        *(cached, global_dict, passed_dict, inner_cached, inner_list, decorated),
        *(Solution().by_dict, Solution().by_cache, Solution().fib),
    ],
)
def test_every_kind_of_memo_shows_its_hits_even_when_warm(function):
    before = cached, vars(Solution)["fib"], sys.gettrace()
    for _ in range(2):
        tree = record_calls(function, 10)
        assert nx.is_arborescence(tree) and tree.graph["notes"] == []
        assert (len(tree), count(tree, "hit"), count(tree, "stored")) == (19, 8, 11)
        assert tree.graph["answer"] == function(10) == 55
    assert before == (cached, vars(Solution)["fib"], sys.gettrace())


def test_a_memo_that_holds_base_cases_is_kept_and_mentioned():
    tree = record_calls(seeded, 10)
    assert len(tree) == 19 and "not empty" in tree.graph["notes"][0]
    assert SEEDED == {0: 0, 1: 1}


def test_a_memo_that_is_the_answer_is_not_lost():
    def table(n):
        passed_dict(n, memo := {})
        return memo

    assert record_calls(table, 3).graph["answer"] == {0: 0, 1: 1, 2: 1, 3: 2}


def test_mutable_arguments_are_recorded_as_they_were():
    def drain(items):
        return items.pop() + drain(items) if items else 0

    mine = [1, 2, 3]
    recorded = [data["arguments"]["items"] for data in record_calls(drain, mine).nodes.values()]
    assert recorded == [[1, 2, 3], [1, 2], [1], []] and mine == [1, 2, 3]


def test_a_shared_list_of_flags_is_part_of_the_position():
    def orders(n):
        used = [False] * (n + 1)

        def go(left):
            found = left == 0
            for k in range(1, n + 1):
                if not used[k]:
                    used[k] = True
                    found += go(left - 1)
                    used[k] = False
            return found

        return go(n)

    tree = record_calls(orders, 3)
    assert (len(tree), len(tree) - count(tree, "repeat"), count(tree, "hit")) == (16, 8, 0)
    assert [move for *_, move in tree.out_edges(0, data="move")] == ["1", "2", "3"]


def keyed_on_remaining(n, total):
    memo = {}

    def wins(mask, remaining):
        if remaining not in memo:
            free = [p for p in range(1, n + 1) if not mask >> (p - 1) & 1]
            memo[remaining] = any(
                p >= remaining or not wins(mask | 1 << (p - 1), remaining - p) for p in free
            )
        return memo[remaining]

    return wins(0, total)


def test_a_poisoned_hit_names_its_source_and_masks_read_as_sets():
    tree = record_calls(keyed_on_remaining, 4, 9)
    [(reader, writer)] = [pair for pair in tree.nodes(data="borrowed") if pair[1] is not None]
    assert tree.nodes[reader]["texts"] == ["{3}", "6"]
    assert tree.nodes[writer]["texts"] == ["{1,2}", "6"]
    assert "collision" in [label.text for label in draw_calls(tree).labels]


def test_a_wrapper_that_starts_several_searches_is_the_root():
    tree = record_calls(lambda: plain(2) + plain(3))
    assert nx.is_arborescence(tree) and (len(tree), tree.out_degree(0)) == (9, 2)


def forever(n):
    while n:
        n += 1


def bottomless(n):
    return bottomless(n + 1)


@pytest.mark.parametrize(
    ("function", "note"),
    [(plain, "2,000 calls"), (forever, "300,000 lines"), (bottomless, "too deep|2,000 calls")],
)
def test_a_runaway_stops_and_says_so(function, note):
    tree = record_calls(function, 60)
    assert len(tree) <= 2000 and not tree.nodes[0]["finished"]
    assert any(part in draw_calls(tree).caption for part in note.split("|"))


def test_errors_reach_the_caller():
    with pytest.raises(TypeError, match="not record_calls"):
        record_calls(plain(5))
    with pytest.raises(TypeError, match="not supported"):
        record_calls(plain, "5")


def distinct(tree):
    return len(tree) - count(tree, "repeat")


def me(s):
    return any(you(s - k) for k in (1, 2, 3) if k <= s)


def you(s):
    return all(me(s - k) for k in (1, 2, 3) if k <= s)


def test_functions_that_call_each_other_are_one_recursion():
    tree = record_calls(me, 4)
    assert len(tree) == 15
    assert all(tree.nodes[a]["name"] != tree.nodes[b]["name"] for a, b in tree.edges)
    positions = {(data["name"], data["arguments"]["s"]) for data in tree.nodes.values()}
    assert distinct(tree) == len(positions)
    assert draw_calls(tree).caption.startswith("me(s) and you(s): ")


class Nim:
    @staticmethod
    @cache
    def wins(s):
        return any(not Nim.wins(s - k) for k in (1, 2, 3) if k <= s)

    @classmethod
    @cache
    def again(cls, s):
        return any(not cls.again(s - k) for k in (1, 2, 3) if k <= s)


@pytest.mark.parametrize("function", [Nim.wins, Nim().wins, Nim.again])
def test_a_cache_under_a_static_or_class_method(function):
    before = dict(vars(Nim))
    for _ in range(2):
        tree = record_calls(function, 6)
        assert (len(tree), count(tree, "hit")) == (13, 6)
        assert function(6) and dict(vars(Nim)) == before


def test_a_cache_needs_no_source():
    exec("@cache\ndef f(n): return n if n < 2 else f(n - 1) + f(n - 2)", names := {"cache": cache})
    assert count(record_calls(names["f"], 10), "hit") == 8


def test_each_new_cache_of_one_function_is_watched():
    assert count(record_calls(lambda: inner_cached(5) + inner_cached(5)), "hit") == 6


def test_a_small_cache_is_mentioned():
    @lru_cache(2)
    def fib(n):
        return n if n < 2 else fib(n - 1) + fib(n - 2)

    assert "keeps only 2" in record_calls(fib, 6).graph["notes"][0]


class Pool:
    def can_win(self, n, total):
        self.free, self.calls = set(range(1, n + 1)), 0
        return self.wins(total)

    def wins(self, remaining):
        self.calls += 1
        if remaining <= 0:
            return False
        won = False
        for pick in sorted(self.free):
            self.free.remove(pick)
            won = not self.wins(remaining - pick) or won
            self.free.add(pick)
        return won


def test_a_pool_on_self_is_part_of_the_position_and_a_counter_is_not():
    tree = record_calls(Pool().can_win, 3, 4)
    assert distinct(tree) == 8 and tree.graph["parameters"] == ["remaining", "self.free"]


def test_a_cache_that_ignores_the_shared_pool_borrows():
    def can_win(n, total):
        free = set(range(1, n + 1))

        @cache
        def wins(remaining):
            for pick in sorted(free):
                free.remove(pick)
                lost = remaining <= pick or not wins(remaining - pick)
                free.add(pick)
                if lost:
                    return True
            return False

        return wins(total)

    tree = record_calls(can_win, 4, 9)
    [(reader, writer)] = [pair for pair in tree.nodes(data="borrowed") if pair[1] is not None]
    assert [tree.nodes[k]["texts"] for k in (reader, writer)] == [["6", "{1,2,4}"], ["6", "{3,4}"]]


def test_keywords_arrays_and_objects_are_positions_like_any_other():
    def by_keywords(**given):
        n = given["n"]
        return n if n < 2 else by_keywords(n=n - 1) + by_keywords(n=n - 2)

    def by_array(row):
        return 0 if len(row) == 0 else max(row[0] - by_array(row[1:]), row[-1] - by_array(row[:-1]))

    class Heap:
        def __init__(self, stones):
            self.stones = stones

    def by_object(heap):
        ways = heap.stones == 0
        for take in (1, 2)[: heap.stones]:
            heap.stones -= take
            ways += by_object(heap)
            heap.stones += take
        return ways

    assert distinct(record_calls(lambda: by_keywords(n=5))) == 6
    tree = record_calls(by_array, np.array([1, 5, 2]))
    assert (len(tree), distinct(tree), tree.graph["answer"]) == (15, 7, -2)
    assert [move for *_, move in tree.out_edges(0, data="move")] == ["1", "2"]
    assert distinct(record_calls(by_object, Heap(4))) == 5


def by_setdefault(n):
    memo = {}

    def fib(k):
        if k in memo:
            return memo[k]
        return memo.setdefault(k, k if k < 2 else fib(k - 1) + fib(k - 2))

    return fib(n)


def by_codes(n):
    memo = bytearray(n + 1)

    def fib(k):
        if memo[k]:
            return memo[k] - 1
        value = k if k < 2 else fib(k - 1) + fib(k - 2)
        memo[k] = value + 1
        return value

    return fib(n)


def by_rows(n):
    memo = defaultdict(dict)

    def fib(k):
        if k // 3 not in memo[k % 3]:
            memo[k % 3][k // 3] = k if k < 2 else fib(k - 1) + fib(k - 2)
        return memo[k % 3][k // 3]

    return fib(n)


def by_two_functions(n):
    memo = {}

    def fib(k):
        try:
            return memo[k]
        except KeyError:
            memo[k] = work(k)
            return memo[k]

    def work(k):
        return k if k < 2 else fib(k - 1) + fib(k - 2)

    return fib(n)


@pytest.mark.parametrize("function", [by_setdefault, by_codes, by_rows, by_two_functions])
def test_more_ways_to_keep_a_memo(function):
    tree = record_calls(function, 10)
    assert (len(tree), count(tree, "hit"), count(tree, "stored")) == (19, 8, 11)
    assert tree.graph["notes"] == [] and tree.graph["name"] == "fib"
    assert all(other is None for _, other in tree.nodes(data="borrowed"))


def test_a_memo_that_cannot_be_seen_is_mentioned():
    def start(n):
        memo = {}

        def go(k):
            if k not in memo:
                memo.update({k: k if k < 2 else go(k - 1) + go(k - 2)})
            return memo[k]

        return go(n)

    assert "hits cannot be seen" in record_calls(start, 6).graph["notes"][0]


def test_what_is_only_looked_up_is_no_memo():
    def piles(row):
        rest = [0] * (len(row) + 1)
        for i in reversed(range(len(row))):
            rest[i] = rest[i + 1] + row[i]

        def best(i):
            if i + 2 >= len(row):
                return rest[i]
            return rest[i] - min(best(i + 1), best(i + 2))

        return best(0)

    def children_first(n):
        memo = {}

        def wins(s):
            for take in (1, 2)[:s]:
                if s - take not in memo:
                    memo[s - take] = wins(s - take)
                if not memo[s - take]:
                    return True
            return False

        return wins(n)

    for tree in (record_calls(piles, [2, 7, 9, 4, 4]), record_calls(children_first, 7)):
        assert count(tree, "hit") == 0 and not any(o for _, o in tree.nodes(data="borrowed"))


def test_a_home_made_decorator_has_its_function_s_name():
    tree = record_calls(decorated, 4)
    assert draw_calls(tree).caption.startswith("decorated(n): 7 calls, 5 distinct positions, 2 ")
    assert {data["name"] for data in tree.nodes.values()} == {"decorated"}


def test_a_decorator_on_a_method_or_on_a_function_with_a_default():
    @memoize
    def fib(n, back=1):
        return n if n < 2 else fib(n - back) + fib(n - 2)

    class Numbers:
        @memoize
        def fib(self, n):
            return n if n < 2 else self.fib(n - 1) + self.fib(n - 2)

    for function in (fib, Numbers().fib):
        caption = draw_calls(record_calls(function, 4)).caption
        assert caption.startswith("fib(n): 7 calls, 5 distinct positions, 2 cache hits")


def picks(bit_of, test_of=None):
    def wins(used, remaining):
        free = [p for p in (1, 2, 3) if not used & (test_of or bit_of)(p)]
        return any(p >= remaining or not wins(used | bit_of(p), remaining - p) for p in free)

    return wins


@pytest.mark.parametrize("bit_of", [lambda p: 1 << p, lambda p: 1 << (p - 1)])
def test_a_mask_is_shown_in_the_code_s_own_numbers(bit_of):
    tree = record_calls(picks(bit_of), 0, 4)
    assert [tree.nodes[k]["texts"][0] for k in tree[0]] == ["{1}", "{2}", "{3}"]
    assert [move for *_, move in tree.out_edges(0, data="move")] == ["1", "2", "3"]


def test_every_edge_of_one_pick_reads_the_same():
    tree = record_calls(picks(lambda p: 1 << p, lambda p: 1 << (p - 1)), 0, 3)
    assert [tree.edges[edge]["move"] for edge in [(0, 1), (1, 2)]] == ["1", "1"]


def test_node_0_is_bit_0():
    def paths(node, visited):
        return 1 + sum(paths(to, visited | 1 << to) for to in range(3) if not visited >> to & 1)

    tree = record_calls(paths, 0, 1)
    assert [tree.nodes[k]["texts"] for k in (0, 1)] == [["0", "{0}"], ["1", "{0,1}"]]


def test_a_name_alone_makes_no_mask():
    def nim(unused):
        return any(not nim(unused - k) for k in (1, 2) if k <= unused)

    def chosen(taken):
        return 1 if taken == 5 else chosen(taken + 1) << 1

    assert record_calls(nim, 5).nodes[0]["texts"] == ["5"]
    assert record_calls(chosen, 0).nodes[5]["texts"] == ["5"]


def test_a_mask_whose_numbers_the_run_does_not_show_is_plain_bits():
    def size(mask):
        return 1 + size(mask & mask - 1) if mask else 0

    tree = record_calls(size, 0b1010)
    assert [data["texts"] for data in tree.nodes.values()] == [["0b1010"], ["0b1000"], ["{}"]]
    assert tree.edges[0, 1]["move"] == "bit 1"


def test_a_wrapper_with_a_result_of_its_own_is_the_root():
    def wins(pool, remaining):
        return any(p >= remaining or not wins(pool - {p}, remaining - p) for p in sorted(pool))

    def winning_pick(pool, remaining):
        return next(p for p in sorted(pool) if not wins(pool - {p}, remaining - p))

    tree = record_calls(winning_pick, frozenset({1, 2, 3, 4}), 6)
    assert [(tree.nodes[k]["name"], tree.nodes[k]["result"]) for k in (0, 1)] == [
        ("winning_pick", 1),
        ("wins", False),
    ]
    assert tree.edges[0, 1]["move"] == "1" and nx.is_arborescence(tree)


def test_watching_never_raises():
    tree = watch_calls(lambda n: plain(n) // 0, (3,))
    assert len(tree) == 5 and "ZeroDivisionError" in tree.graph["error"]
    assert not tree.graph["complete"] and watch_calls(plain, (3,)).graph["error"] == ""
    assert watch_calls(len, ([],)) is None and watch_calls(plain, ()) is None


def test_a_stop_cannot_be_swallowed():
    def nim(s):
        try:
            return not nim(s - 1) or not nim(s - 2) or not nim(s - 3)
        except:  # noqa: E722
            return False

    assert not record_calls(nim, 5).graph["complete"]


def test_counting_has_no_limit():
    def down(n):
        for _ in range(2_000_000 * (n == 0)):
            pass
        return n and down(n - 1)

    assert count_calls(plain, 17) == 5167 and count_calls(down, 2) == 3


def test_a_defaultdict_that_is_added_to_starts_empty():
    def ways(n):
        memo = defaultdict(int)

        def go(k):
            if k < 2:
                return 1
            if k not in memo:
                memo[k] += go(k - 1)
                memo[k] += go(k - 2)
            return memo[k]

        return go(n)

    tree = record_calls(ways, 5)
    assert tree.graph["notes"] == [] and count(tree, "hit") == 2


def test_rows_of_a_memo_that_are_one_list():
    def paths(n):
        memo = [[None] * (n + 1)] * (n + 1)

        def go(i, j):
            if memo[i][j] is None:
                memo[i][j] = go(i - 1, j) + go(i, j - 1) if i and j else 1
            return memo[i][j]

        return go(n, n)

    tree = record_calls(paths, 2)
    hits = [data for data in tree.nodes.values() if data["hit"]]
    assert hits and all(data["writer"] is not None for data in hits)
    assert "one and the same list" in tree.graph["notes"][0]


def test_a_tuple_of_one_keeps_its_comma():
    assert record_calls(lambda rows: 0, (3,)).nodes[0]["texts"] == ["(3,)"]


def test_a_mask_that_is_tested_and_set_in_two_ways_is_shown_as_bits():
    def wins(mask, remaining):
        free = [p for p in (1, 2) if not mask >> (p - 1) & 1]
        return any(p >= remaining or not wins(mask | 1 << p, remaining - p) for p in free)

    assert record_calls(wins, 0, 3).nodes[1]["texts"] == ["0b10", "2"]


@pytest.mark.slow
@pytest.mark.parametrize("nest", [lambda t: (t, t), lambda t: [t, t], lambda t: t | {t}])
def test_values_that_nest_themselves_are_recorded_in_bounded_time(nest):
    def grow(value, depth):
        return grow(nest(value), depth - 1) if depth else 0

    tree = record_calls(grow, frozenset(), 40)
    assert len(tree) == distinct(tree) == 41
