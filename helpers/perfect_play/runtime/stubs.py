"""The mark that an exercise leaves where your code should go."""

from typing import Any


def todo() -> Any:
    """Stand in for code that is not written yet. Replace the whole call with your own.

    >>> todo()
    Traceback (most recent call last):
    NotImplementedError: replace todo() with your own code
    """
    raise NotImplementedError("replace todo() with your own code")
