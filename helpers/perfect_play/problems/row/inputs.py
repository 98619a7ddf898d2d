"""The inputs of the row game."""

from collections.abc import Iterator
from random import Random

from perfect_play.tutor.inputs import (
    Args,
    Inputs,
    lists_up_to,
    random_row,
    smaller_lists,
    varied_row,
)


def _vivid_rows(row: list[int]) -> Iterator[Args]:
    """Rows of this length, or one more, whose numbers cannot be taken for indices."""
    random = Random(0)
    for length in (len(row), len(row) + 1):
        numbers = range(length + 2, 2 * length + 8)
        yield from ((random.sample(numbers, length),) for _ in range(20))
        yield from ((random.choices(numbers[:3], k=length),) for _ in range(15))
    yield ([len(row) + 2 + 3 * number for number in row],)


def rows(longest: int = 40) -> Inputs:
    """A row of numbers, none of them negative."""
    famous = [[1, 5, 2], [1, 5, 233, 7], [2, 4, 55, 6, 8], [3, 2, 2, 3, 1, 2], [2, 9, 1, 5, 5, 2]]
    # Both an odd and an even length, since some shortcuts settle one of the two at once.
    long = [random_row(Random(length), length, 999) for length in (longest - 1, longest)]
    # A dead heat, in which a search with the scores in its key cannot stop early.
    half = random_row(Random(0), longest // 2, 99_999)
    long.append(half + half[::-1])
    # Within a judge's limits: at most 20 numbers; and an even count of small ones, with an odd sum.
    odd = [2 * number + 2 for number in random_row(Random(1), longest // 2 * 2 - 1, 249)]
    long += [random_row(Random(2), min(longest, 20), 99_999), [*odd, 1]]
    # Each end decides the game, so no corner of a table may be left out.
    ends = [[*[0] * (length - 2), 1, 0] for length in (longest - 1, longest)]
    long += [*ends, ends[1][::-1], [*[1] * 12, 0, 1], [*[0] * (longest - 5), 3, 9, 1, 7, 2]]
    long += [[*[0] * (longest - 5), 1, 5, 1, 4], random_row(Random(11), longest, 999)]
    long += [random_row(Random(seed), longest - seed % 3, 999) for seed in range(12, 18)]
    # The last number to be taken lies at one end, or at the other.
    long += [[*range(longest, 0, -1)], [*range(1, longest + 1)]]
    return Inputs(
        "up to 4 numbers from 0 to 3",
        lambda: [(row,) for row in lists_up_to(4, range(4))],
        [(row,) for row in famous + long],
        lambda random: (varied_row(random, random.randint(5, 16), 0, 99),),
        vivid=_vivid_rows,
        neighbours=lambda row: [(less,) for less in smaller_lists(row)],
    )
