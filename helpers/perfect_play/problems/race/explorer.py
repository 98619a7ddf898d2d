"""Colour the number line of a race."""

from collections.abc import Callable, Sequence

from perfect_play.drawing.picture import Picture
from perfect_play.engine.arguments import whole
from perfect_play.engine.game import Game
from perfect_play.problems.race.number_line import line_picture
from perfect_play.problems.race.rules import Race
from perfect_play.widgets.controls import Stepper, game_settings
from perfect_play.widgets.panel import Panel, row_of


class LineExplorer(Panel):
    """The verdicts that the reader's function gives, one position at a time."""

    def __init__(self, colour: Callable[[int, int], Sequence[bool]], game: Race) -> None:
        super().__init__()
        self.colour = colour
        self.stepper = Stepper(self)
        self.per_row = self.slider("per row", 15, 8, 15)
        self._load(game)
        self.lay_out(
            row_of(*game_settings(self, game, self._load), self.per_row),
            row_of(*self.stepper.controls),
        )

    def _load(self, game: Game) -> None:
        assert isinstance(game, Race)
        wins = self.colour(game.largest, game.total)
        if not isinstance(wins, Sequence) or len(wins) != game.total + 1:
            raise ValueError(f"The function must give a list of {game.total + 1} verdicts.")
        self.game, self.wins = game, wins
        self.stepper.reset(game.total, game.total)

    def render(self) -> tuple[Picture, str]:
        return line_picture(self.game, self.wins, self.stepper.step, self.per_row.value), ""


def explore_number_line(
    colour: Callable[[int, int], Sequence[bool]], largest: int, total: int
) -> LineExplorer:
    """Show `colour(largest, total)`, a verdict for each of 0..total (up to 100)."""
    return LineExplorer(colour, Race(largest, whole("total", total, 1, 100)))
