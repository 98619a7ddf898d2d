"""What a reader's search visits, as told by the moves that it makes in the game."""

from collections.abc import Callable
from copy import copy
from inspect import CO_GENERATOR
from numbers import Real
from types import FrameType
from typing import Any, NamedTuple

from perfect_play.engine.game import Game, Move, Position
from perfect_play.runtime.guard import CodeError, trouble
from perfect_play.runtime.runner import Stop, run
from perfect_play.runtime.stand_ins import quiet

MAX_VISITS = 10_000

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


def _window(frame: FrameType) -> Window | None:
    alpha, beta = map(frame.f_locals.get, ("alpha", "beta"))
    window: Any = alpha, beta
    return window if is_number(alpha) and is_number(beta) else None


def _position_given(frame: FrameType) -> Any:
    """The argument called `position`, or else the first that is no game."""
    code = frame.f_code
    given = {name: frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount]}
    others = (value for value in given.values() if not isinstance(value, Game))
    return given.get("position", next(others, None))


class _Watcher:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.events, self._visits = [Event(())], 1
        self.positions: dict[Line, Position] = {(): game.start}
        self._latest: dict[Position, Line] = {game.start: ()}
        self._made: dict[tuple[Line, int], Line] = {}  # by the parent and the position's id
        self._calls: list[tuple[FrameType, Line]] = []  # those that were given a position

    def after(self, position: Position, move: Move) -> Position:
        """Stands in for the game's own. A position may be at many nodes; the call says which."""
        result = self.game.after(position, move)
        self._visits += 1
        frame, parent = self._calls[-1] if self._calls else (None, ())
        if self.positions[parent] != position:
            if position not in self._latest:
                return result  # not a position of this tree
            frame, parent = None, self._latest[position]
        line = (*parent, str(move))
        result = self.positions.setdefault(line, result)  # one object, so that its id holds
        self._latest[result] = self._made[parent, id(result)] = line
        self.events.append(Event(line, above=_window(frame) if frame else None))
        return result

    def observe(self, frame: FrameType, event: str, value: Any) -> None:
        if self._visits > MAX_VISITS:
            raise Stop(
                f"The search made over {MAX_VISITS:,} visits, which is the most that can "
                "be shown. Try a smaller game, or a later start."
            )
        if event == "call" and not frame.f_code.co_flags & CO_GENERATOR:
            self._begin(frame)
        elif event == "return" and self._calls and self._calls[-1][0] is frame:
            self.events.append(Event(self._calls.pop()[1], True, value, _window(frame)))

    def _begin(self, frame: FrameType) -> None:
        """Is this call given the start, or a position just made from its caller's?"""
        given, above = _position_given(frame), self._calls[-1][1] if self._calls else ()
        line = self._made.get((above, id(given)))
        if line is None and not self._calls and given is self.positions[()]:
            line = ()
        if line is None:
            return
        self._calls.append((frame, line))
        if self.events[-1].line == line and not self.events[-1].returns:
            self.events[-1] = self.events[-1]._replace(window=_window(frame))
        else:  # it was made earlier, as when moves are sorted
            self.events.append(Event(line, window=_window(frame)))


def record_search(search: Callable[[Game], Any], game: Game) -> Recording:
    """Run `search(game)` within the runner's limits. Each call of `game.after` is a visit."""
    watcher, watched = _Watcher(game), copy(game)
    vars(watched).update(after=watcher.after)
    with quiet():
        outcome = run(search, (watched,), observer=watcher.observe)
    if not outcome.returned:
        raise CodeError(trouble(outcome))
    return Recording(watcher.events, watcher.positions, outcome.value)
