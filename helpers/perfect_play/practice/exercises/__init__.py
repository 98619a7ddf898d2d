"""Every exercise of the course, by name. Each lesson has a file of its own here."""

from difflib import get_close_matches

from perfect_play.practice.exercise import Exercise
from perfect_play.practice.exercises import (
    beyond_games,
    bitmask_dp,
    bitmasks,
    bug_hunt,
    interval_dp,
    memoization,
    naive_recursion,
    predict_the_winner,
    start_here,
    stone_game,
    the_atlas,
    winning_and_losing,
    your_own_game,
)

EXERCISES: dict[str, Exercise] = {
    exercise.name: exercise
    for exercise in (
        *start_here.EXERCISES,
        *winning_and_losing.EXERCISES,
        *naive_recursion.EXERCISES,
        *memoization.EXERCISES,
        *bitmasks.EXERCISES,
        *bitmask_dp.EXERCISES,
        *bug_hunt.EXERCISES,
        *predict_the_winner.EXERCISES,
        *interval_dp.EXERCISES,
        *stone_game.EXERCISES,
        *beyond_games.EXERCISES,
        *the_atlas.EXERCISES,
        *your_own_game.EXERCISES,
    )
}


def find(name: str) -> Exercise:
    """The exercise of this name, or an error that offers the nearest names."""
    if not isinstance(name, str):
        raise TypeError('The name of the exercise comes first, in quotes, such as "nim".')
    if name in EXERCISES:
        return EXERCISES[name]
    spellings = {known: known for known in EXERCISES}
    for exercise in EXERCISES.values():
        for method in exercise.methods:
            spellings.setdefault(method.lower(), exercise.name)
    close = get_close_matches(name.lower(), spellings, n=3, cutoff=0)
    nearest = ", ".join(dict.fromkeys(repr(spellings[spelling]) for spelling in close))
    raise ValueError(f"There is no exercise called {name!r}. The nearest names: {nearest}.")
