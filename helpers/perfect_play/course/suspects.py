"""The eight solutions of lesson 06. Each has one bug, on purpose."""

from functools import cache


def suspect_1(n: int, total: int) -> bool:
    if total <= 0:
        return True
    if n * (n + 1) // 2 < total:
        return False

    @cache
    def wins(pool: frozenset[int], remaining: int) -> bool:
        for pick in pool:
            if pick >= remaining or wins(pool - {pick}, remaining - pick):
                return True
        return False

    return wins(frozenset(range(1, n + 1)), total)


def suspect_2(n: int, total: int) -> bool:
    if total <= 0:
        return True
    if n * (n + 1) // 2 < total:
        return False

    @cache
    def wins(pool: frozenset[int], so_far: int) -> bool:
        for pick in pool:
            if so_far + pick > total or not wins(pool - {pick}, so_far + pick):
                return True
        return False

    return wins(frozenset(range(1, n + 1)), 0)


def suspect_3(n: int, total: int) -> bool:
    if total <= 0:
        return True
    if n * (n + 1) // 2 < total:
        return False
    known: dict[object, bool] = {}

    def wins(pool: frozenset[int], remaining: int) -> bool:
        key = remaining
        if key not in known:
            known[key] = any(
                pick >= remaining or not wins(pool - {pick}, remaining - pick)
                for pick in sorted(pool)
            )
        return known[key]

    return wins(frozenset(range(1, n + 1)), total)


def suspect_4(n: int, total: int) -> bool:
    if total <= 0:
        return True
    if n * (n + 1) // 2 < total:
        return False

    @cache
    def wins(mask: int, remaining: int) -> bool:
        for pick in range(1, n + 1):
            if mask >> (pick - 1) & 1:
                continue
            if pick >= remaining or not wins(mask | 1 << pick, remaining - pick):
                return True
        return False

    return wins(0, total)


def suspect_5(n: int, total: int) -> bool:
    if total <= n:
        return True
    if n * (n + 1) // 2 < total:
        return False
    known: list[bool | None] = [False] * (1 << n)

    def wins(mask: int, remaining: int) -> bool:
        if known[mask] is None:
            known[mask] = any(
                pick >= remaining or not wins(mask | 1 << (pick - 1), remaining - pick)
                for pick in range(1, n + 1)
                if not mask >> (pick - 1) & 1
            )
        return bool(known[mask])

    return wins(0, total)


known: dict[frozenset[int], bool] = {}


def suspect_6(n: int, total: int) -> bool:
    if total <= 0:
        return True
    if n * (n + 1) // 2 < total:
        return False

    def wins(pool: frozenset[int], remaining: int) -> bool:
        if pool not in known:
            known[pool] = any(
                pick >= remaining or not wins(pool - {pick}, remaining - pick)
                for pick in sorted(pool)
            )
        return known[pool]

    return wins(frozenset(range(1, n + 1)), total)


def suspect_7(n: int, total: int) -> bool:
    if n * (n + 1) // 2 < total:
        return False

    @cache
    def wins(pool: frozenset[int], remaining: int) -> bool:
        if remaining <= 0:
            return False
        return any(not wins(pool - {pick}, remaining - pick) for pick in pool)

    return wins(frozenset(range(1, n + 1)), total)


def suspect_8(n: int, total: int) -> bool:
    if total <= 0:
        return True

    @cache
    def wins(pool: frozenset[int], remaining: int) -> bool:
        for pick in sorted(pool, reverse=True):
            if pick >= remaining or not wins(pool - {pick}, remaining - pick):
                return True
        return False

    return wins(frozenset(range(1, n + 1)), total)
