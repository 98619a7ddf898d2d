"""Brute forces and attempts for the exercises of lesson 22."""

from collections import Counter
from functools import cache
from itertools import product
from statistics import mean

from pytest import approx

from support.exercises.kinds import brute_force, slip, wrong


def expected_steps(start, outcomes):
    """Follow all the probability, step by step, with no algebra. The end has no outcomes."""
    spread, steps = {start: 1.0}, 0.0
    while sum(spread.values()) > 1e-8:
        after = Counter()
        for state, share in spread.items():
            onward = outcomes(state)
            steps += share * bool(onward)
            for there in onward:
                after[there] += share / len(onward)
        spread = after
    return approx(steps)


@brute_force
def one_more_roll(pot, sides):
    return approx(mean((pot + face) * (face != 1) for face in range(1, sides + 1)))


slip("one_more_roll", "/ sides", "/ (sides - 1)")
slip("one_more_roll", "/ sides", "// sides")


@brute_force
def best_rerolls(sides, rolls):
    """Try every plan of the least face to keep at each roll, on every run of the die."""
    faces = range(1, sides + 1)

    def worth(plan):
        runs = (zip(run, (*plan, 1), strict=True) for run in product(faces, repeat=rolls))
        return sum(next(face for face, least in run if face >= least) for run in runs)

    return approx(max(map(worth, product(faces, repeat=rolls - 1))) / sides**rolls)


slip("best_rerolls", "max(face, worth)", "face")


@wrong("best_rerolls")
def sees_the_future(sides, rolls):
    return sum(1 - (face / sides) ** rolls for face in range(sides))


@brute_force
def exact_finish(distance, sides):
    def outcomes(left):
        return [left - face if face <= left else left for face in range(1, sides + 1) if left]

    return expected_steps(distance, outcomes)


slip("exact_finish", "max(0, sides - left)", "sides - left")
slip("exact_finish", "(sides - stay)", "sides")


@brute_force
def empty_jars(jars):
    @cache
    def outcomes(now):
        picks = range(len(now) if any(now) else 0)
        return [tuple(sorted([*now[:k], max(0, now[k] - 1), *now[k + 1 :]])) for k in picks]

    return expected_steps(tuple(jars), outcomes)


slip("empty_jars", "picks(ones + 1, twos - 1", "picks(ones, twos - 1")
slip("empty_jars", "len(jars) + onward", "1 + onward")


@brute_force
def stays_within(limit, stop, sides):
    def safe(total):
        if total >= stop:
            return float(total <= limit)
        return sum(safe(total + face) for face in range(1, sides + 1)) / sides

    return approx(safe(0))


slip("stays_within", "total <= limit", "total < limit")
slip("stays_within", " - safe[total + sides]", "")
