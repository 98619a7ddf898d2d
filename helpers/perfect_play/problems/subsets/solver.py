"""Equal subsets, by a search over masks as in lesson 10."""

from collections.abc import Iterable

from perfect_play.engine.arguments import whole, wholes

MAX_VALUES = 20


def find_groups(values: Iterable[int], k: int) -> list[list[int]] | None:
    """A split of the values into k groups of equal sum, or None if there is none.

    >>> find_groups([1, 2, 3], 2)
    [[3], [2, 1]]
    """
    items = sorted(wholes("values", values, least=1), reverse=True)
    whole("the number of values", len(items), least=1, most=MAX_VALUES)
    share, spare = divmod(sum(items), whole("k", k, least=1))
    if spare or items[0] > share:
        return None
    seen = bytearray(1 << len(items))

    def finish(mask: int, filled: int) -> list[list[int]] | None:
        """The rest of the current group, then the later groups. The mask fixes `filled`."""
        if mask == len(seen) - 1:
            return []
        if seen[mask]:
            return None
        seen[mask] = True
        for i, item in enumerate(items):
            if mask >> i & 1 or filled + item > share:
                continue
            rest = finish(mask | 1 << i, (filled + item) % share)
            if rest is not None:
                return [[item], *rest] if filled + item == share else [[item, *rest[0]], *rest[1:]]
            if filled == 0:
                break  # this item belongs to some group, and it may as well be the new one
        return None

    return finish(0, 0)


def equal_subsets(values: Iterable[int], k: int) -> bool:
    """Can these positive numbers be split into k groups of equal sum?

    >>> equal_subsets([4, 3, 2, 3, 5, 2, 1], 4)
    True
    """
    return find_groups(values, k) is not None
