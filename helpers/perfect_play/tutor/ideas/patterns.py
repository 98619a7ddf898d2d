"""What the failing inputs have in common, where nothing deeper is known."""

from types import CodeType

from perfect_play.recording.stack import Stack
from perfect_play.recording.trace import Limits
from perfect_play.tutor.ideas.lab import Lab, code
from perfect_play.tutor.inputs import Args
from perfect_play.tutor.result import Finding
from perfect_play.tutor.watching import line_words, place_of

MODULI = (998_244_353, 1_000_000_007)
ENOUGH_FAILING, ENOUGH_PASSING = 3, 20
TRACED_STEPS = 150_000


def _returned(lab: Lab) -> list[Args]:
    """The failing inputs, if each has an answer."""
    return lab.failing if all(lab.behaviour.alone(a).returned for a in lab.failing) else []


def _differences(lab: Lab) -> list[int]:
    pairs = [(lab.answer(args), lab.right(args)) for args in _returned(lab)]
    are_whole = all(type(number) is int for pair in pairs for number in pair)
    return [got - right for got, right in pairs] if are_whole else []


def same_remainder(lab: Lab) -> Finding | None:
    differences = _differences(lab)
    for modulus in MODULI if differences else ():
        if not any(difference % modulus for difference in differences):
            words = (
                f"It differs from the right one by a multiple of {modulus}, on every failing input "
                "that was tried. Where is the remainder not taken?"
            )
            return Finding(lab.failure, "Your answer has the right remainder.", words)
    return None


def same_difference(lab: Lab) -> Finding | None:
    differences, rights = set(_differences(lab)), {code(lab.right(a)) for a in lab.failing}
    if len(differences) != 1 or len(rights) < ENOUGH_FAILING:
        return None
    [by] = differences
    words = (
        f"It is {abs(by):,} too {'large' if by > 0 else 'small'} on all {len(lab.failing)} inputs "
        f"that it fails, of {len(lab.sample)} that were compared."
    )
    return Finding(lab.failure, "Your answer is always off by the same amount.", words)


def one_answer(lab: Lab) -> Finding | None:
    """It fails just where the right answer is one value, among many."""
    rights = {code(lab.right(args)) for args in _returned(lab)}
    others = [args for args in lab.sample if code(lab.right(args)) not in rights]
    if len(rights) != 1 or len({code(lab.right(args)) for args in others}) < ENOUGH_FAILING:
        return None
    if len(lab.failing) < 2 or len(others) < ENOUGH_PASSING:
        return None
    words = (
        f"All {len(lab.failing)} inputs that it fails, of {len(lab.sample)} that were compared, "
        "have that answer. How is your code meant to come to it?"
    )
    answer = rights.pop().strip("`").replace("\\n'", "'")
    return Finding(lab.failure, f"It was wrong only where the answer is {answer}.", words)


def _lines_run(lab: Lab, args: Args) -> tuple[list[tuple[CodeType, int]], int]:
    stack = Stack(Limits(calls=TRACED_STEPS), surroundings=False, tally=True)
    outcome = lab.behaviour.observed(args, stack, TRACED_STEPS)
    return [] if outcome.stopped else list(stack.trace.tally), outcome.steps


def telltale_line(lab: Lab) -> Finding | None:
    """A line that ran on every failing input, and on no passing one."""
    failing, left = _returned(lab)[:10], TRACED_STEPS
    passing = [args for args in reversed(lab.sample) if args not in lab.failing]
    suspects, counts = None, {True: 0, False: 0}
    for args in (*failing, *passing) if failing else ():
        lines, steps = _lines_run(lab, args)
        if not lines or (left := left - steps) < 0:
            break
        fails = args in failing
        suspects = [at for at in suspects or lines if (at in lines) == fails]
        counts[fails] += 1
        if not suspects:
            return None
    if not suspects or counts[False] < ENOUGH_PASSING:
        return None
    place = place_of(*suspects[0])
    some = (
        "this input"
        if counts[True] == 1
        else f"all {counts[True]} failing inputs that were followed"
    )
    words = (
        f"On {some}, it ran {line_words(place)}. On {counts[False]} inputs that it gets right, "
        "it never did."
    )
    return Finding(lab.failure, "One line goes with the failures.", words, place)
