"""Trying an attempt: any samples, every small input, known traps, then larger inputs at random."""

from perfect_play.tutor.probing import Behaviour
from perfect_play.tutor.result import Failure

# The traps settle how the work grows. So a random input may take longer than one of them,
# and an attempt that is right but costly is given fewer.
RANDOM_SLACK = 5
RANDOM_STEPS = 12_000_000
# Inputs of the reader's own have no traps. After so many, they end once this time has gone.
OWN_INPUTS, OWN_SECONDS = 30, 4


def try_all(behaviour: Behaviour) -> tuple[Failure | None, str]:
    """The first failure, or else the inputs that were tried, in words."""
    exercise, inputs = behaviour.exercise, behaviour.exercise.inputs
    behaviour.attempt.memory.restore()  # Start from empty `functools` caches.
    listed = (*exercise.samples, *inputs.small(), *inputs.known())
    for count, args in enumerate(listed):
        is_spent = behaviour.exhausted or (count >= OWN_INPUTS and behaviour.seconds > OWN_SECONDS)
        if exercise.tried and is_spent and count >= len(exercise.samples):
            behaviour.untried = args
            return (
                None,
                f"the first {count:,} of {len(listed):,} inputs. It is too slow to try the others",
            )
        outcome = behaviour.run(args, exercise.steps)
        if exercise.prints and not behaviour.attempt.is_copy and not outcome.stopped:
            behaviour.meter.overhead = min(behaviour.meter.overhead or outcome.steps, outcome.steps)
        if not behaviour.is_right(args, outcome):
            return Failure(args, outcome), ""
    drawn, enough = 0, behaviour.steps + RANDOM_STEPS
    for args in inputs.seeded():
        if behaviour.steps > enough:
            break
        outcome = behaviour.run(args, RANDOM_SLACK * exercise.steps)
        if not behaviour.is_right(args, outcome):
            return Failure(args, outcome), ""
        drawn += 1
    small = f"small inputs ({inputs.about})" if inputs.about else "inputs"
    tried = [f"all {len(inputs.small()):,} {small}"]
    if inputs.known():
        tried.append(f"{len(inputs.known())} more, chosen to be tricky or large")
    if drawn:
        tried.append(f"{drawn} larger ones drawn at random")
    return None, exercise.tried or "; ".join(tried)
