"""What an exercise is made of."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Literal

from perfect_play.runtime.runner import STEPS
from perfect_play.tutor.inputs import Args, Inputs
from perfect_play.tutor.mistake import Mistake
from perfect_play.tutor.pages import Block, Section, Words

REMEMBER = (
    Words(
        "The usual cause is a search that works out the same position again and again. Store "
        "each answer, look it up before you search, and keep in the key only what decides it. "
        "If you have a memo, see that it is made once, outside the function that calls itself."
    ),
    Section("03_memoization", "Remember each answer"),
)


@dataclass(frozen=True, kw_only=True)
class FullSize:
    """An exercise's second size, which is tried once an attempt has passed."""

    about: str  # The limits in words: "50,000 piles".
    size: int
    make: Callable[[Random, int], Args]  # A costly input, for any size from `least` to `size`.
    least: int = 1
    traps: Callable[[], Iterable[Args]] = lambda: ()  # Other shapes, and extreme values.
    good: Callable[..., Any] | None = None  # The solution to time beside it, if not the reference.
    alone: bool = False  # There is no good solution, so only the time is judged.


@dataclass(frozen=True, kw_only=True)
class Visits:
    """How many positions a right answer may visit in one tree of lists, its first argument."""

    args: Args  # Make it one of the inputs' traps too, so that the answer to it is checked.
    most: int


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """A function for the learner to write, and all that is needed to mark it."""

    name: str
    lesson: str = ""  # The notebook's file name, without ".ipynb".
    hints: tuple[str, ...] = ()
    solution: str = ""  # Source that defines the function, ready to paste.
    explanation: str = ""
    reference: Callable[..., Any]  # Gives the right answer.
    accept: Callable[[Args, Any], bool] | None = None  # Judges an answer, if several are right.
    brute_force: Callable[..., Any] | None = None  # The reader's own, if there is no `solution`.
    unrolls: bool = False  # May the answer come as an iterator?
    inputs: Inputs
    spare: Callable[[], Sequence[Args]] = lambda: ()  # Inputs that test a change, never an attempt.
    full_size: FullSize | None = None
    visits: Visits | None = None
    # Which way is better, if the answer is the best that one player can do with no opponent.
    better: Literal["more", "less"] | None = None
    evidence: Callable[..., Sequence[Block]] = lambda *args: ()  # Why the right answer is right.
    mistakes: tuple[Mistake, ...] = ()
    methods: tuple[str, ...] = ()  # What an online judge calls it, in a `class Solution`.
    asides: Mapping[str, str] = field(default_factory=dict)  # For a failing method of this name.
    steps: int = STEPS  # Lines of Python that one call may run.
    if_slow: tuple[Block, ...] = REMEMBER
    starter: str | None = None  # Wrong code to mend.
