"""Label a game tree by hand, from the leaves up. No widgets here."""

from collections.abc import Hashable

import networkx as nx

from perfect_play.engine.game import keeps_score
from perfect_play.engine.search import Search
from perfect_play.engine.words import number_text, signed, verdict

Path = tuple[int, ...]  # move numbers


class Labelling:
    """Asks for a node's value after its children's, and remembers the answers for a whole game.

    A node comes ready labelled unless all its moves are in the picture.
    """

    def __init__(self, search: Search) -> None:
        self.search = search
        self._done: set[Path] = set()  # from the start of the game

    def look_at(self, tree: nx.DiGraph, top: Path) -> None:
        """Work on this folded tree, whose root is reached by the moves `top`."""
        self.tree, self._top = tree, top
        self.waiting: list[Path] = [
            key
            for key in nx.dfs_postorder_nodes(tree, ())
            if not tree.nodes[key]["hidden"]
            and ("more", key) not in tree
            and top + key not in self._done
        ]
        self.feedback = self._question()

    def _question(self) -> str:
        if not self.waiting:
            return self._onward()
        question = "what is their margin" if self.search.margins else "do they win or lose"
        return f"Think of the player who must move at the ringed position: {question}?"

    def _onward(self) -> str:
        if self.waiting:
            return "Now the ringed position, or click any other “?”."
        if self._top or any(hidden for _, hidden in self.tree.nodes(data="hidden")):
            return "All that is shown here is labelled. Click a folded box to go into it, or go up."
        return "The whole tree is labelled."

    def choose(self, key: Path) -> None:
        """Ask about this node next or, if it rests on unlabelled ones, about the first of those."""
        first = next(k for k in nx.dfs_postorder_nodes(self.tree, key) if k in self.waiting)
        self.waiting = [first, *(node for node in self.waiting if node != first)]
        rests = "" if first == key else "That one rests on the positions below it, so begin there. "
        self.feedback = rests + self._question()

    def answer(self, given: int) -> None:
        """Label the next node if the answer is right; either way, say why."""
        if not self.waiting:
            return
        position = self.tree.nodes[self.waiting[0]]["node"].position
        reason = self.reason(position)
        if given != self.search.value(position):
            self.feedback = f"Not quite. {reason} Try again."
            return
        self._done.add(self._top + self.waiting.pop(0))
        order = {key: k for k, key in enumerate(nx.dfs_postorder_nodes(self.tree, ()))}
        self.waiting.sort(key=order.__getitem__)
        self.feedback = f"Right. {reason} {self._onward()}"

    def reason(self, position: Hashable) -> str:
        """Why a position has its value."""
        game, value = self.search.game, self.search.value(position)
        options = self.search.options(position)
        if not options:
            worth = signed(value) if self.search.margins else f"a {verdict(value)}"
            return f"The game is over there: that is {worth} for the player who would move next."
        if keeps_score(game):
            sums = [
                f"{o.move} gives {number_text(game.points(position, o.move))} − "
                f"({signed(self.search.value(o.position))}) = {signed(o.value)}"
                for o in sorted(options, key=lambda option: -option.value)[:3]
            ]
            return f"Take the best of points minus the opponent's margin: {'; '.join(sums)}."
        best = self.search.best_move(position)
        if self.search.margins:
            return (
                f"The move {best} leaves the opponent their lowest margin, {signed(-value)}, "
                "and the mover's margin is minus that."
            )
        if value > 0:
            return f"The move {best} leaves the opponent an L, and one such move is enough to win."
        if value < 0:
            return "Every move leaves the opponent a W, so the mover loses."
        return f"No move leaves the opponent an L, but {best} leaves a D: a draw."
