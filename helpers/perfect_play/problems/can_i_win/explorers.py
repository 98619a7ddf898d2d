"""Many games of Can I Win at once: the atlas, the rounds of a big integer, a suspect's errors."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any

import ipywidgets as w
from IPython.display import display

from perfect_play.drawing.bit_rows import MAX_BITS_N, draw_bit_rows
from perfect_play.drawing.picture import Picture
from perfect_play.engine.arguments import whole
from perfect_play.engine.search import solver_for
from perfect_play.engine.words import joined
from perfect_play.problems.can_i_win.maps import Answers, atlas_picture, errors_picture
from perfect_play.problems.can_i_win.pipeline import can_i_win
from perfect_play.problems.can_i_win.rules import CanIWin, pool_total
from perfect_play.widgets.controls import game_settings, winnable_game
from perfect_play.widgets.panel import Panel, row_of

TOP_N, TOP_TOTAL = 20, 300

Solver = Callable[[int, int], bool]


class _Progress(w.IntProgress):  # type: ignore[misc]
    def __repr__(self) -> str:  # what a saved notebook shows in its place
        return f"Solving n = 1 to {TOP_N}, with totals from 0 to {TOP_TOTAL}."


def solve_all(solver: Solver) -> dict[tuple[int, int], bool]:
    """`solver(n, total)` for n = 1..20 and total = 0..300, behind a progress bar."""
    bar = _Progress(max=TOP_N * (TOP_TOTAL + 1), description="solving")
    display(bar)
    atlas = {}
    for n in range(1, TOP_N + 1):
        for total in range(TOP_TOTAL + 1):
            atlas[n, total] = bool(solver(n, total))
            if total % 50 == 0:
                bar.value, bar.description = len(atlas), f"n = {n}"
    bar.description, bar.bar_style = "done", "success"
    return atlas


def first_moves(game: CanIWin) -> str:
    """The winning first moves of a game, in words."""
    search = solver_for(game)
    options = search.options(game.start)
    if not options:
        return f"{game}: the total is reached before any move, which counts as a win."
    if search.value(game.start) == 0:
        return f"{game}: the whole pool adds up to less than the total, so nobody wins."
    winning = [option.move for option in options if option.value > 0]
    if not winning:
        return f"{game}: every first move loses."
    return f"{game}. Winning first moves: {joined(winning)}."


class AtlasExplorer(Panel):
    """The map, with sliders that pick one of its cells."""

    def __init__(self, atlas: Answers) -> None:
        super().__init__()
        self.atlas = atlas
        self.n = self.slider("n", 15, 1, TOP_N)
        self.total = self.slider("total", 100, 0, TOP_TOTAL)
        self.zoom = self.tick("Zoom in")
        self.lay_out(row_of(self.n, self.total, self.zoom))

    def render(self) -> tuple[Picture, str]:
        picked = self.n.value, self.total.value
        return atlas_picture(self.atlas, picked, self.zoom.value), first_moves(CanIWin(*picked))


class RoundsExplorer(Panel):
    """One row of bits for each round."""

    def __init__(self, rounds: Callable[[int, int], Iterable[int]], game: CanIWin) -> None:
        super().__init__()
        self.rounds, self.game = rounds, game
        settings = game_settings(
            self, game, lambda new: setattr(self, "game", new), MAX_BITS_N, winnable=True
        )
        self.lay_out(row_of(*settings))

    def render(self) -> tuple[Picture, str]:
        rounds = islice(self.rounds(self.game.n, self.game.total), MAX_BITS_N + 3)
        rows = {f"round {k}": losing for k, losing in enumerate(rounds)}
        return draw_bit_rows(f"{self.game}: a 1 means “thought to lose”", self.game.n, rows), ""


class SuspectsExplorer(Panel):
    """Each function's answers on every small game."""

    def __init__(self, suspects: Sequence[Solver]) -> None:
        super().__init__()
        self.suspects = suspects
        self.which = self.slider("suspect", 1, 1, len(suspects))
        self.n = self.slider("n up to", 6, 1, 6)
        self.lay_out(row_of(self.which, self.n))

    def render(self) -> tuple[Picture, str]:
        suspect: Any = self.suspects[self.which.value - 1]
        top = self.n.value
        games = [(n, t) for n in range(1, top + 1) for t in range(pool_total(n) + 2)]
        given = {game: bool(suspect(*game)) for game in games}
        right = {game: can_i_win(*game) for game in games}
        return errors_picture(getattr(suspect, "__name__", "It"), given, right), ""


def explore_atlas(atlas: Answers) -> AtlasExplorer:
    """The map of what `solve_all` gave. Picking a cell shows its winning first moves."""
    if not isinstance(atlas, dict) or len(atlas) != TOP_N * (TOP_TOTAL + 1):
        raise TypeError("explore_atlas needs the whole result of solve_all(solver).")
    return AtlasExplorer(atlas)


def explore_rounds(
    rounds: Callable[[int, int], Iterable[int]], n: int, total: int
) -> RoundsExplorer:
    """The integers that `rounds(n, total)` gives, as rows of bits, for n up to 5."""
    return RoundsExplorer(rounds, winnable_game(n, total, MAX_BITS_N))


def explore_suspects(*suspects: Solver) -> SuspectsExplorer:
    """Map where each of these Can I Win solutions goes wrong, for n up to 6."""
    whole("the number of suspects", len(suspects), least=1)
    return SuspectsExplorer(suspects)
