"""What happens to Can I Win under each choice of cache key."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from perfect_play.engine.search import solver_for
from perfect_play.problems.can_i_win.rules import CanIWin

KEYS: dict[str, Callable[[tuple[int, ...], int], Hashable]] = {
    "remaining": lambda pool, remaining: remaining,
    "len(pool)": lambda pool, remaining: len(pool),
    "len(pool), remaining": lambda pool, remaining: (len(pool), remaining),
    "pool": lambda pool, remaining: pool,
    "pool, remaining": lambda pool, remaining: (pool, remaining),
}


@dataclass(frozen=True)
class KeyTrial:
    """A memoized search with one key, small numbers first."""

    answer: bool
    entries: int
    hits: int
    collision: tuple[int, int, Hashable] | None  # the mask that wrote, the one that read, the key


def try_key(game: CanIWin, key_name: str) -> KeyTrial:
    """Search, and note the first hit whose entry was written by a position of the other verdict."""
    truth = solver_for(game)
    memo: dict[Hashable, tuple[int, bool]] = {}
    hits: list[tuple[int, int, Hashable]] = []

    def wins(mask: int) -> bool:
        pool, remaining = tuple(game.pool(mask)), game.remaining(mask)
        key = KEYS[key_name](pool, remaining)
        if key in memo:
            hits.append((memo[key][0], mask, key))
        else:
            memo[key] = mask, any(p >= remaining or not wins(game.after(mask, p)) for p in pool)
        return memo[key][1]

    answer = game.total <= sum(game.pool(0)) and wins(0)
    wrong = (hit for hit in hits if truth.value(hit[0]) != truth.value(hit[1]))
    return KeyTrial(answer, len(memo), len(hits), next(wrong, None))
