"""Printable worksheets. A seed chooses the numbers, and the solvers compute the answer key."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape

from perfect_play.drawing.picture import Picture
from perfect_play.drawing.tables import Snapshot
from perfect_play.drawing.trees import TALL, fitted_tree, tree_picture
from perfect_play.engine.arguments import whole
from perfect_play.engine.game import Game, keeps_score
from perfect_play.engine.masks import set_text
from perfect_play.engine.search import solver_for
from perfect_play.engine.words import joined, result, signed, winner
from perfect_play.problems.can_i_win.rules import CanIWin
from perfect_play.problems.can_i_win.table import lattice_picture
from perfect_play.problems.race_rules import Race
from perfect_play.problems.race_views import line_picture
from perfect_play.problems.row.rules import RowGame
from perfect_play.problems.row.table import interval_picture

_STYLE = """
body { font: 15px/1.4 sans-serif; max-width: 860px; margin: 0 auto; padding: 0 8px; color: #111 }
h1 { font-size: 22px; margin: .5em 0 } p { margin: .3em 0 } figure { margin: 0 }
h2 { font-size: 17px; margin: 1em 0 0; display: flex; justify-content: space-between; gap: 1em }
h2 small { font-size: 13px; font-weight: normal; color: #444 }
section { break-inside: avoid } article + article { break-before: page } @page { margin: 12mm }
@media screen {
  figure { overflow-x: auto } figure img { min-width: 740px } article { margin-bottom: 4em }
}
"""
_BLANK = "_" * 18
_TIES = "The higher sum wins, and a tie counts as a win for the first player."


class ChosenPool(Game):
    """Can I Win with any pool, which gives far more small games than 1..n does."""

    def __init__(self, pool: list[int], total: int) -> None:
        self.start = frozenset(pool), total

    def moves(self, position: tuple[frozenset[int], int]) -> list[int]:
        pool, remaining = position
        return sorted(pool) if remaining > 0 else []

    def after(self, position: tuple[frozenset[int], int], move: int) -> tuple[frozenset[int], int]:
        pool, remaining = position
        return pool - {move}, remaining - move

    def label(self, position: tuple[frozenset[int], int]) -> str:
        pool, remaining = position
        return f"{set_text(pool)}\n{remaining} to go" if remaining > 0 else "over"

    def __str__(self) -> str:
        pool, total = self.start
        return f"Pool {set_text(pool)}, total {total}"


@dataclass(frozen=True)
class Task:
    """One picture to fill in, and the same picture filled in."""

    heading: str
    instruction: str
    game: Game
    blank: Picture
    filled: Picture

    def answer(self) -> str:
        """Who wins, and every first move that wins."""
        game, search = self.game, solver_for(self.game)
        words = f"With best play, {result(game, search.value(game.start))}."
        winning = [way for way in search.options(game.start) if winner(game, way.value) == 0]
        if keeps_score(game):
            moves = [f"{way.move} (margin {signed(way.value)})" for way in winning]
        else:
            moves = [str(way.move) for way in winning]
        if moves:
            noun = "move" if len(moves) == 1 else "moves"
            words += f" Winning first {noun}: {joined(moves)}."
        return words


def _tree_task(heading: str, instruction: str, game: Game) -> Task:
    search = solver_for(game)
    tree = fitted_tree(search, game.start, TALL)
    blank = tree_picture(search, tree, set(tree), blank=" ")
    return Task(heading, instruction, game, blank, tree_picture(search, tree))


def _small_pool_game(chance: random.Random) -> Game:
    """A game with a tree worth labelling, all of which fits on the page."""
    while True:
        pool = sorted(chance.sample(range(1, 10), 4))
        game = ChosenPool(pool, chance.randint(pool[-1] + 1, sum(pool)))
        search = solver_for(game)
        if 20 <= search.size(game.start) == len(fitted_tree(search, game.start, TALL)) <= 33:
            return game


def tasks(seed: int) -> Iterator[Task]:
    """The five tasks of one worksheet."""
    chance = random.Random(whole("seed", seed))

    race = Race(chance.randint(2, 7), chance.randint(20, 29))
    search = solver_for(race)
    wins = [search.value(position) > 0 for position in range(race.total + 1)]
    yield Task(
        "Colour the line (lesson 01)",
        f"Players add 1 to {race.largest} in turn, and reaching {race.total} wins. "
        "Each box is an amount remaining. Mark it W or L for the player to move.",
        race,
        line_picture(race, wins, 0, 15),
        line_picture(race, wins, race.total, 15),
    )

    yield _tree_task(
        "Label the tree (lesson 02)",
        "Each number may be picked once, and reaching or passing the total wins. "
        "From the leaves up, write W or L in each box, for the player to move.",
        _small_pool_game(chance),
    )

    picks = CanIWin(4, chance.randint(5, 10))
    search = solver_for(picks)
    verdicts = {(mask,): search.value(mask) > 0 for mask in range(16)}
    yield Task(
        "Fill the mask table (lesson 05)",
        f"Each of 1 to 4 may be picked once, and reaching or passing {picks.total} wins. "
        "Write W or L in each cell of the strip, from mask 15 down to mask 0.",
        picks,
        lattice_picture(picks, Snapshot(str(picks), {})),
        lattice_picture(picks, Snapshot(str(picks), verdicts)),
    )

    yield _tree_task(
        "Find the margins (lesson 07)",
        f"Players take a number from either end. {_TIES} "
        "In each box, write the mover's margin: "
        "the best of the number taken, minus the margin below it.",
        RowGame(chance.sample(range(10, 60), 4)),
    )

    row = RowGame([chance.randint(1, 12) for _ in range(5)])  # odd, so either may win
    search = solver_for(row)
    margins = {(i, j): search.value((i, j)) for i in range(5) for j in range(i, 5)}
    yield Task(
        "Fill the interval table (lesson 08)",
        f"Players take a number from either end. {_TIES} "
        "In each cell, write the mover's margin on the numbers from index i to index j. "
        "Begin with the diagonal.",
        row,
        interval_picture(row, Snapshot(str(row), {})),
        interval_picture(row, Snapshot(str(row), margins)),
    )


def _article(name: str, lead: str, parts: list[tuple[Task, Picture, str]]) -> str:
    # A task is never split, so its heading puts the sheet's number on every page of any paper.
    sections = "".join(
        f"<section><h2>{number}. {escape(task.heading)} <small>{name}</small></h2>"
        f"<p>{escape(task.instruction)}</p><figure>{picture.html()}</figure>"
        f"<p>{escape(closing)}</p></section>\n"
        for number, (task, picture, closing) in enumerate(parts, 1)
    )
    return f"<article><h1>Perfect Play: {name}</h1>{lead}\n{sections}</article>\n"


def articles(seed: int) -> tuple[str, str]:
    """A worksheet and its answer key, each as HTML for `document`."""
    made, name = list(tasks(seed)), f"worksheet {seed}"
    question = f"Who wins? {_BLANK} If it is the first player, by which move? {_BLANK}"
    return (
        _article(name, f"<p>Name: {_BLANK * 2}</p>", [(t, t.blank, question) for t in made]),
        _article(f"{name}, answers", "", [(t, t.filled, t.answer()) for t in made]),
    )


def document(title: str, sheets: Sequence[str]) -> str:
    """A whole HTML file, in which each sheet starts a new page."""
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>Perfect Play: {escape(title)}</title><style>{_STYLE}</style></head>"
        f"<body>{''.join(sheets)}</body></html>\n"
    )
