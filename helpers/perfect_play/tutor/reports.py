"""A result, put into words: first what went wrong, then where, and then help in rising doses."""

import difflib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from perfect_play.runtime.guard import error_text
from perfect_play.runtime.runner import Outcome
from perfect_play.runtime.values import clip, show, show_call
from perfect_play.tutor.answers import words_of
from perfect_play.tutor.pages import AMBER, GREEN, GREY, RED, Block, Code, Fold, Page, Words
from perfect_play.tutor.result import Failure, Pointer, Result

MOST_INPUT_LINES = 12
COLOURS = {"passed": GREEN, "not started": GREY, "too slow": AMBER, "wrong": RED, "crashed": RED}


class Report(Result):
    """A result that displays itself."""

    @property
    def blocks(self) -> tuple[Block, ...]:
        return tuple(_blocks(self))

    def _page(self) -> Page:
        return Page(
            self.blocks, AMBER if self.full_size is False or self.lead else COLOURS[self.status]
        )

    def __repr__(self) -> str:
        return repr(self._page())

    def _repr_html_(self) -> str:
        return self._page()._repr_html_()


def _blocks(result: Result) -> Iterator[Block]:
    lead = result.lead or f"{result.exercise}: {result.status}."
    failure, pointer = result.failure, result.pointer
    if result.status == "passed":
        yield Words(f"It was right on {result.tried}.", lead)
        yield from result.advice
    elif failure is None:
        first, *rest = result.advice
        yield Words(first.text(), lead)
        yield from rest
    else:
        if result.lead:  # What the judge would say comes first.
            yield from (replace(block, lead=lead) for block in result.judged)
        told = _what_it_printed if result.prints else _what_happened
        first, *more = told(result, failure)
        yield from (first if result.lead else replace(first, lead=lead), *more)
        yield from (*crash(failure.outcome), *(() if result.lead else result.judged))
        finding, rest = result.finding, [*result.clues, *filter(None, [result.section])]
        if finding and finding.headline:
            yield from (Words(finding.words, finding.headline), *rest)
        yield from result.advice
        if pointer:
            yield _look(pointer)
        if pointer and pointer.after:
            yield Fold("Show the change", _change(pointer.before, pointer.after), secret=True)
        if finding and not finding.headline:
            name = f"The mistake: {finding.name}"
            if pointer:  # The explanation would give the change away.
                yield Fold(name, (Words(finding.words), *rest))
            else:
                yield from (Words(finding.words, f"{name}."), *rest)
        yield from result.run
        if result.evidence and result.evidence != result.clues:
            yield Fold(f"Why the answer is {clip(show(result.expected), 40)}", result.evidence)
    if result.unfinished:
        yield Words("", result.unfinished)
    is_done = result.status == "passed" and result.full_size is not False
    yield from _help(() if is_done else result.hints, result, 1)


def _what_happened(result: Result, failure: Failure) -> list[Any]:
    call, outcome = show_call(result.function, failure.args), failure.outcome
    if outcome.stopped:
        words = f"`{call}` was stopped before it gave an answer."
    elif outcome.error is not None:
        words = f"`{call}` raised an error."
    elif result.status == "too slow":
        words = f"`{call}` is right, but repeats its work."
    elif result.has_rivals:
        words = (
            f"For `{call}`, yours gave `{show(result.got)}`, which is not accepted. "
            f"One right answer is `{show(result.expected)}`."
        )
    else:
        words = (
            f"`{call}` should be `{show(result.expected)}`, but yours gave `{show(result.got)}`."
        )
    if "…" in call:
        words += " The report's `.example` holds the whole input."
    if failure.after:
        first = show_call(result.function, failure.after[0])
        others = " and other calls" if len(failure.after) > 1 else ""
        words += f" That happens after `{first}`{others}. Asked first, it is right."
    return [Words(words)]


def _what_it_printed(result: Result, failure: Failure) -> list[Any]:
    right, yours = (clip(" ".join(words_of(text)), 100) for text in (result.expected, result.got))
    if failure.outcome.stopped:
        words = "it was stopped before it came to its end"
    elif failure.outcome.error is not None:
        words = "it raised an error"
    else:
        should = "one right output is" if result.has_rivals else "it should print"
        words = f"{should} {_quoted(right)}, but it printed {_quoted(yours)}"
    lines = str(failure.args[0]).splitlines()
    shown = [line if len(line) <= 100 else f"{line[:99]}…" for line in lines[:MOST_INPUT_LINES]]
    rest = (
        ""
        if shown == lines
        else " The input is cut short here: the report's `.example` has it in full."
    )
    return [Words(f"On the input below, {words}.{rest}"), Code("\n".join(shown) or "(empty)")]


def _quoted(output: str) -> str:
    return f"`{output}`" if output else "nothing"


def crash(outcome: Outcome) -> Iterator[Block]:
    """The learner's own line and the error, without the frames of the checker or of libraries."""
    if (error := outcome.error) is not None:
        lines = []
        for place in filter(None, (outcome.caller, outcome.place)):
            lines += [str(place), *([f"  with {place.variables()}"] if place.values else [])]
        yield Code("\n".join([*lines, error_text(error)]))


def _look(pointer: Pointer) -> Block:
    where = f"line {pointer.line}"
    if pointer.home:
        where += f" of the code that holds {pointer.home}"
    lead = f"Something is missing near {where}," if pointer.missing else f"Look at {where},"
    return Words(f"`{clip(pointer.source, 100)}`. {pointer.did}", lead)


def _change(before: str, after: str) -> tuple[Block, ...]:
    diff = difflib.unified_diff(before.splitlines(), after.splitlines(), n=1, lineterm="")
    lines = list(diff)[3:]
    shown = "\n".join("…" if line[0] == "@" else f"{line[0]} {line[1:]}" for line in lines)
    words = "With the − lines out and the + lines in, your code passes the whole check."
    return Code(shown), Words(f"{words} Can you say why?")


def _help(hints: Sequence[str], result: Result, number: int) -> Iterator[Block]:
    """Each hint holds the fold for the next, so that they come one at a time with no kernel."""
    if hints:
        inside = (Words(hints[0]), *_help(hints[1:], result, number + 1))
        yield Fold("A hint" if number == 1 else "Another hint", inside, secret=True)
    elif result.solution:
        worked = Fold("A worked solution", result.solution, secret=True)
        if number > 1 and result.shuffled:
            worked = Fold(
                "A solution's lines, to put in order", (*result.shuffled, worked), secret=True
            )
        yield worked
