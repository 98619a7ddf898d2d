"""Which diagnosis wins: the first row of one table whose detector finds something."""

import ast
from collections.abc import Callable
from dataclasses import dataclass, replace

from perfect_play.runtime.source import Place, text_of
from perfect_play.tutor import common_mistakes as common
from perfect_play.tutor.ideas import (
    choices,
    collisions,
    conditions,
    cycles,
    effort,
    options,
    order,
    patterns,
    repeats,
    wrapping,
)
from perfect_play.tutor.ideas.lab import Lab, Symptom
from perfect_play.tutor.pages import Section
from perfect_play.tutor.repair.given import given_lines
from perfect_play.tutor.result import Failure, Finding, Pointer

LINES_EACH, LINES_IN_ALL = 22_000, 55_000  # That may be traced; see `Trace.work`.

WRONG, ERRATIC, DEEP, SLOW = Symptom.WRONG, Symptom.ERRATIC, Symptom.DEEP, Symptom.SLOW


def never(finding: Finding, pointer: Pointer) -> bool:
    return False


def a_slip(finding: Finding, pointer: Pointer) -> bool:
    """One small edit mends the attempt, and it is not taken from the worked solution."""
    return not pointer.is_borrowed


def another_slip(finding: Finding, pointer: Pointer) -> bool:
    """The same, unless that edit is the cure for this very idea."""
    is_there = finding.place is not None and finding.place.number == pointer.line
    return (
        a_slip(finding, pointer)
        and not is_there
        and pointer.kind not in CURES.get(finding.name, ())
    )


def any_line(finding: Finding, pointer: Pointer) -> bool:
    return True


CURES = {"key-collision": ("KEY",), "fill-order": ("LOOP", "NESTING"), "remaining-key": ("KEY",)}


@dataclass(frozen=True)
class Row:
    """A diagnosis. The name and the section are left empty where the detector gives its own."""

    name: str
    detector: Callable[[Lab], Finding | None]
    symptoms: Symptom  # When it is tried.
    section: Section | None = None
    yields_to: Callable[[Finding, Pointer], bool] = never  # Which changes that pass overrule it.


HOW = Section("00_start_here", "How exercises work")
CACHE = Section("03_memoization", "A cache belongs to one game")
KEY = Section("03_memoization", "What belongs in the key")
UNKNOWN = Section("03_memoization", "Unknown is not lost")
MEMO = Section("03_memoization", "Remember each answer")
BITS = Section("04_bitmasks", "Three operations")
GREED = Section("07_predict_the_winner", "Greed fails")
BIG_KEY = Section("07_predict_the_winner", "Why a memo disappoints")
ORDER = Section("08_interval_dp", "The fill order")
MOVES = Section("13_finding_the_state", "Step 2: write the brute force")
VALUE = Section("13_finding_the_state", "Step 3: say what it returns")
RECIPE = Section("13_finding_the_state", "Step 5: fill in the recipe")
CYCLES = Section("18_games_with_cycles", "Work back from the ends")

# A bad key or fill order can lie beside one of these mistakes of the lessons, or imitate it.
IMITATED = {"no-zero-guard", "no-pool-guard", "no-remainder-check"}
IMITATED |= {"shared-items", "no-backtracking", "fixed-start"}

