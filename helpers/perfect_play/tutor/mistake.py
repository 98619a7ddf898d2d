"""What a named mistake is made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from perfect_play.runtime.source import Place
from perfect_play.tutor.inputs import Args
from perfect_play.tutor.pages import Block, Section


@dataclass(frozen=True)
class Mistake:
    """A kind of wrong solution, how to be sure of it, and what to say about it.

    `matches`, `evidence` and `place` are given a `Behaviour`, and an input that it fails on.
    """

    name: str  # It is empty where the run shows the place, but not the kind.
    explanation: str
    section: Section
    matches: Callable[[Any, Args], bool] = lambda behaviour, args: False
    shows_on: Callable[..., bool] = lambda *args: True  # The inputs that it can be blamed for.
    evidence: Callable[[Any, Args], Sequence[Block]] = lambda behaviour, args: ()
    wastes_on: Args | None = None  # For a mistake that keeps the answers right: where to look.
    place: Callable[[Any, Args], Place | None] = lambda behaviour, args: None
    gives_way: bool = False  # To a bad key or fill order, which may lie beside it or imitate it.
    headline: str = ""  # A wrong idea has one, and opens the report with it.
