"""Nim with one pile, by the pattern that lesson 01 proves."""

from perfect_play.engine.arguments import whole


def nim(stones: int) -> bool:
    """Does the first player win, when a move takes 1 to 3 stones and taking the last one wins?

    >>> nim(4), nim(5)
    (False, True)
    """
    return whole("stones", stones, least=0) % 4 != 0
