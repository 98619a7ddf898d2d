"""A game in progress, and what can be said about it. No widgets here."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

from perfect_play.engine.game import Game, Move, Position, keeps_score
from perfect_play.engine.search import Option, solver_for
from perfect_play.engine.words import counted, joined, number_text, signed, winner
from perfect_play.runtime import values
from perfect_play.runtime.guard import CodeError, trouble
from perfect_play.runtime.runner import TOO_LONG, run

Strategy = Callable[[Game, Position], Move]

LONGEST_LINE = 12


@dataclass(frozen=True)
class State:
    """A position, the move that led to it, and both scores, first player's first."""

    position: Position
    move: Move = None
    scores: tuple[int, int] = (0, 0)


class Match:
    """Turn t is played from `states[t]`, by seat t % 2. The computer replies at once.

    `computer` is its seat, or None if two people play. It plays perfectly, unless it is given a
    `strategy`: then the game is never solved, and only `status` and `players` can be asked.
    """

    def __init__(
        self, game: Game, computer: int | None = 1, strategy: Strategy | None = None
    ) -> None:
        self.game, self.search = game, solver_for(game)
        self.computer, self.strategy = computer, strategy
        if strategy is None:
            self.search.value(game.start)  # faulty rules show now, not in mid-game
        self.states = [State(game.start)]
        self.stalled = ""  # why the strategy has not made its move
        self._reply()

    def _is_you(self, turn: int) -> bool:
        return self.computer is not None and turn % 2 != self.computer

    def _name(self, turn: int) -> str:
        if self.computer is None:
            return f"Player {turn % 2 + 1}"
        return "You" if self._is_you(turn) else "The computer"

    @property
    def turn(self) -> int:
        """How many moves have been made."""
        return len(self.states) - 1

    @property
    def position(self) -> Position:
        """The present position."""
        return self.states[-1].position

    def moves(self) -> list[Move]:
        """The legal moves."""
        return self.search.rules.moves(self.position)

    def play(self, move: Move) -> None:
        """Make a person's move, and the computer's reply."""
        if move not in self.moves():
            raise ValueError(f"{move} is not a legal move here.")
        self._make(move)
        self._reply()

    def undo(self) -> None:
        """Take back the last move that a person made, and any reply to it."""
        made = [turn for turn in range(self.turn) if turn % 2 != self.computer]
        if made:
            self.states, self.stalled = self.states[: made[-1] + 1], ""

    def _make(self, move: Move) -> None:
        first, second = self.states[-1].scores
        _, points, after = self.search.rules.step(self.position, move)
        scores = (first, second + points) if self.turn % 2 else (first + points, second)
        self.states = [*self.states, State(after, move, scores)]

    def _reply(self) -> None:
        if self.turn % 2 != self.computer or not self.moves():
            return
        if self.strategy is None:
            self._make(self.search.best_move(self.position))
            return
        name = getattr(self.strategy, "__name__", "")
        who = name if name.isidentifier() else "The opponent"
        outcome = run(self.strategy, (self.game, self.position), each_call=True)
        if outcome.stopped == TOO_LONG:  # Which line it had reached says nothing about a search.
            self.stalled = (
                f"{who} was stopped: its work is too large for one move. Lower the depth of its "
                "search, if it has one, and run the cell again."
            )
        elif not outcome.returned:
            raise CodeError(trouble(outcome))
        else:
            self._make(self._legal(who, values.plain(outcome.value, depth=2)))

    def _legal(self, who: str, move: Move) -> Move:
        legal = self.moves()
        if move not in legal:
            cure = "Is a return missing? " if move is None else ""
            raise ValueError(
                f"{who} gave {values.show(move)} at position {values.show(self.position)}, "
                f"which is not a legal move. {cure}"
                f"It must give one of: {joined([values.show(move) for move in legal], 12)}."
            )
        return legal[legal.index(move)]

    def _final_lead(self, turn: int, value: int) -> int:
        """The mover's lead at the end, if play from this turn on is worth `value` to them."""
        scores = self.states[turn].scores
        return scores[turn % 2] - scores[1 - turn % 2] + value

    def outcome(self, turn: int, value: int | None = None) -> int:
        """+1, 0 or -1 for whoever moves at this turn: under best play, or given a move's value."""
        if value is None:
            value = self.search.value(self.states[turn].position)
        lead = self._final_lead(turn, value)
        who = winner(self.game, -lead if turn % 2 else lead)
        return 0 if who is None else 1 if who == turn % 2 else -1

    def status(self) -> str:
        """Whose turn it is, or how the game ended."""
        move, turn = self.states[-1].move, self.turn
        if self.moves():
            last = f"{self._name(turn - 1)} played {move}. " if turn else ""
            return last + ("Your move" if self._is_you(turn) else f"{self._name(turn)} to move")
        last = f"The last move was {move}. " if turn else ""
        ending = self.search.rules.ending(self.position)
        outcome, lead = self.outcome(turn, ending), self._final_lead(turn, ending)
        if outcome == 0:
            return f"{last}It is a draw: nobody wins"
        seat = turn if outcome > 0 else turn + 1
        wins = "You win" if self._is_you(seat) else f"{self._name(seat)} wins"
        if lead == 0:
            return f"{last}{wins}: a tie goes to the first"
        if ending not in (-1, 0, 1) or self._has_numeric_endings():
            return f"{last}{wins} by {signed(abs(lead)).removeprefix('+')}"
        return last + wins

    def _has_numeric_endings(self) -> bool:
        return self.strategy is None and self.search.margins and not keeps_score(self.game)

    def players(self) -> list[str]:
        """Each player's name, with their score if there is one."""
        if not keeps_score(self.game):
            return [f"{self._name(0)} (first)", f"{self._name(1)} (second)"]
        scores = self.states[-1].scores
        return [f"{self._name(seat)}: {number_text(score)}" for seat, score in enumerate(scores)]

    def forecasts(self) -> list[tuple[Option, int, int]]:
        """Each move, with the mover's outcome and final lead after best play from there."""
        return [
            (o, self.outcome(self.turn, o.value), self._final_lead(self.turn, o.value))
            for o in self.search.options(self.position)
        ]

    def why(self) -> str:
        """The position in a sentence, then the verdict or margin of each move."""
        forecasts, outcome = self.forecasts(), self.outcome(self.turn)
        if not forecasts:
            lost = self.outcome(0) < 0 and self.computer != 0 and self.turn
            start = f" {self._name(0)} had no winning first move: the game was lost from the start."
            return "No move is left, so the game is over." + (start if lost else "")
        name, best = self._name(self.turn), self.search.best_option(self.position)
        if outcome > 0:
            finishes = self.search.is_over(best.position)
            reason = "ends the game" if finishes else "leaves the other side no way to win"
            sentence = f"{name} can force a win, because {best.move} {reason}."
            if self.search.has_cycle and not finishes:
                lasts = counted(self.search.length(self.position), "move")
                sentence += f" Against the longest defence that takes {lasts}, counting both sides."
        elif outcome == 0:
            sentence = "Best play gives a draw: neither side can force a win."
            if self.search.has_cycle:
                sentence += " Play that never ends counts as a draw."
        else:
            reply = next(self.search.line(best.position), None)
            sentence = f"{name} cannot force a win: every move loses to best play"
            sentence += f" ({best.move} is answered by {reply.move})." if reply else "."
        if self.search.margins:
            margins = [f"{option.move} ends at {signed(lead)}" for option, _, lead in forecasts]
            return f"{sentence} Final margin for the mover: {joined(margins, 30)}."
        for word, wanted in (("Winning", 1), ("Drawing", 0), ("Losing", -1)):
            if moves := [option.move for option, ends, _ in forecasts if ends == wanted]:
                sentence += f" {word} moves: {joined(moves, 30)}."
        return sentence

    def blunder(self) -> int | None:
        """The latest turn on which a move made its player's outcome worse."""
        turns = reversed(range(self.turn))
        return next((t for t in turns if -self.outcome(t + 1) < self.outcome(t)), None)

    def slip(self) -> str:
        """What that move threw away, and no more."""
        if (turn := self.blunder()) is None:
            return ""
        move = self.states[turn + 1].move
        whose = "Your" if self._is_you(turn) else f"{self._name(turn)}'s"
        lost = "win" if self.outcome(turn) > 0 else "draw"
        return f"{whose} {move} (move {turn + 1}) threw the {lost} away"

    def review(self) -> str:
        """The slip, what would have been right, and the refutation."""
        if (turn := self.blunder()) is None:
            return ""
        before, after = self.states[turn : turn + 2]
        line = [str(o.move) for o in islice(self.search.line(after.position), LONGEST_LINE + 1)]
        line[LONGEST_LINE:] = ["…"] if len(line) > LONGEST_LINE else []
        refutation = f" The answer to it is {line[0]}" if line else " It ends the game"
        refutation += f", and best play goes on: {' → '.join(line[1:])}." if line[1:] else "."
        better = self.search.best_move(before.position)
        return f"{self.slip()}; {better} would have kept it.{refutation}"
