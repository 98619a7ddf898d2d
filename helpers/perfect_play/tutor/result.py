"""What a check found, as plain data. `reports.py` puts it into words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from perfect_play.runtime.runner import Outcome
from perfect_play.runtime.source import Place
from perfect_play.tutor.inputs import Args
from perfect_play.tutor.pages import Block, Section, Words

Status = Literal["passed", "not started", "wrong", "crashed", "too slow"]


@dataclass(frozen=True)
class Failure:
    """An input that went badly."""

    args: Args
    outcome: Outcome
    after: tuple[Args, ...] = ()  # Calls that have to come first for it to go badly.


@dataclass(frozen=True)
class Pointer:
    """The line to look at, and perhaps a change there that passes the whole check."""

    line: int
    source: str  # The line as it stands.
    home: str = ""  # The function that holds it, if that is in another cell than the attempt.
    missing: bool = False  # Does the change only add something, next to this line?
    did: str = ""  # What the line did on the failing input.
    before: str = ""  # The cell, file or source text that holds it.
    after: str | None = None  # The same with the change made, if the change is worth offering.
    kind: str = ""  # The name of the slip that the change undoes, in `repair/costs.py`.
    is_borrowed: bool = False  # Is the change a piece of the worked solution?


@dataclass(frozen=True)
class Finding:
    """A mistake or a wrong idea, and the input that shows it."""

    failure: Failure
    headline: str  # It opens the report. With none, the words are folded away under the line.
    words: str
    place: Place | None = None
    more: Sequence[Block] = ()  # What the run showed.
    facts: dict[str, Any] = field(default_factory=dict)  # What the words claim, as data.
    # These come from its row in `diagnosis.TABLE`.
    name: str = ""
    section: Section | None = None
    yields_to: Callable[["Finding", Pointer], bool] = lambda finding, pointer: False


@dataclass(frozen=True, repr=False, kw_only=True)
class Result:
    """The verdict on an attempt."""

    exercise: str
    status: Status
    example: Args | None = None  # The arguments that the attempt fails on.
    expected: Any = None
    got: Any = None
    mistake: str | None = None
    section: Section | None = None  # Where a lesson explains that mistake.
    line: int | None = None  # The faulty line.
    repair: str | None = None  # The source that holds it, changed so that it passes.
    full_size: bool | None = None  # For a pass: is it right and fast enough at full size too?

    prints: bool = False  # Is the input a text, and the answer what a program prints?
    lead: str = ""  # In place of the status, as the report's first words.
    judged: tuple[Words, ...] = ()  # What an online judge would say.
    function: str = ""  # What the learner calls the attempt.
    tried: str = ""  # For a pass: on which inputs.
    has_rivals: bool = False  # Might other answers than `expected` be right too?
    advice: tuple[Block, ...] = ()  # What follows from how it failed, or how full size went.
    failure: Failure | None = None
    finding: Finding | None = None
    pointer: Pointer | None = None
    clues: tuple[Block, ...] = ()  # What the run showed of the mistake.
    evidence: tuple[Block, ...] = ()  # Why the right answer is right.
    run: tuple[Block, ...] = ()  # The learner's own calls or table, on the example.
    unfinished: str = ""  # What the check has not yet done, in a sentence.
    hints: tuple[str, ...] = ()
    shuffled: tuple[Block, ...] = ()  # The step between the last hint and the solution.
    solution: tuple[Block, ...] = ()
