"""What a reader's search visits, as told by the moves that it makes in the game."""

import sys
from collections.abc import Callable
from copy import copy
from numbers import Real
from typing import Any, NamedTuple

from perfect_play.engine.game import Game, Move, Position
from perfect_play.recording.copies import original
from perfect_play.recording.stack import Stack
from perfect_play.recording.trace import Call, Limits
from perfect_play.runtime.guard import CodeError, trouble
from perfect_play.runtime.runner import Stop, run
from perfect_play.runtime.stand_ins import quiet

MAX_VISITS = 10_000
_LIMITS = Limits(calls=sys.maxsize, lines=sys.maxsize)  # The runner's own are enough.

Line = tuple[str, ...]  # a node of the game's tree: the moves that lead to it
Window = tuple[float, float]


class Event(NamedTuple):
    """The search comes to a node, or the call that was given the node's position returns."""

    line: Line
    returns: bool = False
    value: Any = None
    window: Window | None = None  # that call's `alpha` and `beta` at the time, if it has them
    above: Window | None = None  # and its caller's


class Recording(NamedTuple):
    """A whole run. The first event is the visit to the start."""

    events: list[Event]
    positions: dict[Line, Position]
    result: Any


def is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _window(variables: dict[str, Any]) -> Window | None:
    window: Any = variables.get("alpha"), variables.get("beta")
    return window if all(map(is_number, window)) else None


def _position_id(call: Call) -> int | None:
    """That of the argument called `position`, or else of the first that is no game."""
    others = (name for name, v in original(call.arguments).items() if not isinstance(v, Game))
    return call.ids.get("position", call.ids.get(next(others, "")))


class _Reading:
    """Reads the calls of a trace, in order, as events. `moves` are the calls of `after`."""

    def __init__(self, start: Position, moves: dict[Call, tuple[Position, Move, Position]]):
        self.events, self.positions = [Event(())], dict[Line, Position]({(): start})
        self._moves = moves
        self._latest: dict[Position, Line] = {start: ()}
        self._made: dict[tuple[Line, int | None], Line] = {}  # by the parent and the position's id
        self._open: list[tuple[Call, Line | None]] = []  # each with the node that it was given

    def read(self, call: Call) -> None:
        self.return_to(call.parent)
        at = next((pair for pair in reversed(self._open) if pair[1] is not None), None)
        here = at and at[1] or ()
        if call in self._moves:
            window = _window(call.followed_above) if at and at[0] is call.parent else None
            self._move(here, window, *self._moves[call])
            return
        line = self._made.get((here, _position_id(call)))
        if line is None and not at and _position_id(call) == id(self.positions[()]):
            line = ()
        self._open.append((call, line))
        if line is not None:
            # A position that was made earlier, as when moves are sorted, is come to again.
            fresh = self.events[-1][:2] == (line, False)
            event = self.events.pop() if fresh else Event(line)
            self.events.append(event._replace(window=_window(call.arguments)))

    def return_to(self, caller: Call | None) -> None:
        while self._open and self._open[-1][0] is not caller:
            call, line = self._open.pop()
            if line is not None:
                self.events.append(Event(line, True, original(call.result), _window(call.followed)))

    def _move(
        self, here: Line, window: Window | None, position: Position, move: Move, result: Position
    ) -> None:
        """A position may be at many nodes: this is the caller's own, or else the latest."""
        if self.positions[here] != position:
            if position not in self._latest:
                return  # not a position of this tree
            here, window = self._latest[position], None
        line = (*here, str(move))
        self.positions.setdefault(line, result)
        self._latest[result] = self._made[here, id(result)] = line
        self.events.append(Event(line, above=window))


def record_search(search: Callable[[Game], Any], game: Game) -> Recording:
    """Run `search(game)` within the runner's limits. Each call of `game.after` is a visit."""
    stack, watched = Stack(_LIMITS, surroundings=False, follow=("alpha", "beta")), copy(game)
    moves: dict[Call, tuple[Position, Move, Position]] = {}

    def after(position: Position, move: Move) -> Position:
        if len(moves) + 1 >= MAX_VISITS:
            raise Stop(
                f"The search made over {MAX_VISITS:,} visits, which is the most that can "
                "be shown. Try a smaller game, or a later start."
            )
        result = game.after(position, move)
        moves[stack.begin(after.__code__, {}, None)] = position, move, result
        return result

    vars(watched).update(after=after)
    with quiet():
        outcome = run(search, (watched,), observer=stack)
    if not outcome.returned:
        raise CodeError(trouble(outcome))
    reading = _Reading(game.start, moves)
    for call in stack.trace.calls:
        reading.read(call)
    reading.return_to(None)
    return Recording(reading.events, reading.positions, outcome.value)
