"""The kinds of code that a lesson's file in this folder can offer for an exercise."""

import pkgutil
from collections import defaultdict
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path


@dataclass
class Offered:
    brute_force: object = None
    slips: list = field(default_factory=list)
    wrong: list = field(default_factory=list)
    right: list = field(default_factory=list)
    slow: list = field(default_factory=list)
    small_only: list = field(default_factory=list)


_OFFERED = defaultdict(Offered)


def offered():
    """All that the lessons' files offer, by the name of the exercise."""
    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        import_module(f"{__package__}.{module.name}")
    return dict(_OFFERED)


def brute_force(function):
    """The right answers by the rules as stated. The function has the exercise's name."""
    _OFFERED[function.__name__].brute_force = function
    return function


def slip(name, piece, replacement):
    """A small change that makes the worked solution wrong."""
    _OFFERED[name].slips.append((piece, replacement))


def wrong(name):
    """A plausible wrong idea. Its status must be "wrong"."""
    return _adding_to(_OFFERED[name].wrong)


def right(name):
    """A good solution in another style. It must pass, and at full size too."""
    return _adding_to(_OFFERED[name].right)


def slow(name):
    """Right answers at too great a cost. Its status must be "too slow"."""
    return _adding_to(_OFFERED[name].slow)


def small_only(name):
    """It must pass, but not at full size."""
    return _adding_to(_OFFERED[name].small_only)


def _adding_to(attempts):
    def add(attempt):
        attempts.append(attempt)
        return attempt

    return add
