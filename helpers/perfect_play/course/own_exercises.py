"""A lecturer's own exercise, as they wrote it down. Nothing of it is run here."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from difflib import get_close_matches
from random import Random
from typing import Any

from perfect_play.engine.arguments import signature_of
from perfect_play.runtime.values import show
from perfect_play.tutor.inputs import Args

Make = Callable[[Random, int], Args]

MADE = "__exercises__"  # A file that has a list of this name gets each of its exercises added.


@dataclass(frozen=True)
class OwnExercise:
    worked: Callable[..., Any]
    make: Make
    points: float = 1
    hints: Sequence[str] = ()
    traps: Sequence[Args] = ()
    accept: Callable[[Args, Any], bool] | None = None
    small_size: int = 12  # A plain search is quick enough up to here.
    full_size: int | None = None
    full_size_share: float = 0.25

    @property
    def name(self) -> str:
        return self.worked.__name__


def own_exercise(worked: Any, make: Any, details: dict[str, Any]) -> OwnExercise:
    """The exercise, or an error that says which of its parts is amiss."""
    function = inspect.unwrap(worked)
    if not inspect.isfunction(function) or not function.__name__.isidentifier():
        raise TypeError(
            "exercise needs the worked solution first: a function made with `def`, with no "
            f"brackets after its name. It was given {show(worked)}."
        )
    if not inspect.getdoc(worked):
        raise ValueError(f"{worked.__name__} needs a docstring, which is the students' statement.")
    if not takes(make, 2):
        raise TypeError("inputs must be a function make(random, size), with no brackets after it.")
    known = [field.name for field in fields(OwnExercise)][2:]
    for name in details.keys() - known:
        (nearest,) = get_close_matches(name, known, n=1, cutoff=0)
        raise TypeError(f"exercise has no option called {name}. Is it {nearest}?")
    if isinstance(details.get("hints"), str):
        details["hints"] = [details["hints"]]
    if type(size := details.get("full_size")) is float and size.is_integer():  # Such as 1e5.
        details["full_size"] = int(size)
    made = OwnExercise(worked, make, **details)
    for name, (is_fine, wanted) in _demands(made).items():
        if not is_fine:
            raise ValueError(f"{name} must be {wanted}, not {show(getattr(made, name))}.")
    function.__globals__.get(MADE, []).append(made)
    return made


def _demands(made: OwnExercise) -> dict[str, tuple[bool, str]]:
    def is_list(value: Any, of: Callable[[Any], bool]) -> bool:
        return isinstance(value, list | tuple) and all(map(of, value))

    def is_within(value: Any, low: float, high: float) -> bool:
        return type(value) in (int, float) and bool(low <= value <= high)

    small, full = made.small_size, made.full_size
    is_small = type(small) is int and is_within(small, 1, 100)
    return {
        "points": (is_within(made.points, 0.01, 10**6), "a number above 0"),
        "hints": (is_list(made.hints, lambda hint: isinstance(hint, str)), "a list of texts"),
        "traps": (
            is_list(made.traps, lambda args: fits(made.worked, args)),
            f"a list of tuples of {made.name}'s arguments, such as [(row, k)], or [(row,)] for one",
        ),
        "accept": (made.accept is None or takes(made.accept, 2), "a function accept(args, answer)"),
        "small_size": (is_small, "a whole number from 1 to 100"),
        "full_size": (
            full is None or is_small and type(full) is int and is_within(full, small + 1, 10**18),
            f"a whole number above small_size ({small}), and at most 10**18",
        ),
        "full_size_share": (is_within(made.full_size_share, 0, 1), "a number from 0 to 1"),
    }


def fits(function: Callable[..., Any], args: Any) -> bool:
    return isinstance(args, tuple) and takes(function, len(args))


def takes(function: Any, count: int) -> bool:
    try:
        signature_of(function).bind(*range(count))
    except (TypeError, ValueError):
        return False
    return True
