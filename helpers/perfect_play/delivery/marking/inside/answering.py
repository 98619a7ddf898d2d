"""For credit: run a notebook, and then answer inputs one by one. Nothing is judged here."""

import json
import sys
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

from perfect_play.course.plain_data import NotPlain, dumps, loads
from perfect_play.delivery.marking.inside import absent
from perfect_play.delivery.marking.inside.reach import reach_of
from perfect_play.delivery.marking.inside.running import Running
from perfect_play.runtime.guard import error_text
from perfect_play.runtime.stand_ins import like_a_judge, replaced
from perfect_play.tutor.attempts import Attempt, Missing, define

DEPTH = 3_100  # As in a check at full size, with room for our own frames.


@dataclass
class Version:
    """One answer to an exercise, and the notebook's variables as they were when it was checked."""

    attempt: Any
    variables: dict[str, Any]
    function: Callable[..., Any] | None = None


class Answering(Running):
    def __init__(self, request: str, tell: Callable[[str], None]) -> None:
        asked = json.loads(request)
        super().__init__(asked, {name: (name,) for name in asked["homework"]["exercises"]}, tell)
        self._versions: dict[str, list[Version]] = {name: [] for name in self.names}
        self.run_all()
        for name, versions in self._versions.items():
            for attempt in self.defined[name][-1:]:
                if all(attempt is not version.attempt for version in versions):
                    self.on_check(name, attempt)
            # A helper may have been mended further down.
            for last in versions[-1:]:
                reach = reach_of(last.attempt, last.variables)
                if reach.may_have_changed(self.kernel.names):
                    versions.insert(-1, Version(last.attempt, dict(self.kernel.names)))
        self._for_good = ExitStack()  # To do this for each call would cost more than most calls.
        self._for_good.enter_context(like_a_judge())
        self.tell({name: [*map(self._cells_of, each)] for name, each in self._versions.items()})

    def on_check(self, exercise: str, attempt: Any) -> Any:
        if not isinstance(attempt, Missing):
            self._versions[exercise].append(Version(attempt, dict(self.kernel.names)))
        return absent.Inert("report")

    def _cells_of(self, version: Version) -> list[int]:
        files = reach_of(version.attempt, version.variables).files
        return [number for number, file in enumerate(self.cells) if file in files]

    def answer(self, exercise: str, number: int, args: str) -> None:
        version, limit = self._versions[exercise][number], sys.getrecursionlimit()
        sys.setrecursionlimit(DEPTH)
        try:
            with replaced(vars(sys), {"setrecursionlimit": lambda limit: None}):
                told = "answer", dumps(self._function(exercise, version)(*loads(args)))
        except NotPlain as kind:
            told = "odd", str(kind)
        except NotImplementedError:
            told = "gap", ""
        except BaseException as error:
            told = "error", error_text(error)
        finally:
            sys.setrecursionlimit(limit)
        self.tell(*told)

    def _function(self, exercise: str, version: Version) -> Callable[..., Any]:
        if version.function is None:
            self.kernel.names.update(version.variables)
            given, names = version.attempt, self.names[exercise]
            version.function = Attempt(define(given, names) if type(given) is str else given, names)
        return version.function
