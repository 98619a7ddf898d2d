"""Every exercise and question, by name. A lesson's file is loaded only when it is needed."""

import pkgutil
from collections.abc import Iterator
from difflib import get_close_matches
from importlib import import_module
from itertools import chain
from types import ModuleType

from perfect_play.course.authoring import lesson_of
from perfect_play.tutor.exercise import Exercise
from perfect_play.tutor.question import Question

HOME = "perfect_play.course"
# What a homework notebook has loaded. In that kernel, these come before the course's own.
homework: dict[str, Exercise] = {}


def _lessons() -> Iterator[ModuleType]:
    modules = pkgutil.iter_modules(import_module(HOME).__path__)
    for name in sorted(module.name for module in modules):
        if name.startswith("lesson_"):
            yield import_module(f"{HOME}.{name}")


def _exercises() -> Iterator[Exercise]:
    for lesson in _lessons():
        for value in vars(lesson).values():
            # A lesson may import another's exercise, to build on it.
            if isinstance(value, Exercise) and value.lesson == lesson_of(lesson.__name__):
                yield value


def all_exercises() -> dict[str, Exercise]:
    """Every exercise, in the order of the course."""
    return {exercise.name: exercise for exercise in _exercises()}


def questions() -> dict[str, Question]:
    """Every question, in the order of the course."""
    return {name: asked for lesson in _lessons() for name, asked in lesson.QUESTIONS.items()}


def find(name: str) -> Exercise:
    """The exercise of this name, or an error that offers the nearest names."""
    if not isinstance(name, str):
        raise TypeError('The name of the exercise comes first, in quotes, such as "nim".')
    spellings: dict[str, str] = {}
    for exercise in chain(homework.values(), _exercises()):
        if exercise.name == name:
            return exercise
        for spelling in (exercise.name, *exercise.methods):
            spellings.setdefault(spelling.lower(), exercise.name)
    close = get_close_matches(name.lower(), spellings, n=3, cutoff=0)
    nearest = ", ".join(dict.fromkeys(repr(spellings[spelling]) for spelling in close))
    raise ValueError(
        f"There is no exercise called {name!r}. The nearest names: {nearest}. "
        "In a homework notebook, run the first code cell before any other."
    )


def predict(name: str) -> Question:
    """A question to answer before running the next cell."""
    for lesson in _lessons():
        if name in lesson.QUESTIONS:
            question: Question = lesson.QUESTIONS[name]
            return question
    nearest = get_close_matches(str(name), questions(), cutoff=0)
    raise ValueError(f"No question is called {name!r}. The nearest: {', '.join(nearest)}.")
