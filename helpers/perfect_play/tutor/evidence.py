"""Showing why the right answer is right, in a form that can be checked by hand."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import islice

from perfect_play.engine.game import Game, Move
from perfect_play.engine.search import Option, solver_for
from perfect_play.tutor.pages import Block, Table, Words

MOST_ROWS = 10
PLAYERS = ("first", "second")


def table(words: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> list[Block]:
    """A sentence over a table, which is cut short if it is long."""
    shown = [tuple(map(str, row)) for row in islice(rows, MOST_ROWS + 1)]
    if len(shown) > MOST_ROWS:
        shown[-1] = ("…",) * len(header)
    return [Words(words), Table(tuple(header), tuple(shown))] if shown else []


def joined(items: Iterable[object], between: str = ", ") -> str:
    shown = [str(item) for item in islice(items, 21)]
    return between.join(shown if len(shown) <= 20 else [*shown[:20], "…"])


def plays(game: Game, moves: tuple[Move, ...] = ()) -> Iterator[tuple[Move, ...]]:
    """Every complete game that begins with these moves."""
    onward = list(game.moves(reduce(game.after, moves, game.start)))
    if not onward:
        yield moves
    for move in onward:
        yield from plays(game, (*moves, move))


def _lines(game: Game, opening: list[Option], options: list[Option]) -> Iterable[Sequence[str]]:
    """For each option: the move, a whole game that goes through it, and who wins that game."""
    search = solver_for(game)
    for option in options:
        line = [*opening, option, *search.line(option.position)]
        mover, opponent = PLAYERS[len(opening) % 2], PLAYERS[1 - len(opening) % 2]
        winner = "nobody"
        if option.value:
            winner = mover if option.value > 0 else opponent
        yield str(option.move), joined(step.move for step in line), winner


def first_moves(game: Game) -> list[Block]:
    """Where best play leads after each first move."""
    options = solver_for(game).options(game.start)
    header = ("First move", "Best play, taking turns", "Winner")
    return table("Every first move, and what comes of it:", header, _lines(game, [], options))


def verdict(game: Game) -> list[Block]:
    """A win is shown by one move that survives every reply; a loss, by answering every move."""
    search = solver_for(game)
    if search.is_over(game.start):
        result = "wins" if search.value(game.start) > 0 else "loses"
        return [Words(f"The game is over before anyone moves, and the first player {result}.")]
    if search.value(game.start) == 0:
        return [Words("The whole pool adds up to less than the total, so nobody can win.")]
    if search.value(game.start) < 0:
        return first_moves(game)
    best = search.best_option(game.start)
    replies = _lines(game, [best], search.options(best.position))
    words = f"The first player wins by playing {best.move}"
    header = ("Reply", "Best play, taking turns", "Winner")
    return table(f"{words}, whatever the reply:", header, replies) or [
        Words(f"{words}, which ends the game.")
    ]


def scores(game: Game, sign: int = 1) -> list[Block]:
    """Best play in a game with points, and the margin that each first move leads to.

    In a game where less is better, the points are negative; a `sign` of -1 turns them back.
    """
    search = solver_for(game)
    moves: tuple[list[object], list[object]] = ([], [])
    sums, position = [0, 0], game.start
    for turn, option in enumerate(search.line(position)):
        moves[turn % 2].append(option.move)
        sums[turn % 2] += sign * game.points(position, option.move)
        position = option.position
    rows = zip(PLAYERS, map(joined, moves), sums, strict=True)
    margins = joined(
        (f"{option.move} gives {sign * option.value}" for option in search.options(game.start)),
        "; ",
    )
    return [
        *table("With best play, taking turns:", ("Player", "Takes", "Sum"), rows),
        Words(f"The margin after each first move: {margins}."),
    ]


def bits(words: str, header: str, answer: int, meanings: Iterable[object]) -> list[Block]:
    """What each bit of an integer stands for, from bit 0 up."""
    rows = ((place, meaning, answer >> place & 1) for place, meaning in enumerate(meanings))
    return table(words, ("Bit", header, "Value"), rows)
