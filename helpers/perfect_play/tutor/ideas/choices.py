"""`greedy` and `better-than-possible`, and `missing-option` as far as the answers show it."""

import ast
from math import inf
from typing import Any

from perfect_play.recording.copies import frozen
from perfect_play.recording.sites import comparisons
from perfect_play.recording.trace import Trace
from perfect_play.recording.working import Line
from perfect_play.runtime.values import clip, same
from perfect_play.tutor.ideas.lab import Lab, code, repeats_in, size_of
from perfect_play.tutor.ideas.outcomes import outcomes
from perfect_play.tutor.inputs import Args
from perfect_play.tutor.result import Finding
from perfect_play.tutor.watching import line_words, place_at

PICKERS = {"max", "min", "sorted", "sort", "heappop", "heapify", "nlargest", "nsmallest"}
STANDS_FOR_INFINITY = 10**9
IMPOSSIBLE = -1  # What a problem that asks for the least gives when there is no way at all.


def _gain(lab: Lab, args: Args, better: str | None) -> float:
    """By how much the answer beats the best one; 0 if the two cannot be set side by side."""
    got, best = lab.answer(args), lab.right(args)
    if not better or not all(type(value) in (bool, int, float) for value in (got, best)):
        return 0
    if isinstance(got, bool) != isinstance(best, bool):
        return 0
    if better == "more":
        return float(got - best) if abs(got) < STANDS_FOR_INFINITY else 0
    got, best = (inf if v == IMPOSSIBLE or v >= STANDS_FOR_INFINITY else v for v in (got, best))
    return float(best - got) if got != best and got > -STANDS_FOR_INFINITY else 0


def _both(lab: Lab, args: Args) -> tuple[str, str]:
    return code(lab.answer(args)), code(lab.right(args))


def better_than_possible(lab: Lab) -> Finding | None:
    if (args := next((a for a in lab.failing if _gain(lab, a, lab.better) > 0), None)) is None:
        return None
    got, best = _both(lab, args)
    expected = lab.behaviour.expected(args)
    if expected is False or (expected == IMPOSSIBLE and lab.better == "less"):
        words = f"Your code gives {got}, but within the rules there is no way to do it at all."
    else:
        words = f"Your code gives {got}, but nothing within the rules does better than {best}."
    words += (
        " So it allows a step that the rules forbid, or it counts a step wrongly. Follow your run "
        "to that answer, and hold each step to the rules."
    )
    return Finding(lab.on(args), "Your answer is too good to be true.", words)


def _choosing(line: Line) -> int:
    """2 if it picks the largest or smallest, 1 if it acts on a comparison, and else 0."""
    statement, shown = line.site.statement, line.site.shown
    called = (node.func for node in ast.walk(shown) if isinstance(node, ast.Call))
    if PICKERS.intersection(getattr(f, "id", getattr(f, "attr", "")) for f in called):
        return 2
    is_test = isinstance(statement, ast.If) or any(
        isinstance(n, ast.IfExp) for n in ast.walk(shown)
    )
    return int(is_test and any(comparisons(shown)))


def _choice_in(trace: Trace, among: set[int]) -> list[Line]:
    """The runs of the line that seems to choose each step. A guard runs once, outside any loop."""
    runs: dict[int, list[Line]] = {}
    for line in trace.lines:
        if not among or line.number in among:
            runs.setdefault(line.site.owner, []).append(line)

    def rank(lines: list[Line]) -> tuple[bool, bool, int]:
        site = lines[0].site
        text = ast.unparse(site.shown)
        repeats = len(lines) > 1 or bool(site.loop) or "sort" in text
        return repeats, _choosing(lines[0]) == 2 or "[" in text, -site.statement.lineno

    steps = (lines for lines in runs.values() if _takes_a_step(lines, bool(among)))
    return max(steps, key=rank, default=[])


def _takes_a_step(lines: list[Line], is_blind: bool) -> bool:
    """Does it sort, or pick again and again, or compare two items? Any other test may be sound."""
    site, choosing = lines[0].site, _choosing(lines[0])
    if choosing == 2:
        calls = (node for node in ast.walk(site.shown) if isinstance(node, ast.Call))
        offered = {ast.unparse(argument) for call in calls for argument in call.args}
        if offered.intersection(map(ast.unparse, getattr(site.statement, "targets", ()))):
            return False  # `low = min(low, x)` only keeps a record.
        return "sort" in ast.unparse(site.shown) or bool(site.loop) or len(lines) > 1
    pairs = comparisons(site.shown) if choosing and site.loop else ()
    return is_blind or any(all(map(_reads_an_item, pair)) for pair in pairs)


def _reads_an_item(node: ast.expr) -> bool:
    return any(isinstance(part, ast.Subscript) for part in ast.walk(node))


def _has_tie(trace: Trace, lines: list[Line]) -> bool:
    """Did that line ever choose between equals, by a comparison or by a `key`?"""
    for line in lines[:-1] or lines:  # At the last step, the two ends of a row are one.
        keys = [frozen(c.result) for c in trace.calls if line.began <= c.time < line.time]
        if len(set(keys)) < len(keys) or any(same(a, b) for a, b in line.compared()):
            return True
    return False