TABLE = (
    # A cache that earlier calls have filled can imitate anything.
    Row("shared-cache", common.shared_cache, WRONG | ERRATIC | DEEP, CACHE),
    Row("no-return", common.no_return, WRONG | DEEP, HOW),
    Row("", common.lessons_mistake(lambda name: name not in IMITATED), WRONG | DEEP),
    # These find the fault in the run itself, so they hold whatever else is wrong.
    Row("negative-index", wrapping.negative_index, WRONG, None, another_slip),
    Row("memo-on-cycles", cycles.open_cycle, WRONG, CYCLES, a_slip),
    Row("key-collision", collisions.in_a_memo, WRONG, KEY, another_slip),
    Row("fill-order", order.fill_order, WRONG, ORDER, another_slip),
    Row("key-collision", collisions.in_a_seen_set, WRONG, KEY, another_slip),
    Row("", common.lessons_mistake(lambda name: name in IMITATED), WRONG | DEEP),
    Row("", collisions.in_shared_rows, WRONG, RECIPE, any_line),
    Row("key-collision", collisions.in_a_table, WRONG, KEY, a_slip),
    Row("greedy", choices.greedy, WRONG, GREED, a_slip),
    Row("better-than-possible", choices.better_than_possible, WRONG, VALUE, a_slip),
    Row("missing-option", options.missing_option, WRONG, MOVES, a_slip),
    Row("better-than-possible", options.forbidden_option, WRONG, VALUE, a_slip),
    Row("missing-option", choices.never_better, WRONG, MOVES, a_slip),
    Row("", options.first_wrong_position, WRONG, RECIPE, any_line),
    Row("no-return", common.runs_out, WRONG, HOW),
    # These claim no cause.
    Row("", patterns.same_remainder, WRONG),
    Row("", conditions.special_case, WRONG),
    Row("", patterns.telltale_line, WRONG, None, any_line),
    Row("", patterns.one_answer, WRONG, None, any_line),
    Row("", patterns.same_difference, WRONG, None, any_line),
    # The answers are right, as far as they came.
    Row("", common.lessons_waste, SLOW | Symptom.NONE),
    Row("unknown-as-loss", repeats.taken_for_unknown, SLOW | DEEP, UNKNOWN),
    Row("repeated-calls", effort.repeated_calls, SLOW | Symptom.ENDLESS, MEMO),
    Row("key-never-repeats", repeats.never_repeats, SLOW | DEEP, BIG_KEY),
    Row("", effort.many_positions, SLOW),
    Row("", effort.busiest_line, SLOW),
)


def diagnose(lab: Lab) -> Finding | None:
    """What the first fitting row finds."""
    left = LINES_IN_ALL
    for row in TABLE:
        if lab.symptom not in row.symptoms:
            continue
        lab.lines = share = min(LINES_EACH, left)
        found = row.detector(lab)
        left -= share - lab.lines
        if found and found.headline and _is_given(lab, found.place):
            # A key may come from another line. Any other finding there is the lesson's doing.
            found = replace(found, place=None) if row.section is KEY else None
        if found:
            found = replace(found, name=found.name or row.name, yields_to=row.yields_to)
            own = (mistake.name for mistake in lab.exercise.mistakes if mistake.renames(found))
            return replace(found, name=next(own, found.name), section=found.section or row.section)
    return None


def named_slip(failure: Failure, pointer: Pointer) -> Finding | None:
    """`mixed-bits`: the change that passes makes two spellings of an item's bit into one."""

    def shifts(source: str) -> set[str]:
        nodes = (n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.BinOp))
        return {ast.unparse(n.right) for n in nodes if isinstance(n.op, ast.LShift | ast.RShift)}

    before, after = shifts(pointer.before), shifts(pointer.after or pointer.before)
    pairs = ((a, b) for a in before - after for b in before & after if after < before)
    for gone, kept in pairs:
        if gone in (f"{kept} - 1", f"{kept} + 1") or kept in (f"{gone} - 1", f"{gone} + 1"):
            words = (
                f"Your code shifts by `{kept}` in one place and by `{gone}` in another, and passes "
                "once the two are the same. Work out an item's bit once, and use it everywhere."
            )
            return Finding(failure, "", words, name="mixed-bits", section=BITS)
    return None


def _is_given(lab: Lab, place: Place | None) -> bool:
    """Is this a line of the lesson's, which the learner has not changed?"""
    if place is None or (code := lab.behaviour.attempt.code) is None:
        return False
    is_own_cell = place.filename == code.co_filename
    return place.line in given_lines(text_of(place.filename), lab.exercise, is_own_cell)
