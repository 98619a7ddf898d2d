"""Label a game tree by hand, from the leaves up. No widgets here."""

from collections.abc import Hashable

import networkx as nx

from perfect_play.engine.game import keeps_score
from perfect_play.engine.search import Search
from perfect_play.engine.words import plain, signed, verdict


class Labelling:
    """Asks for each node's value after its children's. Folded nodes come ready labelled."""

    def __init__(self, search: Search, tree: nx.DiGraph) -> None:
        self.search, self.tree = search, tree
        order = nx.dfs_postorder_nodes(tree, ())
        self.waiting: list[Hashable] = [key for key in order if not tree.nodes[key]["hidden"]]
        question = "what is their margin" if keeps_score(search.game) else "do they win or lose"
        self.feedback = f"Think of the player who must move at the ringed position: {question}?"

    def answer(self, given: int) -> None:
        """Label the next node if the answer is right; either way, say why."""
        if not self.waiting:
            return
        position = self.tree.nodes[self.waiting[0]]["node"].position
        if given != self.search.value(position):
            self.feedback = f"Not quite. {self._reason(position)} Try again."
            return
        self.waiting.pop(0)
        onward = "Now the next ringed position." if self.waiting else "The whole tree is labelled."
        self.feedback = f"Right. {self._reason(position)} {onward}"

    def _reason(self, position: Hashable) -> str:
        game, value = self.search.game, self.search.value(position)
        options = self.search.options(position)
        if not options:
            worth = signed(value) if keeps_score(game) else f"a {verdict(value)}"
            return f"The game is over there: that is {worth} for the player who would move next."
        if keeps_score(game):
            sums = [
                f"{o.move} gives {plain(game.points(position, o.move))} − "
                f"({signed(self.search.value(o.position))}) = {signed(o.value)}"
                for o in sorted(options, key=lambda option: -option.value)[:3]
            ]
            return f"Take the best of points minus the opponent's margin: {'; '.join(sums)}."
        best = self.search.best_move(position)
        if value > 0:
            return f"The move {best} leaves the opponent an L, and one such move is enough to win."
        if value < 0:
            return "Every move leaves the opponent a W, so the mover loses."
        return f"No move leaves the opponent an L, but {best} leaves a D: a draw."
