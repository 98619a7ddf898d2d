"""Step through the reader's own search of a game, or predict each of its cuts."""

from collections.abc import Callable
from functools import partial
from typing import Any

from perfect_play.drawing.picture import Picture
from perfect_play.drawing.searches import Progress, place_words, search_picture, value_words
from perfect_play.engine.errors import public
from perfect_play.engine.game import Game
from perfect_play.engine.rules import Rules
from perfect_play.engine.words import joined, signed
from perfect_play.recording.searches import Line, Recording, Window, record_search
from perfect_play.runtime.guard import function_of
from perfect_play.widgets.controls import Stepper
from perfect_play.widgets.panel import Panel, row_of

GameSearch = Callable[[Game], Any]


def untried(rules: Rules, recording: Recording, line: Line, seen: int) -> list[str]:
    """The moves from this node that the first `seen` events have not made."""
    visited = {event.line for event in recording.events[:seen]}
    moves = map(str, rules.moves(recording.positions[line]))
    return [move for move in moves if (*line, move) not in visited]


def _with(window: Window | None) -> str:
    return f", with alpha {signed(window[0])} and beta {signed(window[1])}" if window else ""


def narrate(rules: Rules, recording: Recording, seen: int) -> str:
    """What happens at the last of the first `seen` events."""
    event = recording.events[seen - 1]
    if not event.returns:
        return f"The search comes to {place_words(event.line)}{_with(event.window)}."
    said = f"It returns {value_words(event.value)} for {place_words(event.line)}"
    if left := untried(rules, recording, event.line, seen):
        return f"{said}{_with(event.window)}, and never tries {joined(left, 7)}."
    return f"{said}."


class SearchExplorer(Panel):
    """A stepper. Step 0 is the whole run, and a visit that returns at once is one step."""

    def __init__(self, search: GameSearch, rules: Rules) -> None:
        super().__init__(search, rules.game)
        self.rules, self.stepper = rules, Stepper(self)
        self.lay_out(row_of(*self.stepper.controls), load=partial(self._load, search))

    def _load(self, search: GameSearch) -> None:
        self.recording = record_search(search, self.rules.game)
        lines = [event.line for event in self.recording.events]
        self.steps = [k for k, line in enumerate(lines, 1) if lines[k : k + 1] != [line]]
        self.stepper.reset(len(self.steps))

    def clicked(self, key: str) -> None:
        """Jump to where the search comes to a node, or from there to where it leaves."""
        events = self.recording.events
        steps = [k for k, seen in enumerate(self.steps, 1) if repr(events[seen - 1].line) == key]
        self.stepper.go(steps[-1] if self.stepper.step == steps[0] else steps[0])

    def render(self) -> tuple[Picture, str]:
        if not self.stepper.step:
            note = "This is the whole search. Press Next to follow it, or click a position."
            if len(self.recording.positions) == 1:
                note = "The search never called `after` on the game that it was given."
            return search_picture(self.rules, self.recording, None), note
        seen = self.steps[self.stepper.step - 1]
        focus = self.recording.events[seen - 1].line
        picture = search_picture(self.rules, self.recording, seen, focus)
        return picture, narrate(self.rules, self.recording, seen)


class CutQuiz(Panel):
    """Stops wherever a move has been searched and others are left, and asks what comes next."""

    def __init__(self, search: GameSearch, rules: Rules) -> None:
        super().__init__(search, rules.game)
        self.rules = rules
        buttons = (
            self.button("Go on", partial(self._answer, True), once=True),
            self.button("Cut off", partial(self._answer, False), once=True),
            self.button("Restart", lambda: self._ask_after(0, "")),
        )
        self.lay_out(row_of(*buttons), load=partial(self._load, search))

    def _load(self, search: GameSearch) -> None:
        self.recording = record_search(search, self.rules.game)
        self._ask_after(0, "")

    def _ask_after(self, seen: int, feedback: str) -> None:
        questions = (
            k
            for k, event in enumerate(self.recording.events[seen:], seen + 1)
            if event.returns and event.line and self._left(k)
        )
        self.seen, self.feedback = next(questions, None), feedback

    def _left(self, seen: int) -> list[str]:
        line = self.recording.events[seen - 1].line
        return untried(self.rules, self.recording, line[:-1], seen)

    def _answer(self, goes_on: bool) -> None:
        if self.seen is None:
            return
        events = self.recording.events[: self.seen + 1]
        parent = events[self.seen - 1].line[:-1]
        went_on = len(events) > self.seen and events[-1].line[:-1] == parent != events[-1].line
        did = "went on" if went_on else f"cut off {joined(self._left(self.seen), 7)}"
        said = f"At {place_words(parent)} it {did}{_with(Progress(events).windows[parent])}."
        self._ask_after(self.seen, f"{'Right.' if goes_on == went_on else 'No.'} {said}")

    def render(self) -> tuple[Picture, str]:
        if self.seen is None:
            picture = search_picture(self.rules, self.recording, None, live=False)
            return picture, f"{self.feedback} There is no choice left to predict.".strip()
        event = self.recording.events[self.seen - 1]
        window = Progress(self.recording.events[: self.seen]).windows.get(event.line[:-1])
        held = (
            f" There, alpha is {signed(window[0])} and beta is {signed(window[1])}."
            if window
            else ""
        )
        question = (
            f"Move {event.line[-1]} from the ringed position has come back with "
            f"{value_words(event.value)}.{held} Will the search go on, or cut off the other moves?"
        )
        picture = search_picture(self.rules, self.recording, self.seen, event.line[:-1], live=False)
        return picture, f"{self.feedback} Next question. {question}" if self.feedback else question


@public
def explore_search(search: GameSearch, game: Game, by_hand: bool = False) -> Panel:
    """Step through the positions that `search(game)` visits, with the rest of the tree greyed.

    With `by_hand`, the reader says after each move whether the search goes on or cuts off.
    """
    kind = CutQuiz if by_hand else SearchExplorer
    return kind(function_of("search", search), Rules(game))
