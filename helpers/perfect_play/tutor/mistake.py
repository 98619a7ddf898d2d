"""What a named mistake is made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from perfect_play.tutor.inputs import Args
from perfect_play.tutor.pages import Block, Section

if TYPE_CHECKING:  # A Behaviour holds an Exercise, which holds its mistakes.
    from perfect_play.tutor.probing import Behaviour


@dataclass(frozen=True)
class Mistake:
    """A kind of wrong solution, how to be sure of it, and what to say about it."""

    name: str
    explanation: str
    section: Section
    # Is given an input that the attempt fails on.
    matches: Callable[["Behaviour", Args], bool] = lambda behaviour, args: False
    shows_on: Callable[..., bool] = lambda *args: True  # The inputs that it can be blamed for.
    evidence: Callable[["Behaviour", Args], Sequence[Block]] = lambda behaviour, args: ()
    wastes_on: Args | None = None  # For a mistake that keeps the answers right: where to look.
