"""Can I Win for easyAI, with its two speed-ups: a transposition table and unmade moves."""

from easyAI import TranspositionTable, TwoPlayerGame, solve_with_depth_first_search


class Picks(TwoPlayerGame):  # type: ignore[misc]
    def __init__(self, n: int, total: int) -> None:
        self.n, self.remaining, self.mask, self.current_player = n, total, 0, 1

    def possible_moves(self) -> list[int]:
        return [pick for pick in range(1, self.n + 1) if not self.mask >> pick & 1]

    def make_move(self, pick: int) -> None:
        self.mask ^= 1 << pick
        self.remaining -= pick

    def unmake_move(self, pick: int) -> None:
        self.mask ^= 1 << pick
        self.remaining += pick

    def is_over(self) -> bool:
        return self.remaining <= 0

    def scoring(self) -> int:
        return -1

    def ttentry(self) -> int:
        return self.mask


def can_i_win(n: int, total: int) -> bool:
    """For a total that the pool can reach."""
    return bool(solve_with_depth_first_search(Picks(n, total), 1, tt=TranspositionTable()) == 1)
