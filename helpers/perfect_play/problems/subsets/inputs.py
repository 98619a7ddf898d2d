"""The inputs of equal subsets: some values, and a number of groups."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from random import Random

from perfect_play.tutor.inputs import Args, smaller_lists


def splits_up_to(length: int, top: int) -> list[Args]:
    """Every (values, k) with sorted values from 1 to `top`."""
    return [
        (list(values), k)
        for size in range(1, length + 1)
        for values in sorted(combinations_with_replacement(range(1, top + 1), size), key=sum)
        for k in range(1, min(size, 4) + 1)
    ]


def random_split(random: Random) -> Args:
    """Values whose sum divides by k, so that the answer takes a search."""
    k = random.randint(2, 4)
    values = [random.randint(1, 9) for _ in range(random.randint(5, 11))]
    values.append(k - sum(values) % k + k * random.randint(0, 1))
    random.shuffle(values)
    return values, k


def smaller_splits(values: list[int], k: int) -> Iterator[Args]:
    for less in smaller_lists(values, least=1):
        yield from ((less, groups) for groups in (k - 1, k) if 1 <= groups <= len(less))
