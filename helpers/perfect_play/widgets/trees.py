"""Walk a game's tree, or label it; and see it merge into distinct positions."""

from perfect_play.drawing.picture import Picture
from perfect_play.drawing.positions import draw_positions
from perfect_play.drawing.trees import BODY, fitted_tree, tree_picture
from perfect_play.engine.game import Game, keeps_score
from perfect_play.engine.search import Option, solver_for
from perfect_play.engine.words import joined
from perfect_play.widgets.controls import AnswerBox, MovePicker, game_settings
from perfect_play.widgets.labelling import Labelling
from perfect_play.widgets.panel import Panel, row_of, show

ALL, STRATEGY, BY_HAND = "Every move", "Winning strategy", "Label it yourself"


class TreeExplorer(Panel):
    """A folded tree whose top can be moved down and up."""

    def __init__(self, game: Game, by_hand: bool) -> None:
        super().__init__()
        self.mode = self.choice([ALL, STRATEGY, BY_HAND], lambda: self._go(self.walk), by_hand * 2)
        self._load(game)
        self.picker = MovePicker(self, "Go down:", self._down)
        verdicts = None if keeps_score(game) else {"Win": 1, "Loss": -1, "Draw": 0}
        self.answers = AnswerBox(self, lambda given: self.labelling.answer(given), verdicts)
        up = self.button("Up", lambda: self._go(self.walk[:-1]))
        self.lay_out(
            row_of(*game_settings(self, game, self._load)),
            row_of(self.mode, up, self.picker.box),
            self.answers.box,
        )

    def _load(self, game: Game) -> None:
        search = solver_for(game)
        search.value(game.start)
        self.search = search
        self._go([])

    def _go(self, walk: list[Option]) -> None:
        top = walk[-1].position if walk else self.search.game.start
        tree = fitted_tree(self.search, top, BODY, self.mode.value == STRATEGY)
        self.walk, self.top, self.tree = walk, top, tree
        self.labelling = Labelling(self.search, tree)

    def _down(self, index: int) -> None:
        self._go([*self.walk, self.search.options(self.top)[index]])

    def render(self) -> tuple[Picture, str]:
        by_hand = self.mode.value == BY_HAND
        self.picker.offer([option.move for option in self.search.options(self.top)])
        show(self.answers.box, by_hand)
        moves = [option.move for option in self.walk]
        note = f"The top is the position after {joined(moves)}. " if moves else ""
        if by_hand:
            waiting = self.labelling.waiting
            picture = tree_picture(self.search, self.tree, set(waiting), next(iter(waiting), None))
            return picture, note + self.labelling.feedback
        if self.mode.value == STRATEGY:
            side = (
                "the second to move" if self.search.value(self.top) < 0 else "the mover at the top"
            )
            note += f"Here {side} keeps one best move each turn, against every reply."
        return tree_picture(self.search, self.tree), note


class PositionsExplorer(Panel):
    """The graph of distinct positions, with the game's settings."""

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self.lay_out(row_of(*game_settings(self, game, lambda new: setattr(self, "game", new))))

    def render(self) -> tuple[Picture, str]:
        return draw_positions(self.game), ""


def explore_tree(game: Game, by_hand: bool = False) -> TreeExplorer:
    """Walk the tree of any game. With `by_hand` it opens unlabelled, for the reader to fill in."""
    return TreeExplorer(game, by_hand)


def explore_positions(game: Game) -> PositionsExplorer:
    """The tree of any game with equal positions merged."""
    return PositionsExplorer(game)
