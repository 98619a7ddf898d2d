"""Step through the reader's own recursion, and try out cache keys."""

import inspect
from collections.abc import Callable
from typing import Any

import networkx as nx

from perfect_play.drawing.calls import Moment, calls_picture, key_picture
from perfect_play.drawing.picture import Picture
from perfect_play.engine.arguments import drawable_row, whole
from perfect_play.problems.can_i_win.keys import KEYS, try_key
from perfect_play.problems.can_i_win.rules import CanIWin
from perfect_play.runtime.calls import record_calls, value_text
from perfect_play.widgets.controls import MAX_BOARD_ROW, Stepper, game_settings
from perfect_play.widgets.panel import Panel, row_of
from perfect_play.widgets.parsing import parse_row

MAX_KEYS_N = 10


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

    def name(number: int) -> str:
        return f"{calls.graph['name']}({', '.join(calls.nodes[number]['texts'])})"

    data, call = calls.nodes[moment.call], name(moment.call)
    result = value_text(data["result"])
    if moment.call not in moment.returned:
        return f"{call} begins." + (" It has been worked out before." if data["repeat"] else "")
    if data["borrowed"] is not None:
        return (
            f"{call} finds {result} under the key {data['key']}, but {name(data['borrowed'])} "
            "stored that. Do the two always have the same answer?"
        )
    if data["hit"]:
        return f"{call} finds {result} in the memo, and does no work."
    return f"{call} returns {result}" + (", and the memo keeps it." if data["stored"] else ".")


class CallsExplorer(Panel):
    """A recording, with a slider for each int argument and a box for each row."""

    def __init__(self, function: Callable[..., Any], args: tuple[Any, ...]) -> None:
        super().__init__()
        self.function, self.args = function, args
        self.stepper = Stepper(self)
        self.merge = self.tick("Merge equal positions")
        self.inputs: dict[int, Any] = {}
        self._show(record_calls(function, *args))
        for k, (name, value) in enumerate(
            zip(inspect.signature(function).parameters, args, strict=False)
        ):
            if type(value) is int:
                # The first number is usually a size, and 2**size cells must stay affordable.
                most = 12 if name == "n" or not self.inputs else 40
                self.inputs[k] = self.slider(name, value, 0, most, self._record)
            elif isinstance(value, list | tuple) and value and {*map(type, value)} == {int}:
                self.inputs[k] = self.row_box(name, value, self._record)
        self.lay_out(row_of(*self.inputs.values()), row_of(*self.stepper.controls, self.merge))

    def _record(self) -> None:
        args = list(self.args)
        for k, control in self.inputs.items():
            if isinstance(control.value, str):
                args[k] = type(args[k])(drawable_row(parse_row(control.value), MAX_BOARD_ROW))
            else:
                args[k] = control.value
        self._show(record_calls(self.function, *args))

    def _show(self, calls: nx.DiGraph) -> None:
        self.calls, self.moments = calls, moments(calls)
        self.stepper.reset(len(self.moments))

    def render(self) -> tuple[Picture, str]:
        if self.stepper.step == 0:
            note = "This is the whole run. Press Next to follow it call by call."
            return calls_picture(self.calls, None, self.merge.value), note
        moment = self.moments[self.stepper.step - 1]
        return calls_picture(self.calls, moment, self.merge.value), narrate(self.calls, moment)


class KeysExplorer(Panel):
    """Can I Win, memoized on a key of the reader's choice."""

    def __init__(self, game: CanIWin) -> None:
        super().__init__()
        self.game = game
        self.key = self.choice(KEYS)
        settings = game_settings(self, game, lambda new: setattr(self, "game", new), MAX_KEYS_N)
        self.lay_out(row_of(*settings), row_of(self.key))

    def render(self) -> tuple[Picture, str]:
        return key_picture(self.game, self.key.value, try_key(self.game, self.key.value)), ""


def explore_calls(function: Callable[..., Any], *args: Any) -> CallsExplorer:
    """Step through `function(*args)`, with the stack and the memo beside the tree of calls."""
    return CallsExplorer(function, args)


def explore_keys(n: int, total: int) -> KeysExplorer:
    """Pick a cache key for Can I Win (n up to 10), and see which positions wrongly share it."""
    return KeysExplorer(CanIWin(whole("n", n, 1, MAX_KEYS_N), total))
