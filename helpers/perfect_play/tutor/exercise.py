"""What an exercise is made of."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Literal

from perfect_play.runtime import values
from perfect_play.runtime.runner import STEPS
from perfect_play.tutor.inputs import Args, Inputs
from perfect_play.tutor.mistake import Mistake
from perfect_play.tutor.pages import Block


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
class Judge:
    """A problem on an online judge, which takes the same arguments as an exercise."""

    problem: str
    number: int
    method: str  # What the judge calls it, in a `class Solution`.
    within: Callable[..., bool]  # Do these arguments, valid for the exercise, keep to its limits?
    beyond: str = ""  # What the exercise asks that the judge does not.
    form: Callable[[Any], Any] | None = None  # The exercise's answer, as the judge wants it.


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
    same: Callable[[Any, Any], bool] = values.same  # Is an answer the right one?
    prints: bool = False  # Is an input a text, and an answer what a program prints?
    in_another_form: bool = False  # Is the answer not the one that `solution` gives?
    tried: str = ""  # The inputs in words, if they are the reader's own.
    brute_force: Callable[..., Any] | None = None  # The reader's own, if there is no `solution`.
    unrolls: bool = False  # May the answer come as an iterator?
    inputs: Inputs
    samples: tuple[Args, ...] = ()  # Tried first, at any size.
    spare: Callable[[], Sequence[Args]] = lambda: ()  # Inputs that test a change, never an attempt.
    full_size: FullSize | None = None
    visits: Visits | None = None
    # Which way is better, if the answer is the best that one player can do with no opponent.
    better: Literal["more", "less"] | None = None
    evidence: Callable[..., Sequence[Block]] = lambda *args: ()  # Why the right answer is right.
    mistakes: tuple[Mistake, ...] = ()
    judges: tuple[Judge, ...] = ()
    alias: str = ""  # Another name that the function may have.
    steps: int = STEPS  # Lines of Python that one call may run.
    if_slow: tuple[Block, ...] = ()  # What would be fast enough. It claims no cause.
    starter: str | None = None  # Wrong code to mend.

    @property
    def methods(self) -> tuple[str, ...]:
        """The other names under which an attempt is looked for."""
        return (*filter(None, [self.alias]), *(judge.method for judge in self.judges))
