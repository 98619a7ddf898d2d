"""The rules of the games, and nothing about how to play them well."""

from .base import Game
from .can_i_win import CanIWin
from .race import Race
from .row import RowGame

__all__ = ["CanIWin", "Game", "Race", "RowGame"]
