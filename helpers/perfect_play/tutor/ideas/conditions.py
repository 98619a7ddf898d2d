"""A plain condition on the input that holds for every failure, and for few of the passes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from perfect_play.runtime.values import show
from perfect_play.tutor.answers import value_of
from perfect_play.tutor.ideas.lab import Lab
from perfect_play.tutor.inputs import Args
from perfect_play.tutor.result import Finding

ORDINALS = "first second third fourth fifth sixth".split()
CHANCE = 1e-4  # That so many failures would all meet a condition that has no part in them.
FEWEST_OTHERS = 15


def special_case(lab: Lab) -> Finding | None:
    met = [(args in lab.failing, dict.fromkeys(_conditions(lab, args))) for args in lab.sample]
    failing = [conditions for fails, conditions in met if fails]
    counts = Counter(condition for _, conditions in met for condition in conditions)
    shared = [c for c in counts if failing and all(c in conditions for conditions in failing)]
    if not shared:
        return None
    condition = min(shared, key=counts.__getitem__)
    others = len(met) - counts[condition]
    if others < FEWEST_OTHERS or (counts[condition] / len(met)) ** len(failing) > CHANCE:
        return None
    words = (
        f"In all {len(failing)} failing inputs that were compared, {condition}. It was right on "
        f"all {others} where that is not so. What does your code do in that case?"
    )
    return Finding(lab.failure, "The failures that were found have something in common.", words)


def _conditions(lab: Lab, args: Args) -> Iterator[str]:
    named = dict(_parts_of_text(args[0]) if lab.exercise.prints else _arguments(lab, args))
    numbers = {name: value for name, value in named.items() if type(value) is int}
    yield from (f"{name} is {show(value)}" for name, value in numbers.items())
    yield from (f"{name} is negative" for name, value in numbers.items() if value < 0)
    for (a, first), (b, second) in combinations(list(numbers.items())[:6], 2):
        if first == second:
            yield f"{a} equals {b}"
    for name, value in named.items():
        if isinstance(value, list | tuple | str):
            yield from (f"{name} {fact}" for fact in _facts(value))


def _facts(items: Sequence[Any]) -> Iterator[str]:
    if len(items) <= 2:
        yield ("is empty", "has one item", "has two items")[len(items)]
    if len(set(map(repr, items))) < len(items):
        yield "holds something twice"
    numbers = [item for item in items if type(item) is int]
    if 0 in numbers:
        yield "holds a 0"
    if numbers and min(numbers) < 0:
        yield "holds a negative number"
    if numbers and max(numbers) < 0:
        yield "holds only negative numbers"


def _arguments(lab: Lab, args: Args) -> Iterator[tuple[str, Any]]:
    code = lab.behaviour.attempt.code
    names = (
        [name for name in code.co_varnames[: code.co_argcount] if name != "self"] if code else []
    )
    return ((f"`{name}`", value) for name, value in zip(names, args, strict=False))


def _parts_of_text(text: str) -> Iterator[tuple[str, Any]]:
    first, _, rest = text.partition("\n")
    for ordinal, word in zip(ORDINALS, first.split(), strict=False):
        yield f"the {ordinal} number on the first line", value_of(word)
    if words := rest.split():
        yield "what follows the first line", [value_of(word) for word in words]