def _is_quick(lab: Lab) -> bool:
    """Does it get through the costliest inputs without trying every order or subset?"""

    def size(value: Any) -> int:
        return abs(value) if type(value) is int else size_of(value)

    for args in (*lab.exercise.inputs.known()[-8:], lab.sample[-1]):
        most = 200 + 10 * sum(map(size, args)) ** 2  # Room for a pass over it at every step.
        if most < 200_000 and lab.behaviour.observed(args, None, most).stopped:
            return False
    return True


def _is_greedy(lab: Lab) -> bool:
    """The problem needs outcomes to be weighed, or an order found. The code weighs none."""
    needs_care = lab.better or lab.model_weighs or lab.model_flows.sorts
    commits = lab.flows.accumulates() and not lab.flows.weighs()
    return bool(needs_care and commits) and _is_quick(lab)


def greedy(lab: Lab) -> Finding | None:
    """It picks step by step by what is in front of it, and is often right but never too good."""
    wrong = [
        a for a in lab.failing if lab.behaviour.alone(a).returned and _gain(lab, a, lab.better) <= 0
    ]
    if len(wrong) <= len(lab.failing) / 2 or not lab.is_often_right:
        return None
    blind = lab.flows.blind_lines() if lab.model_weighs else set()
    if not (blind and not lab.model_flows.blind_lines()) and not _is_greedy(lab):
        return None
    some = (*wrong[:10], *sorted(wrong[10:], key=repeats_in)[:10])
    traces = ((args, lab.trace(args)) for args in some)
    runs = [(args, trace) for args, trace in traces if any(map(_choosing, trace.lines))]
    if not runs:  # Code that was never seen to pick or compare has some other idea.
        return None
    chose = [(args, trace, lines) for args, trace in runs if (lines := _choice_in(trace, blind))]
    # A tie would suggest that only the way of breaking it is at fault.
    untied = (run for run in chose if not _has_tie(*run[1:]))
    args, _, lines = next(untied, chose[0] if chose else (*runs[0], []))
    (got, best), place = _both(lab, args), place_at(lines[0].site) if lines else None
    decides = f"decides at {line_words(place)}" if place else "takes one step after another"
    words = (
        f"It {decides}, and never looks at where another choice would have led."
        f"{_first_choice(lines[0]) if lines else ''} It ends with {got}. To get {best}, some step "
        "has to go another way."
    )
    return Finding(lab.on(args), "Your code is greedy.", words, place, lab.best_plan(args))


def _first_choice(line: Line) -> str:
    if isinstance(line.site.statement, ast.If):
        return f" The first time, it asks whether `{clip(line.expression(), 60)}`."
    is_pick = isinstance(line.site.shown, ast.Call) and isinstance(line.site.statement, ast.Assign)
    return f" The first time, it picks {code(line.value)}." if is_pick else ""


def _are_plans(lab: Lab, inputs: list[Args]) -> bool | None:
    """Is each of these answers what some legal plan comes to? None if that is not known."""
    found = ((lab.behaviour.alone(args).value, outcomes(lab.model, args)) for args in inputs)
    legal = [
        got in every for got, every in found if every and IMPOSSIBLE != got < STANDS_FOR_INFINITY
    ]
    # The model may leave out plans that are plainly no good, so a few need not be among its own.
    return sum(legal) >= 0.85 * len(legal) if 2 * len(legal) >= len(inputs) else None


def never_better(lab: Lab) -> Finding | None:
    """Its answers are those of legal plans, often the best, but the best is not always weighed."""
    better = lab.better or ("more" if lab.model_weighs and lab.model_flows.maximises else None)
    gains = [_gain(lab, args, better) for args in lab.failing]
    short = [args for args, gain in zip(lab.failing, gains, strict=True) if gain < 0]
    if not short or not lab.best_plan(
        short[0]
    ):  # With no plan to show, it could not say which way.
        return None
    if max(gains) > 0 or len(short) < 0.8 * len(gains) or not lab.is_often_right:
        return None
    miscounts = [gap for _, gap in lab.gaps if gap.own.consulted and not gap.unseen]
    are_plans = _are_plans(lab, short[:16]) if lab.model else None
    if 2 * len(miscounts) > len(lab.gaps) or are_plans is False or not (are_plans or lab.better):
        return None
    # Small numbers turn up by chance, so one input that shows it is not enough.
    some = (short[0], *sorted(short[1:40], key=repeats_in)[:2], *short[40:42])
    runs = [(args, trace) for args in some if (trace := lab.trace(args)).outcome.returned]
    unseen = [args for args, trace in runs if not _weighed(trace, lab.behaviour.expected(args))]
    if not unseen or len(unseen) < min(2, len(runs)):
        return None
    if not (plan := lab.best_plan(unseen[0])):
        return None
    got, best = _both(lab, unseen[0])
    words = (
        f"On {len(lab.sample):,} inputs it was never better than the best, and it fell short on "
        f"{len(short):,}. Here it settles for {got}, though {best} is possible. Follow "
        f"this best plan through your code: which step does it "
        f"never try{'' if are_plans else ', or count as worse than it is'}?"
    )
    return Finding(lab.on(unseen[0]), "Your code misses the best way.", words, more=plan)


def _weighed(trace: Trace, best: Any) -> bool:
    """Was this value one of those that the last choice was between?"""
    last = next((line for line in reversed(trace.lines) if _choosing(line)), None)
    if last is None or isinstance(best, bool):
        return False
    return any(same(value, best) for pair in last.compared() for value in pair) or any(
        same(value, best) for value in last.options()
    )
