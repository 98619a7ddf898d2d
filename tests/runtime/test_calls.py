import sys
from functools import cache, lru_cache

import networkx as nx
import pytest

from drive import assert_legible, click, control
from perfect_play import count_calls, draw_calls, explore_calls, explore_keys, record_calls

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


@pytest.mark.parametrize("merge", [False, True])
def test_stepping_shows_the_stack_and_the_memo(merge):
    widget = explore_calls(keyed_on_remaining, 4, 9)
    widget.merge.value = merge
    notes = []
    for _ in widget.moments:
        click(widget, "Next")
        assert_legible(widget.picture)
        notes.append(widget.note)
        if len(notes) == 4:
            texts = {label.text for label in widget.picture.labels}
            assert {"Stack (4)", "Memo (1)", "3 → True"} <= texts
    assert notes[0] == "wins({}, 9) begins." and notes[-1].startswith("wins({}, 9) returns True")
    assert "but wins({1,2}, 6) stored that" in notes[-2]


def test_a_function_that_fails_on_a_setting_keeps_the_picture():
    widget = explore_calls(lambda n: plain(12 // n), 3)
    picture = widget.picture
    control(widget, "n").value = 0
    assert "ZeroDivisionError" in widget.problem
    assert widget.picture is picture and control(widget, "n").value == 3


def test_choosing_a_key():
    widget = explore_keys(4, 9)
    assert "{3,4} and the pool {1,2,4} share the key 6" in widget.picture.caption
    widget.key.value = "pool"
    assert "answers False: right" in widget.picture.caption
