"""Values put into words, the same way in every picture and widget."""

from collections.abc import Sequence
from math import inf

from perfect_play.engine.game import Game, keeps_score


def signed(value: float) -> str:
    """A margin with its sign: +3, 0, −2."""
    if not value:
        return "0"
    size = abs(value)
    digits = "∞" if size == inf else f"{size:g}" if isinstance(size, float) else str(size)
    return ("+" if value > 0 else "−") + digits


def number_text(value: float) -> str:
    """A number with a real minus sign."""
    return str(value).replace("-", "−")


def counted(number: int, noun: str) -> str:
    """1 node, 1,165 nodes."""
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def joined(items: Sequence[object], most: int = 20) -> str:
    """1, 2 and 3. Past `most` items the rest are counted."""
    words = [str(item) for item in items[:most]]
    if len(items) > most:
        words.append(f"{len(items) - most:,} more")
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def verdict(value: float) -> str:
    """The sign of a value as a word: win, loss or draw."""
    return "win" if value > 0 else "loss" if value < 0 else "draw"


def verdict_text(value: int, margins: bool) -> str:
    """A value in a few characters: W, L, D or a margin."""
    return signed(value) if margins else verdict(value)[0].upper()


def winner(game: Game, first_lead: int) -> int | None:
    """Who wins (0 moved first, 1 second, None nobody), given the first player's final lead."""
    if first_lead == 0:
        return 0 if game.first_wins_ties else None
    return 0 if first_lead > 0 else 1


def result(game: Game, value: int) -> str:
    """What the value of a game's start means."""
    who = winner(game, value)
    words = "a draw" if who is None else f"the {('first', 'second')[who]} player wins"
    is_margin = keeps_score(game) or value not in (-1, 0, 1)
    return f"margin {signed(value)}, {words}" if is_margin else words
