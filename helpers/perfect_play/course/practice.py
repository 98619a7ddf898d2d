"""Homework in a student's notebook: exercises made of cases, with no solution behind them.

`perfect-play assign` writes a call of `load_practice` into the notebook, so that name and the
format of its text are a promise to every later release.
"""

import base64
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from perfect_play.course import catalogue
from perfect_play.course.plain_data import dumps, loads
from perfect_play.runtime.runner import run
from perfect_play.runtime.values import same
from perfect_play.tutor.cases import copy_of
from perfect_play.tutor.exercise import Exercise, FullSize
from perfect_play.tutor.inputs import Args, Inputs
from perfect_play.tutor.pages import Words

FORMAT = 1

Case = tuple[Args, Any]  # Arguments, and their answer.
Accept = Callable[[Args, Any], bool]


@dataclass(frozen=True)
class Practice:
    """All that a student may know of one exercise."""

    name: str
    hints: Sequence[str]
    cases: Sequence[Case]  # Small ones, the smallest first.
    traps: Sequence[Case] = ()
    accept: str = ""  # Source that defines `accept`.
    # What it needs from functions that could give the solution away: their answers, by name.
    tables: dict[str, list[Case]] = field(default_factory=dict)
    full_size: int = 0
    full_case: Case | None = None
    turns: int = 0  # The solution's time on that case, in turns of `spin`.


def load_practice(text: str) -> None:
    """Make the exercises in this text known to `check` and `hint`."""
    try:
        data = loads(zlib.decompress(base64.b64decode(text)).decode())
    except (ValueError, zlib.error):
        raise ValueError(
            "The practice cases in this cell are damaged. Copy the cell from a fresh notebook."
        ) from None
    if data["format"] > FORMAT:
        raise ValueError("This homework needs a newer release of the course.")
    for each in data["exercises"]:
        catalogue.homework[each["name"]] = _exercise(Practice(**each))


def packed(exercises: Sequence[Practice]) -> str:
    """The text for `load_practice`."""
    data = {"format": FORMAT, "exercises": [vars(each) for each in exercises]}
    return base64.b64encode(zlib.compress(dumps(data).encode())).decode()


def _exercise(practice: Practice) -> Exercise:
    full_cases = [practice.full_case] if practice.full_case else []
    reference = _lookup([*practice.cases, *practice.traps])
    judge = accept_of(practice)

    def accept(args: Args, answer: Any) -> bool:
        return judge is not None and accepts(judge, args, answer)

    def good(*_: Any) -> Any:
        """The tutor times this beside the attempt, so it takes as long as the solution would."""
        spin(practice.turns)
        return full_cases[0][1]

    size = practice.full_size
    full = FullSize(
        about=f"an input of size {size:,}",
        size=size,
        least=size,
        make=lambda *_: full_cases[0][0],
        good=good,
    )
    return Exercise(
        name=practice.name,
        hints=tuple(practice.hints),
        reference=reference,
        accept=accept if judge else None,
        inputs=Inputs(
            "", lambda: [args for args, _ in practice.cases], [args for args, _ in practice.traps]
        ),
        full_size=full if full_cases else None,
        if_slow=(Words("Does it work out the same thing many times? Keep each answer."),),
    )


def accept_of(practice: Practice) -> Accept | None:
    names: dict[str, Any] = {name: _lookup(cases) for name, cases in practice.tables.items()}
    exec(compile(practice.accept, "<accept>", "exec"), names)
    return names.get("accept")


def accepts(accept: Accept, args: Args, answer: Any) -> bool:
    """An answer of the wrong kind may well make `accept` fail, and is then refused."""
    return run(lambda: bool(accept(copy_of(args), answer)), steps=10**8).value is True


def is_right(case: Case, answer: Any, accept: Accept | None) -> bool:
    return same(answer, case[1]) or accept is not None and accepts(accept, case[0], answer)


def _lookup(cases: Sequence[Case]) -> Callable[..., Any]:
    answers = {dumps(args): answer for args, answer in cases}
    return lambda *args: copy_of((answers[dumps(args)],))[0]


def spin(turns: int) -> None:
    """Turns of a plain loop: a measure of work that means the same on every machine."""
    cells = [0] * 1001
    for _ in range(turns // 1000):
        for index in range(1000):
            cells[index + 1] = cells[index] + index
