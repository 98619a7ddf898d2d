"""Can I Win's views: maps of many games at once, the rounds of a big integer, and cache keys."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache, partial
from itertools import groupby, islice, product
from typing import Any

import ipywidgets as w
from IPython.display import display

from perfect_play.drawing.bit_rows import MAX_BITS_N, draw_bit_rows
from perfect_play.drawing.canvas import Canvas
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.theme import FOOT, INK, LOOKS, MARGIN, RED, SOFT, TOP, WIDTH
from perfect_play.drawing.trees import verdict_legend
from perfect_play.engine.arguments import whole
from perfect_play.engine.errors import public
from perfect_play.engine.masks import members, set_text
from perfect_play.engine.search import solver_for
from perfect_play.engine.trees import position_node
from perfect_play.engine.words import counted, joined
from perfect_play.problems.can_i_win.rules import (
    KEYS,
    CanIWin,
    KeyTrial,
    pool_total,
    try_key,
    winnable_game,
    winnable_settings,
)
from perfect_play.problems.can_i_win.solver import can_i_win
from perfect_play.recording.notation import value_text
from perfect_play.runtime.guard import CodeError, function_of, guarded, trouble
from perfect_play.runtime.runner import run
from perfect_play.runtime.values import plain, show
from perfect_play.widgets.answers import verdict_in
from perfect_play.widgets.panel import Panel, row_of, set_visible
from perfect_play.widgets.redefined import newest
from perfect_play.widgets.settings import game_settings

Input = tuple[int, int]  # n and the total
Answers = Mapping[Input, bool]  # does the first player win?

ZOOMED = 41  # columns
NO_ANSWER, NO_VERDICT = "E", "?"

# On the whole map, the rare cells are dark and tall, so that they differ by more than hue.
_STRIPES = {"win": ("win", 10), "loss": ("mark", 15), "draw": ("draw", 14), "wrong": ("on", 16)}
_MEANINGS = {"win": "wins", "loss": "loses", "draw": "draws: pool too small"}


def columns(atlas: Answers, wrong: Collection[Input], total: int, zoom: bool) -> range:
    """The totals of a map that shows this one; zoomed in, it lies in the middle if it can."""
    top_n, top_total = max(atlas)
    if zoom:
        first = max(0, min(total - ZOOMED // 2, top_total + 1 - ZOOMED))
        return range(first, first + ZOOMED)
    # Beyond the largest pool every cell is a draw, so the whole map stops soon after it.
    far = max([total, *(total for _, total in wrong)])
    return range(1 + (top_total if far > pool_total(top_n) + 5 else pool_total(top_n) + 5))


def atlas_picture(
    atlas: Answers, wrong: Collection[Input], picked: Input, totals: range
) -> Picture:
    """A row for each n and a column for each total. Zoomed in, the cells carry letters."""
    top_n, zoom = max(atlas)[0], len(totals) == ZOOMED
    left, high = 58, 16
    wide = (WIDTH - left - 18) / len(totals)
    decided, wins = sum(total <= pool_total(n) for n, total in atlas), sum(atlas.values())
    title = f"Of {len(atlas):,} games, {decided:,} have a winner. The first player wins {wins:,}"
    if wrong:
        title = f"This atlas disagrees with the game on {len(wrong):,} of {len(atlas):,} inputs"
    canvas = Canvas(title, TOP + top_n * high + 26 + FOOT)

    def centre(n: int, total: float) -> tuple[float, float]:
        return left + (total - totals[0] + 0.5) * wide, TOP + (n - 0.5) * high

    def look(game: Input) -> str:
        if game in wrong:
            return "wrong"
        return "win" if atlas[game] else "loss" if game[1] <= pool_total(game[0]) else "draw"

    for n in range(1, top_n + 1):
        canvas.text(left - 6, centre(n, 0)[1], f"n = {n}", colour=SOFT, align=1)
        for kind, alike in groupby(((n, total) for total in totals), look):
            run = [total for _, total in alike]
            if zoom and kind != "draw":
                for total in run:
                    letter = "" if kind == "win" else "W" if atlas[n, total] else "L"
                    canvas.box(*centre(n, total), wide - 2, high - 1, kind, [letter])
            else:  # one stripe for a run of cells keeps the picture light
                style, thickness = _STRIPES[kind]
                ends = [centre(n, run[0] - 0.5), centre(n, run[-1] + 0.5)]
                canvas.line(ends, LOOKS[style].fill, thickness)
    base = TOP + top_n * high
    for total in totals:
        if total % (5 if zoom else 20) == 0:
            x = centre(0, total)[0]
            canvas.line([(x, base), (x, base + 5)])
            canvas.text(x, base + 15, str(total), colour=SOFT)
    canvas.text(MARGIN, base + 15, "total", colour=SOFT, align=0)
    canvas.ring(*centre(*picked), wide, high - 2)
    at = totals.index(picked[1]), picked[0] - 1
    name = f"n = {picked[0]}, total {picked[1]}: {look(picked)}"
    canvas.grid(left, TOP, wide, high, len(totals), top_n, at, "atlas", name)
    looks = [(kind if zoom else _STRIPES[kind][0], words) for kind, words in _MEANINGS.items()]
    if wrong:
        looks.append(("wrong" if zoom else _STRIPES["wrong"][0], "wrong"))
    canvas.legend([("", "The first player"), *looks, ("current", f"picked: {picked}")])
    return canvas.picture()


def errors_picture(
    name: str, given: Mapping[Input, str], right: Mapping[Input, str], picked: Input | None
) -> Picture:
    """Where a function's answers on small games, as letters, differ from the right T or F."""
    tried = [game for game in sorted(right) if game in given]
    wrong = [game for game in tried if given[game] != right[game]]
    top_n, top_total = max(right)
    wide = min(44, (WIDTH - 70) / (top_total + 1))
    title = f"{name} is wrong on {len(wrong)} of {counted(len(tried), 'small game')}"
    canvas = Canvas(title, TOP + 26 + 34 * top_n + FOOT)
    canvas.text(MARGIN, TOP + 8, "total", colour=SOFT, align=0)
    for total in range(top_total + 1):
        canvas.text(60 + (total + 0.5) * wide, TOP + 8, str(total), colour=SOFT)
    for n, total in right:
        y, letter = TOP + 4 + 34 * n, given.get((n, total), "")
        if total == 0:
            canvas.text(MARGIN, y, f"n = {n}", colour=SOFT, align=0)
        if (n, total) in wrong:
            letter += "!"
        look = {"T": "win", "F": "loss", "": "empty"}.get(letter, "wrong")
        box = 60 + (total + 0.5) * wide, y, wide - 3, 28
        canvas.box(*box, look, [letter], key=f"{n} {total}", name=f"n = {n}, total {total}")
        if (n, total) == picked:
            canvas.ring(*box)
    legend = [("win", "T says True"), ("loss", "F says False"), ("wrong", "! is wrong")]
    for letter, meaning in ((NO_VERDICT, "says neither"), (NO_ANSWER, "gives no answer")):
        if letter in given.values():
            legend.append(("", f"{letter} {meaning}"))
    canvas.legend([*legend, ("empty", "not tried")] if len(tried) < len(right) else legend)
    return canvas.picture(f"The first is {wrong[0]}." if wrong else "")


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
        set_visible(self.which, len(suspects) > 1)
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


