"""A class from an online judge is first held to that judge's limits, in its form of answer."""

from dataclasses import replace

from perfect_play.tutor.exercise import Exercise, Judge
from perfect_play.tutor.probing import Behaviour

ASKED = 40  # Inputs, to see in which form an attempt answers.


def judge_of(behaviour: Behaviour) -> Judge | None:
    """The judge whose name for the method this attempt has."""
    name = behaviour.attempt.method or getattr(behaviour.attempt.function, "__name__", "")
    return next((judge for judge in behaviour.exercise.judges if judge.method == name), None)


def as_on(judge: Judge, behaviour: Behaviour) -> Behaviour:
    """The same attempt, at the judge's version of the exercise."""
    exercise = behaviour.exercise
    inputs = exercise.inputs.where(lambda *a: exercise.inputs.allows(*a) and judge.within(*a))
    within = replace(exercise, inputs=inputs)
    if not judge.form or not _answers_in_form(judge, behaviour.afresh(), within):
        # A mistake's own probes may lie outside the limits, so none is blamed for those.
        return Behaviour(behaviour.attempt, within, behaviour.printout)
    form = judge.form
    in_form = replace(
        within,
        reference=lambda *args: form(exercise.reference(*args)),
        mistakes=(),
        better=None,
        in_another_form=True,
    )
    return Behaviour(behaviour.attempt, in_form, behaviour.printout)


def _answers_in_form(judge: Judge, behaviour: Behaviour, within: Exercise) -> bool:
    """Is each of its answers one that the judge's form has? If not, it has been made over."""
    assert judge.form
    forms = [judge.form(margin) for margin in (-1, 0, 1)]
    small = within.inputs.small()
    outcomes = (behaviour.alone(args) for args in small[:: 1 + len(small) // ASKED])
    return all(outcome.value in forms for outcome in outcomes if outcome.returned)
