"""Step through the reader's own recursion."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

import networkx as nx

from perfect_play.drawing.calls import Moment, calls_picture, name_the_ends
from perfect_play.drawing.picture import Picture
from perfect_play.engine.errors import public
from perfect_play.recording.calls import call_text, watch_calls
from perfect_play.recording.notation import value_text
from perfect_play.runtime.guard import CodeError, function_of
from perfect_play.widgets.arguments import Arguments
from perfect_play.widgets.controls import Stepper
from perfect_play.widgets.panel import Panel, row_of


def moments(calls: nx.DiGraph) -> list[Moment]:
    """The run in order. A call that makes no calls is one moment; any other is two."""
    found, begun = [], 0
    returned: tuple[int, ...] = ()
    for _, call, direction in nx.dfs_labeled_edges(calls, 0):
        if direction == "forward":
            begun += 1
            if calls[call] or not calls.nodes[call]["finished"]:
                found.append(Moment(call, begun, returned))
        elif calls.nodes[call]["finished"]:
            returned += (call,)
            found.append(Moment(call, begun, returned))
    return found


def narrate(calls: nx.DiGraph, moment: Moment) -> str:
    """What happens at this moment."""
    data, call = calls.nodes[moment.call], call_text(calls, moment.call)
    result = value_text(data["result"])
    if moment.call not in moment.returned:
        done = data["repeat"] and data["first"] in moment.returned
        again = " It has been worked out before." if done else " It has begun before."
        return f"{call} begins.{again}" if data["repeat"] else f"{call} begins."
    if data["borrowed"] is not None:
        key = f"under the key {data['key']}" if data["key"] else "in the cache"
        return (
            f"{call} finds {result} {key}, but {call_text(calls, data['borrowed'])} "
            "stored that. Do the two always have the same answer?"
        )
    if data["hit"] and data["writer"] is None:
        return f"{call} finds {result} in the memo, though no call in this run has stored it."
    if data["hit"]:
        return f"{call} finds {result} in the memo, and does no work."
    return f"{call} returns {result}" + (", and stores it in the memo." if data["stored"] else ".")


def _bound_to_its_name(function: Callable[..., Any]) -> Any:
    """What the function's own name means now, where it was defined."""
    inner = inspect.unwrap(function)
    return getattr(inner, "__globals__", {}).get(getattr(inner, "__name__", ""))


def _slider_end(name: str, value: int, place: int) -> int:
    """The first number is usually a size, and 2**size cells must stay affordable."""
    return 12 if name == "n" or place == 0 else 40


class CallsExplorer(Panel):
    """A recording, with a control for each argument."""

    def __init__(self, function: Callable[..., Any], args: tuple[Any, ...]) -> None:
        super().__init__()
        self.function, self._original = function, function
        self._named = _bound_to_its_name(function) is function
        self.stepper = Stepper(self)
        self.merge = self.tick("Merge equal positions")
        arguments = Arguments(self, function, args, self._load, _slider_end)
        rows = row_of(*arguments.controls), row_of(*self.stepper.controls, self.merge)
        self.lay_out(*rows, load=partial(self._load, args))

    def _load(self, args: tuple[Any, ...]) -> None:
        # If its cell has been run again, the old function would call the new one.
        latest = _bound_to_its_name(self._original) if self._named else None
        function = latest if callable(latest) else self._original
        calls = watch_calls(function, args)
        if calls is None:
            raise ValueError(
                "No call was seen. This shows a function that you wrote, given the arguments "
                "that it takes."
            )
        if calls.graph["error"]:
            raise CodeError(calls.graph["error"])
        name_the_ends(calls, args)
        self.function, self.calls, self.moments = function, calls, moments(calls)
        self.stepper.reset(len(self.moments))

    def clicked(self, key: str) -> None:
        """Jump to where the call begins, or from there to where it returns."""
        steps = [k for k, moment in enumerate(self.moments, 1) if moment.call == int(key)]
        self.stepper.go(steps[-1] if self.stepper.step == steps[0] else steps[0])

    def render(self) -> tuple[Picture, str]:
        moment = self.moments[self.stepper.step - 1] if self.stepper.step else None
        if moment:
            note = narrate(self.calls, moment)
        else:
            graph = self.calls.graph
            note = (
                "This is the whole run."
                if graph["complete"]
                else f"Unfinished. {graph['notes'][0]}"
            )
            note += " Press Next to follow it call by call, or click a call."
            if self.function is not self._original:
                note = f"The function has been defined again, and this is the new one. {note}"
        return calls_picture(self.calls, moment, self.merge.value, live=True), note


@public
def explore_calls(function: Callable[..., Any], *args: Any) -> CallsExplorer:
    """Step through `function(*args)`, with the stack and the memo beside the tree of calls."""
    return CallsExplorer(function_of("function", function), args)
