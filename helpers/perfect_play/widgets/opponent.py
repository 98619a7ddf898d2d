"""Play any game against a perfect opponent, or against a friend."""

from perfect_play.drawing.boards import board_picture
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.trees import titled
from perfect_play.engine.arguments import drawable_row
from perfect_play.engine.game import Game
from perfect_play.problems.row.rules import RowGame
from perfect_play.widgets.controls import MAX_BOARD_ROW, MovePicker, game_settings
from perfect_play.widgets.match import SEATS, Match
from perfect_play.widgets.panel import Panel, row_of


class Opponent(Panel):
    """The board, a button for each move, and explanations."""

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.match = Match(game)
        if type(game) is RowGame:
            drawable_row(game.row, MAX_BOARD_ROW)
        self.asked = False
        self.seating = self.choice(SEATS, lambda: self._load(self.match.game))
        self.picker = MovePicker(self, "Move:", self._play)
        self.lay_out(
            row_of(*game_settings(self, game, self._load)),
            row_of(
                self.seating,
                self.button("Why?", lambda: setattr(self, "asked", not self.asked)),
                self.button("Undo", self._undo),
                self.button("Restart", lambda: self._load(self.match.game)),
            ),
            self.picker.box,
        )

    def _load(self, game: Game) -> None:
        self.match, self.asked = Match(game, self.seating.value), False

    def _play(self, index: int) -> None:
        self.match.play(self.match.moves()[index])
        self.asked = False

    def _undo(self) -> None:
        self.match.undo()
        self.asked = False

    def render(self) -> tuple[Picture, str]:
        match = self.match
        self.picker.offer(match.moves())
        moves = [state.move for state in match.states[1:]]
        title = titled(match.game, match.status())
        picture = board_picture(match.game, title, match.position, moves, match.players())
        # Two people are told nothing until they ask.
        review = match.review() if self.asked or match.computer is not None else ""
        return picture, f"{match.why() if self.asked else ''} {review}".strip()


def play(game: Game) -> Opponent:
    """An opponent for any game: it never loses a won position, and it can say why."""
    return Opponent(game)
