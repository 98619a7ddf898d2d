"""Many games of Can I Win at once: the atlas, the rounds of a big integer, a suspect's errors."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from itertools import islice, product
from typing import Any

import ipywidgets as w
from IPython.display import display

from perfect_play.drawing.bit_rows import MAX_BITS_N, draw_bit_rows
from perfect_play.drawing.picture import Picture
from perfect_play.engine.arguments import whole
from perfect_play.engine.errors import public
from perfect_play.engine.search import solver_for
from perfect_play.engine.words import joined
from perfect_play.problems.can_i_win.maps import (
    NO_ANSWER,
    NO_VERDICT,
    ZOOMED,
    Answers,
    Input,
    atlas_picture,
    columns,
    errors_picture,
)
from perfect_play.problems.can_i_win.pipeline import can_i_win
from perfect_play.problems.can_i_win.rules import (
    CanIWin,
    pool_total,
    winnable_game,
    winnable_settings,
)
from perfect_play.runtime.guard import CodeError, function_of, guarded, trouble
from perfect_play.runtime.runner import run
from perfect_play.runtime.values import plain, show
from perfect_play.widgets.answers import verdict_in
from perfect_play.widgets.panel import Panel, row_of
from perfect_play.widgets.redefined import newest
from perfect_play.widgets.settings import game_settings

TOP_N, TOP_TOTAL = 20, 300
MAX_ROUNDS = MAX_BITS_N + 3

Solution = Callable[[int, int], bool]


class _Progress(w.IntProgress):  # type: ignore[misc]
    def __repr__(self) -> str:  # what a saved notebook shows in its place
        return f"Solving n = 1 to {TOP_N}, with totals from 0 to {TOP_TOTAL}."


def solve_all(solver: Solution) -> dict[tuple[int, int], bool]:
    """`solver(n, total)` for n = 1..20 and total = 0..300, behind a progress bar."""
    function_of("solver", solver)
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


@cache
def _true_atlas() -> Answers:
    return {game: can_i_win(*game) for game in product(range(1, TOP_N + 1), range(TOP_TOTAL + 1))}


class AtlasExplorer(Panel):
    """The map. A click, the arrow keys or the sliders pick one of its cells."""

    def __init__(self, atlas: Answers) -> None:
        super().__init__()
        self.atlas = {game: bool(atlas[game]) for game in _true_atlas()}
        self.wrong = {game for game, wins in _true_atlas().items() if self.atlas[game] != wins}
        self.n = self.slider("n", 15, 1, TOP_N)
        self.total = self.slider("total", 100, 0, TOP_TOTAL)
        self.zoom = self.tick("Zoom in", self._centre)
        self._centre()
        self.lay_out(row_of(self.n, self.total, self.zoom))

    def _centre(self) -> None:
        self.totals = columns(self.atlas, self.wrong, self.total.value, self.zoom.value)

    def clicked(self, key: str) -> None:
        column, row = map(int, key.split()[1:])
        self.n.value, self.total.value = row + 1, self.totals[column]

    def render(self) -> tuple[Picture, str]:
        picked = self.n.value, self.total.value
        # The map stays still under the pointer. Zoomed in, a pick at its edge moves it by one.
        if picked[1] not in self.totals:
            self._centre()
        elif self.zoom.value:
            by = {self.totals[0]: -1, self.totals[-1]: 1}.get(picked[1], 0)
            self.totals = columns(self.atlas, self.wrong, self.totals[ZOOMED // 2] + by, zoom=True)
        note = first_moves(CanIWin(*picked))
        if picked in self.wrong:
            note += f" This atlas has {self.atlas[picked]} there, which is wrong."
        elif self.wrong:
            note += f" This atlas is right there, but wrong at {min(self.wrong)}."
        return atlas_picture(self.atlas, self.wrong, picked, self.totals), note


class RoundsExplorer(Panel):
    """One row of bits for each round."""

    def __init__(self, rounds: Callable[[int, int], Iterable[int]], game: CanIWin) -> None:
        super().__init__(rounds)
        self.rounds, self.game = rounds, game
        limits = partial(winnable_settings, most_n=MAX_BITS_N)
        settings = game_settings(self, game, partial(setattr, self, "game"), limits)
        self.lay_out(row_of(*settings))

    def _tables(self) -> list[int]:
        answer = self.rounds(self.game.n, self.game.total)
        tables = (
            [*map(plain, islice(answer, MAX_ROUNDS + 1))] if isinstance(answer, Iterable) else []
        )
        if not tables or not all(isinstance(table, int) for table in tables):
            raise CodeError(
                f"Your function is wrong: for {self.game} it gave {show(tables or answer)}, "
                "not a list with an integer for each round."
            )
        return [*map(int, tables)]

    def render(self) -> tuple[Picture, str]:
        game, tables = self.game, guarded(self._tables)
        search, cells = solver_for(game), 1 << game.n
        wrong = [m for m in range(cells) if tables[-1] >> m & 1 != (search.value(m) < 0)]
        title, note = f"{game}: a 1 means “thought to lose”", ""
        if len(tables) > MAX_ROUNDS:
            note = f"Only your function's first {MAX_ROUNDS} rounds are shown."
        elif wrong:
            title += ". The last round is wrong"
            note = (
                "Your function disagrees with the game: its last round is wrong at "
                f"{'masks' if len(wrong) > 1 else 'mask'} {joined(wrong)}."
            )
        elif tables[-1] >> cells:
            note = f"Your last round also has bits beyond mask {cells - 1}, which are not shown."
        rows = {f"round {k}": losing for k, losing in enumerate(tables[:MAX_ROUNDS])}
        return draw_bit_rows(title, game.n, rows), note


def _name(function: Any) -> str:
    return str(getattr(function, "__name__", "It"))


class SuspectsExplorer(Panel):
    """Each function's answers on every small game."""

    def __init__(self, suspects: Sequence[Solution]) -> None:
        super().__init__()
        self.suspects = suspects
        self.picked: Input | None = None
        self.which = self.slider("suspect", 1, 1, len(suspects))
        self.n = self.slider("n up to", 6, 1, 6)
        self.lay_out(row_of(self.which, self.n))

    def clicked(self, key: str) -> None:
        n, total = map(int, key.split())
        self.picked = None if self.picked == (n, total) else (n, total)

    def render(self) -> tuple[Picture, str]:
        handed = self.suspects[self.which.value - 1]
        name = _name(handed)
        # Two functions of one name are there to be compared, old against new.
        suspect = newest(handed) if [*map(_name, self.suspects)].count(name) == 1 else handed
        games = [(n, t) for n in range(1, self.n.value + 1) for t in range(pool_total(n) + 2)]
        right = {game: "FT"[can_i_win(*game)] for game in games}
        given: dict[Input, str] = {}
        said: dict[Input, str] = {}
        telling: dict[bool, Input] = {}  # the first game with each kind of wrong answer
        for game in games:
            outcome = run(suspect, game)
            if outcome.returned:
                given[game] = {True: "T", False: "F", None: NO_VERDICT}[verdict_in(outcome.value)]
                truth = "which is right"
                if given[game] != right[game]:
                    truth = f"but the answer is {can_i_win(*game)}"
                said[game] = f"On {game} it gave {show(outcome.value)}, {truth}."
            else:
                given[game] = NO_ANSWER
                said[game] = f"On {game} it gave no answer. {trouble(outcome)}"
            if given[game] != right[game]:
                telling.setdefault(outcome.returned, game)
            if outcome.stopped:  # each further game might take as long
                telling[False] = game
                break
        told = [self.picked] if self.picked in games else telling.values()
        notes = [said.get(game, f"{game} was not tried.") for game in told]
        if suspect is not handed:
            notes.insert(0, f"This is the newest {name}.")
        return errors_picture(name, given, right, self.picked), " ".join(notes)


@public
def explore_atlas(atlas: Answers) -> AtlasExplorer:
    """The map of what `solve_all` gave. Picking a cell shows its winning first moves."""
    if not isinstance(atlas, dict) or atlas.keys() != _true_atlas().keys():
        raise TypeError("explore_atlas needs the whole result of solve_all(solver).")
    return AtlasExplorer(atlas)


@public
def explore_rounds(
    rounds: Callable[[int, int], Iterable[int]], n: int, total: int
) -> RoundsExplorer:
    """The integers that `rounds(n, total)` gives, as rows of bits, for n up to 5."""
    return RoundsExplorer(function_of("rounds", rounds), winnable_game(n, total, MAX_BITS_N))


@public
def explore_suspects(*suspects: Solution) -> SuspectsExplorer:
    """Map where each of these Can I Win solutions goes wrong, for n up to 6.

    A function that has been defined again since it was handed over is shown as it is now.
    """
    whole("the number of suspects", len(suspects), least=1)
    return SuspectsExplorer([function_of("Each suspect", suspect) for suspect in suspects])
