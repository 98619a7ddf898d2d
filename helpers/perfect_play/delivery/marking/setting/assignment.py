"""Read a lecturer's file of exercises."""

import sys
import traceback
from collections import Counter
from dataclasses import dataclass
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType

from perfect_play.course.own_exercises import MADE, OwnExercise
from perfect_play.delivery import DeliveryError

MODULE = "perfect_play_assignment"


@dataclass(frozen=True)
class Assignment:
    path: Path
    source: str
    introduction: str  # The file's docstring.
    exercises: dict[str, OwnExercise]  # By name.

    def error(self, exercise: OwnExercise, words: str) -> DeliveryError:
        return DeliveryError(f"{self.path.name}, exercise {exercise.name}: {words}")


def read_assignment(path: Path) -> Assignment:
    """Run the file, with the lecturer's own rights, as `python FILE` would."""
    if path.suffix.lower() != ".py" or not path.is_file():
        raise DeliveryError(f"{path} is not a Python file. Give the one that calls `exercise`.")
    made: list[OwnExercise] = []
    sys.modules[MODULE] = module = ModuleType(MODULE)
    vars(module).update({"__file__": str(path), MADE: made})
    sys.path.insert(0, str(path.parent))
    try:
        source = decode_source(path.read_bytes())
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise DeliveryError(f"{path.name}{_place(error, path)}: {_words(error)}") from error
    finally:
        sys.path.remove(str(path.parent))
    if not made:
        raise DeliveryError(
            f"{path.name} makes no exercise. Define the worked solution in it, and below that, "
            "outside any function, call exercise(solution, inputs=make)."
        )
    ((name, count),) = Counter(each.name for each in made).most_common(1)
    if count > 1:
        raise DeliveryError(f"{path.name} has {count} exercises called {name}.")
    return Assignment(path, source, module.__doc__ or "", {each.name: each for each in made})


def _place(error: BaseException, path: Path) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == str(path)]
    if isinstance(error, SyntaxError) and error.filename == str(path):
        lines.append(error.lineno)
    return f", line {lines[-1]}" if lines else ""


def _words(error: BaseException) -> str:
    return f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"
