"""Play any game against a perfect opponent, or against a friend."""

from copy import copy

import ipywidgets as w

from perfect_play.drawing.boards import Turn, board_picture, move_key
from perfect_play.drawing.picture import Picture
from perfect_play.engine.errors import public
from perfect_play.engine.game import Game
from perfect_play.engine.search import solver_for
from perfect_play.runtime.guard import function_of
from perfect_play.widgets.match import Match, Strategy
from perfect_play.widgets.panel import Panel, row_of, set_visible
from perfect_play.widgets.settings import game_settings

SEATS = {"You start": 1, "Computer starts": 0, "Two people": None}  # the computer's seat


class Opponent(Panel):
    """A board to play on, and explanations. With very many moves, a menu stands in for tiles."""

    reflows = True

    def __init__(self, game: Game, strategy: Strategy | None) -> None:
        super().__init__(game, strategy)
        solver_for(game)  # which names what is wrong with something that is no game
        self.game, self.strategy = game, strategy
        self.seating = self.choice(SEATS, self._restart)
        self.menu = w.Dropdown(description="Move", layout={"width": "auto"})
        go = self.button("Go", lambda: self._play(self.menu.value), once=True)
        self._menu_row = row_of(self.menu, go)
        set_visible(self._menu_row, False)
        why = self.button("Why?", lambda: setattr(self, "asked", not self.asked))
        set_visible(why, strategy is None)
        self.lay_out(
            row_of(*game_settings(self, game, self._load)),
            row_of(
                self.seating,
                why,
                self.button("Undo", self._undo),
                self.button("Restart", self._restart),
            ),
            self._menu_row,
            load=self._restart,
            note_below=True,
        )

    def _load(self, game: Game) -> None:
        self.match = Match(game, SEATS[self.seating.value], self.strategy)
        self.game, self.asked = game, False

    def _restart(self) -> None:
        self._load(self.game)

    def clicked(self, key: str) -> None:
        legal = self.match.moves()
        self._play(next(k for k in range(len(legal)) if move_key(legal, k) == key))

    def _play(self, number: int | None) -> None:
        if number is not None:
            self.match = copy(self.match)
            self.match.play(self.match.moves()[number])
            self.asked = False

    def _undo(self) -> None:
        self.match = copy(self.match)
        self.match.undo()
        self.asked = False

    def render(self) -> tuple[Picture, str]:
        match, legal = self.match, [] if self.match.stalled else self.match.moves()
        self.aside = match.stalled or self.aside
        played = [state.move for state in match.states[1:]]
        turn = Turn(self.game, [state.position for state in match.states], played, legal)
        picture = board_picture(turn, match.status(), match.players(), self.width)
        if len(picture.targets) < len(legal):
            set_visible(self._menu_row, True)  # for good, so that the board stays where it is
        if self._menu_row.layout.display != "none":
            self.menu.options = [(str(move)[:40], k) for k, move in enumerate(legal)]
            self.menu.index = 0 if legal else None
        return picture, self._note(bool(legal))

    def _note(self, playing: bool) -> str:
        """Nothing gives the strategy away until it is asked for."""
        match = self.match
        if self.asked:
            return f"{match.why()} {match.review()}".strip()
        if playing:
            first_turn = 1 if match.computer == 0 else 0
            return "Click a move to play it." if match.turn == first_turn else ""
        slip = match.slip() if match.computer is not None and self.strategy is None else ""
        return slip and f"{slip}. Press Why? to see what would have kept it."


@public
def play(game: Game, opponent: Strategy | None = None) -> Opponent:
    """An opponent for any game: it never loses a won position, and it can say why.

    With `opponent`, the computer's move is `opponent(game, position)`, and the game may be too
    large to solve.
    """
    return Opponent(game, None if opponent is None else function_of("opponent", opponent))
