"""Trying an attempt: every small input, then known traps, then larger inputs at random."""

from perfect_play.tutor.probing import Behaviour
from perfect_play.tutor.result import Failure

# The traps settle how the work grows. So a random input may take longer than one of them,
# and an attempt that is right but costly is given fewer.
RANDOM_SLACK = 5
RANDOM_STEPS = 12_000_000


def try_all(behaviour: Behaviour) -> tuple[Failure | None, str]:
    """The first failure, or else the inputs that were tried, in words."""
    inputs, limit = behaviour.exercise.inputs, behaviour.exercise.steps
    behaviour.attempt.memory.restore()  # Start from empty `functools` caches.
    for args in (*inputs.small(), *inputs.known()):
        if not behaviour.is_right(args, outcome := behaviour.run(args, limit)):
            return Failure(args, outcome), ""
    drawn, enough = 0, behaviour.steps + RANDOM_STEPS
    for args in inputs.seeded():
        if behaviour.steps > enough:
            break
        if not behaviour.is_right(args, outcome := behaviour.run(args, RANDOM_SLACK * limit)):
            return Failure(args, outcome), ""
        drawn += 1
    small = f"small inputs ({inputs.about})" if inputs.about else "inputs"
    tried = [f"all {len(inputs.small()):,} {small}"]
    if inputs.known():
        tried.append(f"{len(inputs.known())} more, chosen to be tricky or large")
    if drawn:
        tried.append(f"{drawn} larger ones drawn at random")
    return None, "; ".join(tried)
