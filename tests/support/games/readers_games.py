"""Games as readers write them."""

from perfect_play import Game

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class Chomp(Game):
    def __init__(self, rows, columns):
        self.start = (columns,) * rows

    def moves(self, bar):
        return [(r, c) for r, length in enumerate(bar) for c in range(length)][1:]

    def after(self, bar, bite):
        return tuple(n if r < bite[0] else min(n, bite[1]) for r, n in enumerate(bar))

    def label(self, bar):
        return "□" + "\n".join("■" * length for length in bar if length)[1:]


class TicTacToe(Game):
    """Squares are numbered from 1. The mover's marks are always X, so they swap at each turn."""

    def __init__(self, start="X...O....", between=""):
        self.start, self.between = start, between

    def ending(self, cells):
        return -any(all(cells[k] == "O" for k in line) for line in LINES)

    def moves(self, cells):
        return [] if self.ending(cells) else [k + 1 for k in range(9) if cells[k] == "."]

    def after(self, cells, move):
        return (cells[: move - 1] + "X" + cells[move:]).translate(str.maketrans("XO", "OX"))

    def label(self, cells):
        return "\n".join(self.between.join(cells[k : k + 3]) for k in (0, 3, 6))

    def widget_square(self, cells, move):
        row, column = divmod(move - 1, 3)
        return row, column * (1 + len(self.between))


class Squares(Game):
    start = 20

    def moves(self, stones):
        return [k * k for k in range(1, stones + 1) if k * k <= stones]

    def after(self, stones, move):
        return stones - move
