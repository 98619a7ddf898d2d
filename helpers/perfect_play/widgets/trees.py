"""Walk a game's tree, or label it; and see it merge into distinct positions."""

from collections.abc import Hashable
from functools import partial
from typing import Any

import ipywidgets as w
import networkx as nx

from perfect_play.drawing.layout import node_lines
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.positions import fitted_positions, positions_picture
from perfect_play.drawing.trees import BODY, fitted_tree, tree_picture
from perfect_play.engine.errors import public
from perfect_play.engine.game import Game, Move, Position
from perfect_play.engine.search import Search, solver_for
from perfect_play.engine.words import joined, verdict_text
from perfect_play.widgets.labelling import Labelling, Path
from perfect_play.widgets.panel import Panel, row_of, set_visible
from perfect_play.widgets.parsing import parse_number
from perfect_play.widgets.settings import game_settings

MODES = ALL, STRATEGY, BY_HAND = "Every move", "Winning strategy", "Label it yourself"


def _follow(search: Search, path: Path) -> tuple[list[Move], Position]:
    """The moves that have these numbers, and where they lead from the start."""
    moves, position = [], search.game.start
    for number in path:
        move, position, _ = search.options(position)[number]
        moves.append(move)
    return moves, position


class TreeExplorer(Panel):
    """A folded tree whose top can be moved down and up."""

    path: Path  # from the start of the game to the top of the picture
    labelling: Labelling

    def __init__(self, game: Game, by_hand: bool) -> None:
        super().__init__(game)
        solver_for(game)  # which names what is wrong with something that is no game
        mode = MODES.index(BY_HAND if by_hand else ALL)
        self.mode = self.choice(MODES, lambda: self._go(self.path), mode)
        buttons = [
            self.button(word, partial(self._answer, value), once=True)
            for word, value in (("Win", 1), ("Loss", -1), ("Draw", 0))
        ]
        self.verdict_box = row_of(w.Label("Your answer:"), *buttons)
        self.margin_box = self.answer_box(
            lambda text: self._answer(parse_number(text)), "a number, then Enter"
        )
        self.lay_out(
            row_of(*game_settings(self, game, self._load)),
            row_of(self.mode, self.button("Up", self._up), self.verdict_box, self.margin_box),
            load=lambda: self._load(game),
        )

    def _load(self, game: Game) -> None:
        search = solver_for(game)
        search.value(game.start)
        self._go((), labelling=Labelling(search))

    def _go(self, path: Path, first: int = 0, labelling: Labelling | None = None) -> None:
        labelling = labelling or self.labelling
        moves, top = _follow(labelling.search, path)
        tree = fitted_tree(labelling.search, top, BODY, self.mode.value == STRATEGY, first)
        labelling.look_at(tree, path)
        self.labelling, self.search, self.tree = labelling, labelling.search, tree
        self.path, self.moves, self.top = path, moves, top
        self.reason = ""  # for the label that was clicked

    def _answer(self, given: int) -> None:
        self.labelling.answer(given)
        self.reason = ""

    def _up(self) -> None:
        if self.path:
            self._go(self.path[:-1])

    def _asked(self) -> list[Path]:
        return self.labelling.waiting if self.mode.value == BY_HAND else []

    def _leads_nowhere(self, key: Path) -> bool:
        """Would going down to this node show nothing more to look at, or to label?"""
        if self.mode.value != BY_HAND:
            return self.search.is_over(self.tree.nodes[key]["node"].position)
        below = nx.dfs_preorder_nodes(self.tree, key)
        return not any(self.tree.nodes[k]["hidden"] or ("more", k) in self.tree for k in below)

    def _targets(self) -> dict[Hashable, tuple[str, str]]:
        """A key is the whole path to its node, so the focus follows a node that becomes the top."""
        targets, moves = {}, {(): self.moves}
        for key, node in self.tree.nodes(data="node"):
            if node.look == "more":
                targets[key] = f"more {self.path + key[1]}", f"More moves {_after(moves[key[1]])}"
                continue
            if key:
                moves[key] = [*moves[key[:-1]], node.move]
            if key in self._asked():
                name = f"Label the position {_after(moves[key])}: {', '.join(node_lines(node)[1:])}"
            elif key:
                does = "Explain" if self._leads_nowhere(key) else "Go down"
                name = f"{does}, {_after(moves[key])}: {', '.join(node_lines(node))}"
            elif self.path:
                name = "Go up"
            else:
                continue
            targets[key] = str(self.path + key), name
        return targets

    def clicked(self, key: str) -> None:
        chosen: Any = next(node for node, (its, _) in self._targets().items() if its == key)
        self.reason = ""
        if chosen in self._asked():
            self.labelling.choose(chosen)
        elif not chosen:
            self._up()
        elif chosen[0] == "more":
            self._go(self.path + chosen[1], self.tree.nodes[chosen]["node"].position[-1])
        elif self._leads_nowhere(chosen):
            self.reason = self.labelling.reason(self.tree.nodes[chosen]["node"].position)
        else:
            self._go(self.path + chosen)

    def render(self) -> tuple[Picture, str]:
        asked = self._asked()
        set_visible(self.verdict_box, bool(asked) and not self.search.margins)
        set_visible(self.margin_box, bool(asked) and self.search.margins)
        note = f"The top is the position after {joined(self.moves)}. " if self.path else ""
        if self.reason:
            note += f"The one that you clicked: {self.reason}"
            note += " The ringed position still needs its label." if asked else ""
        elif self.mode.value == BY_HAND:
            note += self.labelling.feedback
        elif self.mode.value == STRATEGY:
            loses = self.search.value(self.top) < 0
            side = "the second to move" if loses else "the mover at the top"
            note += f"Here {side} keeps one best move each turn, against every reply."
        else:
            note += "Click a position to go down to it."
        current, targets = next(iter(asked), None), self._targets()
        return tree_picture(self.search, self.tree, set(asked), current, targets=targets), note


def _after(moves: list[Move]) -> str:
    return f"after {joined(moves)}" if moves else "at the start"


class PositionsExplorer(Panel):
    """The graph of distinct positions. A click picks out the moves from one of them."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        solver_for(game)
        settings = game_settings(self, game, self._load)
        self.lay_out(row_of(*settings), load=lambda: self._load(game))

    def _load(self, game: Game) -> None:
        search = solver_for(game)
        self.graph, self.search = fitted_positions(search), search
        self.chosen: Position = None

    def clicked(self, key: str) -> None:
        position = list(self.graph)[int(key)]
        self.chosen = None if position == self.chosen else position

    def render(self) -> tuple[Picture, str]:
        note = "Click a position to see its moves."
        if self.chosen is not None:
            search = self.search
            leaves = [
                f"{move} leaves {verdict_text(search.value(after), search.margins)}"
                for move, after, _ in search.options(self.chosen)
            ]
            note = f"From there, {joined(leaves, 12)}." if leaves else "The game is over there."
        return positions_picture(self.search, self.graph, self.chosen), note


@public
def explore_tree(game: Game, by_hand: bool = False) -> TreeExplorer:
    """Walk the tree of any game. With `by_hand` it opens unlabelled, for the reader to fill in."""
    return TreeExplorer(game, by_hand)


@public
def explore_positions(game: Game) -> PositionsExplorer:
    """The tree of any game with equal positions merged."""
    return PositionsExplorer(game)
