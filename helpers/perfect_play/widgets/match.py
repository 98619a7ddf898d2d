"""A game in progress, and what can be said about it. No widgets here."""

from dataclasses import dataclass
from itertools import islice

from perfect_play.engine.game import Game, Move, Position, keeps_score
from perfect_play.engine.search import Option, solver_for
from perfect_play.engine.words import joined, plain, signed, winner

SEATS = {
    "You start": ("You", "The computer"),
    "Computer starts": ("The computer", "You"),
    "Two people": ("Player 1", "Player 2"),
}
LONGEST_LINE = 12


@dataclass(frozen=True)
class State:
    """A position, the move that led to it, and both scores, first player's first."""

    position: Position
    move: Move = None
    scores: tuple[int, int] = (0, 0)


class Match:
    """Turn t is played from `states[t]`, by seat t % 2. The computer replies at once."""

    def __init__(self, game: Game, seating: str = "You start") -> None:
        self.game, self.search = game, solver_for(game)
        self.names = SEATS[seating]
        self.computer = self.names.index("The computer") if "You" in self.names else None
        self.search.value(game.start)  # faulty rules show now, not in mid-game
        self.states = [State(game.start)]
        self._reply()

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
        return list(self.game.moves(self.position))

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
            self.states = self.states[: made[-1] + 1]

    def _make(self, move: Move) -> None:
        first, second = self.states[-1].scores
        points = self.game.points(self.position, move)
        scores = (first, second + points) if self.turn % 2 else (first + points, second)
        self.states = [*self.states, State(self.game.after(self.position, move), move, scores)]

    def _reply(self) -> None:
        if self.turn % 2 == self.computer and self.moves():
            self._make(self.search.best_move(self.position))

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
        move = self.states[-1].move
        if self.moves():
            mover, other = self.names[self.turn % 2], self.names[1 - self.turn % 2]
            last = f"{other} played {move}. " if self.turn else ""
            return last + ("Your move" if mover == "You" else f"{mover} to move")
        last = f"The last move was {move}. " if self.turn else ""
        outcome = self.outcome(self.turn)
        if outcome == 0:
            return f"{last}It is a draw: nobody wins"
        name = self.names[self.turn % 2 if outcome > 0 else 1 - self.turn % 2]
        tie = self._final_lead(self.turn, self.search.value(self.position)) == 0
        wins = "You win" if name == "You" else f"{name} wins"
        return last + (f"{wins}: a tie goes to the first" if tie else wins)

    def players(self) -> list[str]:
        """Each player's name, with their score if there is one."""
        if not keeps_score(self.game):
            return [
                f"{name} ({seat})"
                for name, seat in zip(self.names, ("first", "second"), strict=True)
            ]
        scores = self.states[-1].scores
        return [f"{name}: {plain(score)}" for name, score in zip(self.names, scores, strict=True)]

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
            start = f" {self.names[0]} had no winning first move: the game was lost from the start."
            return "No move is left, so the game is over." + (start if lost else "")
        name, best = self.names[self.turn % 2], self.search.best_option(self.position)
        if outcome > 0:
            finishes = self.search.is_over(best.position)
            reason = "ends the game" if finishes else "leaves the other side no way to win"
            sentence = f"{name} can force a win, because {best.move} {reason}."
        elif outcome == 0:
            sentence = "Best play gives a draw: neither side can force a win."
        else:
            reply = next(self.search.line(best.position), None)
            sentence = f"{name} cannot force a win: every move loses to best play"
            sentence += f" ({best.move} is answered by {reply.move})." if reply else "."
        if keeps_score(self.game):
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
        name, move = self.names[turn % 2], self.states[turn + 1].move
        whose = "Your" if name == "You" else f"{name}'s"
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
