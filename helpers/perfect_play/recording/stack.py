"""The observer for the runner that notes every call of the learner's own code."""

import inspect
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from types import CodeType, FrameType, FunctionType
from typing import Any

from perfect_play.recording.copies import copied
from perfect_play.recording.trace import Call, Limits, Step, Trace
from perfect_play.runtime.runner import Stop
from perfect_play.runtime.source import Place, is_learners, is_program, names_in

_LARGEST_SHARED = {list: 100, set: 100, bytearray: 100, dict: 30}  # Past that, it is a table.


def too_many(calls: int) -> str:
    return f"The recording stops at {calls:,} calls."


def arguments_of(code: CodeType, values: dict[str, Any]) -> dict[str, Any]:
    """A function's arguments by name, with `**keywords` spread out and `self` left out."""
    found = inspect.getargs(code)
    names = [*found.args, *filter(None, [found.varargs])]
    given = {name: values[name] for name in names} | (values[found.varkw] if found.varkw else {})
    return {name: value for name, value in given.items() if name not in ("self", "cls")}


class Stack:
    """Adds the calls to a trace. It needs no source.

    With `steps`, it also keeps that many steps, and then stops the run. Without `surroundings`,
    it keeps only the arguments and the result of a call, which is much quicker. It notes the
    local variables that it is to `follow` whenever a call begins or ends, and which of the
    objects that are `sought` any variable holds. With `tally`, it counts the runs of each line.
    """

    def __init__(
        self,
        limits: Limits,
        steps: int = 0,
        surroundings: bool = True,
        follow: Sequence[str] = (),
        sought: Iterable[object] = (),
        tally: bool = False,
    ) -> None:
        self.trace, self.limits = Trace(), limits
        self.on_first_call: Callable[[FrameType], None] = lambda frame: None
        self.names: dict[CodeType, list[str]] = {}  # What each function mentions.
        self.current: Call | None = None
        self.lines = 0
        self._steps, self._surroundings, self._follow = steps, surroundings, follow
        self._waiting: list[FrameType] = []
        self._latest: dict[CodeType, FrameType] = {}
        self._counts: Counter[CodeType] = Counter()
        self._raised = False
        self._sought, self._tally = set(map(id, sought)), tally

    def __call__(self, frame: FrameType, event: str, value: Any) -> None:
        code = frame.f_code
        if self._sought:
            self.trace.held |= self._sought.intersection(map(id, frame.f_locals.values()))
        if event == "line":
            self.lines, self._raised = self.lines + 1, False
            if self._tally:
                self.trace.tally[code, frame.f_lineno] += 1
            if self.lines > self.limits.lines:
                stops = f"The recording stops after {self.limits.lines:,} lines have run"
                raise Stop(f"{stops}, at {Place.at(frame)}.")
        elif event == "exception":
            self._raised = True
        elif event == "call" and _is_function(code):
            if code not in self.names:
                self.names[code] = list(dict.fromkeys([*code.co_freevars, *names_in(code)]))
                self.on_first_call(frame)
            self._latest[code] = frame
            self.current = self.begin(code, arguments_of(code, frame.f_locals), frame.f_back)
            self._waiting.append(frame)
        call = self.current
        if call and (self._steps or event == "return") and self._waiting[-1] is frame:
            if self._steps:
                self._step(call, frame, event, value)
            if event == "return":
                self._end(call, self._waiting.pop(), value)

    def begin(self, code: CodeType, arguments: dict[str, Any], caller: FrameType | None) -> Call:
        """Note a call of a function that has been seen to run."""
        self._counts[code] += 1
        if self._counts[code] > self.limits.calls and self._recurses(code):
            raise Stop(too_many(self.limits.calls))
        copies = {name: copied(value) for name, value in arguments.items()}
        call = Call(code, self.current, copies, time=len(self.trace.events))
        call.ids = {name: id(value) for name, value in arguments.items()}
        if self._follow and self._waiting:
            call.followed_above = self._followed(self._waiting[-1])
        if self._surroundings:
            while caller and not is_learners(caller.f_code.co_filename):
                caller = caller.f_back
            nearby = caller.f_locals.items() if caller and self.current else ()
            outer = dict(self.outer(self._latest[code]))
            shared = _data(outer)
            call.shared = {name: copied(value) for name, value in shared.items()}
            call.ids = {name: id(value) for name, value in shared.items()} | call.ids
            call.nearby = {name: value for name, value in nearby if type(value) is int}
            call.holds = {f.__code__: f for f in outer.values() if isinstance(f, FunctionType)}
        self.trace.events.append(call)
        self.trace.calls.append(call)
        return call

    def outer(self, frame: FrameType) -> Iterator[tuple[str, Any]]:
        """The outer variables, globals and attributes of `self` that a function mentions."""
        values, free = frame.f_locals, frame.f_code.co_freevars
        attributes = getattr(values.get("self"), "__dict__", {})
        for name in self.names[frame.f_code]:
            if name in attributes:
                yield f"self.{name}", attributes[name]
            elif name in (holder := values if name in free else frame.f_globals):
                yield name, holder[name]

    def _recurses(self, code: CodeType) -> bool:
        waits = any(frame.f_code is code for frame in self._waiting)
        return waits or code.co_name in self.names[code]

    def _followed(self, frame: FrameType) -> dict[str, Any]:
        return {name: copied(frame.f_locals.get(name)) for name in self._follow}

    def _end(self, call: Call, frame: FrameType, value: Any) -> None:
        self.current, call.last_line = call.parent, frame.f_lineno
        call.followed = self._followed(frame)
        if not self._raised or value is not None:
            call.finished, call.result = True, copied(value)
            if call.shared:
                call.leaves = {n: copied(v) for n, v in _data(dict(self.outer(frame))).items()}

    def _step(self, call: Call, frame: FrameType, event: str, value: Any) -> None:
        if len(self.trace.steps) == self._steps:
            raise Stop(f"The recording stops after {self._steps:,} steps.")
        if event == "return" and self._raised and value is None:
            return
        variables = ((n, v) for n, v in frame.f_locals.items() if n[:2] != "__")
        own = {n: copied(v, 200) for n, v in variables if not callable(v)}
        outer = {n: copied(v, 200) for n, v in self.outer(frame) if n not in own}
        place = Place.at(frame)
        value = value[0] if event == "exception" else copied(value)
        self.trace.steps.append(Step(event, place, call, own, outer, value))


def _data(variables: dict[str, Any]) -> dict[str, Any]:
    """Those that could be part of a position."""
    return {
        name: value
        for name, value in variables.items()
        if not (name == "self" or callable(value) or inspect.ismodule(value))
        and not any(isinstance(value, k) and len(value) > n for k, n in _LARGEST_SHARED.items())
    }


def _is_function(code: CodeType) -> bool:
    """Not a comprehension, a generator or the body of a class."""
    unnamed = code.co_name.startswith("<") and code.co_name != "<lambda>"
    kind = code.co_flags & (inspect.CO_GENERATOR | inspect.CO_OPTIMIZED)
    return (kind == inspect.CO_OPTIMIZED and not unnamed) or is_program(code)
