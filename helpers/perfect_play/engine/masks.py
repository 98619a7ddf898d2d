"""Sets of small numbers as integers. Number p is bit p - 1, here as in every lesson."""

from collections.abc import Iterable
from itertools import groupby


def bit(number: int) -> int:
    """The mask that holds this number alone."""
    return 1 << (number - 1)


def members(mask: int) -> list[int]:
    """The numbers in a mask.

    >>> members(0b1101)
    [1, 3, 4]
    """
    return [number for number in range(1, mask.bit_length() + 1) if mask & bit(number)]


def set_text(numbers: Iterable[int]) -> str:
    """A set in few characters: a run of five or more is given by its ends.

    >>> set_text([1, 2, 3, 4, 5, 7, 8])
    '{1…5,7,8}'
    """
    parts: list[str] = []
    for _, pairs in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += [f"{run[0]}…{run[-1]}"] if len(run) >= 5 else run
    return "{" + ",".join(parts) + "}"
