"""What a named mistake is made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from perfect_play.tutor.inputs import Args
from perfect_play.tutor.pages import Block, Section


@dataclass(frozen=True)
class Mistake:
    """A kind of wrong solution, how to be sure of it, and what to say about it.

    `matches` and `evidence` are given a `Behaviour`, and an input that it fails on.
    """

    name: str
    explanation: str
    section: Section
    matches: Callable[[Any, Args], bool] = lambda behaviour, args: False
    shows_on: Callable[..., bool] = lambda *args: True  # The inputs that it can be blamed for.
    evidence: Callable[[Any, Args], Sequence[Block]] = lambda behaviour, args: ()
    wastes_on: Args | None = None  # For a mistake that keeps the answers right: where to look.
    # For one that is only a case of a wrong idea: is this finding of that idea such a case?
    renames: Callable[[Any], bool] = lambda finding: False
