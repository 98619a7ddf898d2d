"""Mistakes in splitting numbers into groups of equal sum."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, product

from perfect_play.problems.subsets.inputs import splits_up_to
from perfect_play.tutor.inputs import Args
from perfect_play.tutor.mistake import Mistake
from perfect_play.tutor.pages import Section
from perfect_play.tutor.probing import Behaviour, Model

SECTION = Section("10_beyond_games", "Equal subsets")

# Each can be split, but not by keeping the first full group that some usual order finds.
REGRETS: list[Args] = [
    ([1, 1, 2, 2], 2),
    ([1, 2, 2, 3, 3, 5, 5, 5, 7], 3),
    ([8, 7, 6, 6, 8, 3, 9, 4, 6], 3),
    ([7, 4, 7, 6, 7, 2, 8, 4, 3], 3),
    ([2, 4, 4, 3, 6, 7, 7, 4, 8, 3], 3),
]


def divides(values: list[int], k: int) -> bool:
    return sum(values) % k == 0


SMALL = splits_up_to(5, 4)
EVEN = [case for case in SMALL if divides(*case)] + REGRETS


def _rounds_the_share(behaviour: Behaviour, args: Args) -> bool:
    return behaviour.right_on(EVEN) and behaviour.says(args, True)


def _overlapping(values: list[int], k: int, needs: str, guarded: bool) -> bool:
    share = sum(values) // k
    indices = range(len(values))
    subsets = (group for size in indices for group in combinations(indices, size + 1))
    groups = [group for group in subsets if sum(values[i] for i in group) == share]
    if guarded and max(values) > share:
        return False
    if needs == "a group for each value":
        return {i for group in groups for i in group} == set(indices)
    return len(groups) >= (k if needs == "k groups" else 1)


def _overlapping_models() -> Iterator[Model]:
    for needs, guarded in product(("one group", "k groups", "a group for each value"), (0, 1)):
        yield partial(_overlapping, needs=needs, guarded=bool(guarded))


def _first_group(values: list[int], share: int, search: str) -> list[int] | None:
    """The values left after taking out the first group with this sum, if one is found."""
    if share == 0:
        return values
    for i, value in enumerate(values):
        if value <= share:
            rest = _first_group(values[i + 1 :], share - value, search)
            if rest is not None:
                return values[:i] + rest
            if search == "whatever fits":
                break
    return None


def _smallest_group(values: list[int], share: int) -> list[int] | None:
    indices = range(len(values))
    for group in (group for size in indices for group in combinations(indices, size + 1)):
        if sum(values[i] for i in group) == share:
            return [values[i] for i in indices if i not in group]
    return None


ORDERS: list[Callable[[list[int]], list[int]]] = [
    list,
    sorted,
    lambda values: values[::-1],
    lambda values: sorted(values, reverse=True),
]
SEARCHES = ("depth first", "whatever fits", "fewest values", "emptiest group")


def _for_good(
    values: list[int], k: int, order: Callable[[list[int]], list[int]], search: str
) -> bool:
    share, left = sum(values) // k, order(values)
    if search == "emptiest group":
        sums = [0] * k
        for value in left:
            sums[sums.index(min(sums))] += value
        return max(sums) == share
    for _ in range(k):
        rest = (
            _smallest_group(left, share)
            if search == "fewest values"
            else _first_group(left, share, search)
        )
        if rest is None:
            return False
        left = rest
    return True


def _never_takes_back(behaviour: Behaviour, args: Args) -> bool:
    models = (partial(_for_good, order=o, search=s) for o, s in product(ORDERS, SEARCHES))
    return behaviour.acts_like(models, [*EVEN, args])


SPLITTING = (
    Mistake(
        "shared-items",
        "Your code finds groups with the right sum, but lets them overlap. Each number belongs to "
        "exactly one group, so the numbers used so far must be carried on to the next group.",
        SECTION,
        lambda behaviour, args: behaviour.acts_like(_overlapping_models(), EVEN),
        divides,
    ),
    Mistake(
        "no-backtracking",
        "Your code keeps its first choice for good. A group can have the right sum and still use "
        "up a number that a later group needs. When the rest cannot be split, take the choice "
        "back and try another: let one recursion run on through all the groups.",
        SECTION,
        _never_takes_back,
        divides,
    ),
    Mistake(
        "no-remainder-check",
        "The sum does not divide by k, so equal groups are impossible. `//` rounds the share down "
        "without a word, and your search then fills groups of that size and ignores what is left. "
        "Answer False at once when `sum(values) % k` is not 0.",
        SECTION,
        _rounds_the_share,
        lambda values, k: not divides(values, k),
    ),
)