MAX_KEYS_N = 10


def key_picture(game: CanIWin, key_name: str, trial: KeyTrial) -> Picture:
    """The first two positions that wrongly share a cache entry, or word that there are none."""
    search = solver_for(game)
    truth = search.value(0) > 0
    outcome = "right" if trial.answer == truth else "wrong"
    outcome += ", by luck" if trial.answer == truth and trial.collision is not None else ""
    canvas = Canvas(f"{game} keyed on ({key_name}) answers {trial.answer}: {outcome}", 300)
    work = (
        f"The memo ends with {counted(trial.entries, 'key')}, after {counted(trial.hits, 'hit')}."
    )
    canvas.text(MARGIN, TOP + 8, work, colour=SOFT, align=0)
    if trial.collision is None:
        words = "In this game, no position was handed an entry that has the other verdict."
        canvas.text(WIDTH / 2, 160, words, 17)
        return canvas.picture(words)
    *masks, key = trial.collision
    canvas.box(WIDTH / 2, 155, 170, 56, "hit", ["one entry", f"key {value_text(key)}"], 17)
    pools = []
    for mask, x, role in zip(masks, (140, WIDTH - 140), ("writes", "reads"), strict=True):
        node = position_node(search, mask, mask)
        pools.append(f"pool {set_text(game.pool(mask))}")
        canvas.text(x, 96, f"after picking {joined(members(mask))}", colour=SOFT)
        lines = [node.mark, pools[-1], f"{game.remaining(mask)} to go"]
        canvas.box(x, 155, 220, 84, node.look, lines, 18)
        winning = [option.move for option in search.options(mask) if option.value > 0]
        canvas.text(x, 215, f"picking {winning[0]} wins" if winning else "every pick loses", 16)
        left, colour = (256, INK) if role == "writes" else (521, RED)
        canvas.arrow([(left, 155), (left + 83, 155)], colour, 2.5)
        canvas.text(left + 41, 138, role, bold=True, colour=colour)
    canvas.legend(verdict_legend()[:3])
    return canvas.picture(f"The {pools[0]} and the {pools[1]} share the key {value_text(key)}.")


class KeysExplorer(Panel):
    """A choice of keys, and sliders for the game."""

    def __init__(self, game: CanIWin) -> None:
        super().__init__()
        self.game = game
        self.key = self.choice(KEYS)
        settings = game_settings(self, game, self._load, lambda g: g.widget_settings(MAX_KEYS_N))
        self.lay_out(row_of(*settings), row_of(self.key))

    def _load(self, game: CanIWin) -> None:
        self.game = game

    def render(self) -> tuple[Picture, str]:
        return key_picture(self.game, self.key.value, try_key(self.game, self.key.value)), ""


@public
def explore_keys(n: int, total: int) -> KeysExplorer:
    """Pick a cache key for Can I Win (n up to 10), and see which positions wrongly share it."""
    return KeysExplorer(CanIWin(whole("n", n, 1, MAX_KEYS_N), total))
