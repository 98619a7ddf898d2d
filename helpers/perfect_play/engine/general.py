"""The solver that suits any game: lesson 03's memo, and lesson 18's work back from the ends."""

import heapq
import reprlib
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from perfect_play.engine.game import Position, RulesError, keeps_score
from perfect_play.engine.rules import MAX_MOVES, MAX_POSITIONS, Rules, Step, too_many_positions

MAX_DEPTH = 10_000  # of a game with no cycle, where each position also holds its tree's size
MAX_GROWTH = 1_500  # the items by which a position may outgrow the start


class Facts(NamedTuple):
    """What is known about a position."""

    value: int
    length: int  # the moves to come, if the winner hurries and the loser delays
    size: int | None  # the nodes of the tree that starts here; None if play can go on for ever


def preference(value: int, length: int) -> tuple[int, int]:
    """Orders moves: by value, and then the quickest win or the slowest loss."""
    return value, -length if value > 0 else length


class GeneralSolver:
    """Solves every position that can follow the one asked for, and remembers them."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.game = rules, rules.game
        self._facts: dict[Position, Facts] = {}
        self._numbers = False

    def value(self, position: Position) -> int:
        return self._solve(position).value

    def size(self, position: Position) -> int | None:
        return self._solve(position).size

    def lengths(self, position: Position) -> list[int]:
        return [self._solve(step.position).length for step in self.rules.steps(position)]

    def count_positions(self) -> int:
        self._solve(self.game.start)
        return len(self._facts)

    def ends_in_numbers(self) -> bool:
        """Is some ending worth anything but -1, 0 or +1?"""
        self._solve(self.game.start)
        return self._numbers

    def _solve(self, root: Position) -> Facts:
        if root not in self._facts:
            self._facts |= work_back(self._explore(root), self._facts)
        return self._facts[root]

    def _explore(self, root: Position) -> dict[Position, list[Step]]:
        """Solve depth first all that leads to no cycle. Gives the rest, each with its moves."""
        unsolved: dict[Position, list[Step]] = {}
        # A stack of our own, because a game may last longer than Python lets a recursion go.
        path: list[tuple[Position, Iterator[Step]]] = []
        moves_seen, cycle_seen = 0, False

        def enter(position: Position) -> None:
            nonlocal moves_seen, cycle_seen
            unsolved[position] = steps = self.rules.steps(position)
            path.append((position, iter(steps)))
            moves_seen += len(steps)
            if not cycle_seen:  # so far, `unsolved` holds the path and nothing else
                for step in steps:
                    if step.position in unsolved:
                        self._allow_cycle(position, step)
                        cycle_seen = True
            if len(self._facts) + len(unsolved) > MAX_POSITIONS or moves_seen > MAX_MOVES:
                raise too_many_positions(self.game)
            if len(path) % 64 == 0 and _items(position) > _items(root) + MAX_GROWTH:
                raise RulesError(
                    f"{self.game} has positions that grow without end: one holds more than "
                    f"{MAX_GROWTH:,} items. Does moves() give none once the game is over?"
                )
            if len(path) > MAX_DEPTH + 1 and not cycle_seen:
                raise RulesError(
                    f"{self.game} has too many positions in one line of play: it goes on for more "
                    f"than {MAX_DEPTH:,} moves. Does moves() give none once the game is over?"
                )

        enter(root)
        while path:
            position, waiting = path[-1]
            for step in waiting:
                if step.position not in self._facts and step.position not in unsolved:
                    enter(step.position)
                    break
            else:
                path.pop()
                if all(step.position in self._facts for step in unsolved[position]):
                    self._facts[position] = self._combine(position, unsolved.pop(position))
        return unsolved

    def _allow_cycle(self, position: Position, step: Step) -> None:
        if keeps_score(self.game) or self.game.first_wins_ties:
            raise RulesError(
                f"{self.game} has a cycle: from position {reprlib.repr(position)}, the move "
                f"{reprlib.repr(step.move)} leads back to position {reprlib.repr(step.position)}. "
                "Endless play has no final score, so a game with points or first_wins_ties "
                "must have no cycle."
            )

    def _combine(self, position: Position, steps: list[Step]) -> Facts:
        if not steps:
            ending = self.rules.ending(position)
            self._numbers |= ending not in (-1, 0, 1)
            return Facts(ending, 0, 1)
        below = [(step.points, self._facts[step.position]) for step in steps]
        value, length = max(
            ((points - facts.value, facts.length + 1) for points, facts in below),
            key=lambda pair: preference(*pair),
        )
        sizes = [facts.size for _, facts in below if facts.size is not None]
        return Facts(value, length, 1 + sum(sizes) if len(sizes) == len(steps) else None)


def work_back(
    unsolved: dict[Position, list[Step]], solved: dict[Position, Facts]
) -> dict[Position, Facts]:
    """Retrograde analysis of positions whose moves lead only to each other and to solved ones.

    Results spread backwards, the highest stakes first and of those the shortest. So the first
    loss that a position's moves reach is its best win, and if all reach wins, the last is its
    mildest and slowest loss. Where nothing arrives, either side can keep to a draw.
    """
    parents = defaultdict(list)
    for position, steps in unsolved.items():
        for step in steps:
            parents[step.position].append(position)
    hopes = {position: len(steps) for position, steps in unsolved.items()}  # not known to lose
    found: dict[Position, Facts] = {}
    queue: list[tuple[int, int, int, Position, Facts]] = []
    tickets = count()  # break ties, since positions may have no order

    def spread(position: Position, facts: Facts) -> None:
        heapq.heappush(queue, (-abs(facts.value), facts.length, next(tickets), position, facts))

    for position in parents:
        if position in solved and solved[position].value:
            spread(position, solved[position])
    while queue:
        *_, position, facts = heapq.heappop(queue)
        for parent in parents[position]:
            hopes[parent] -= 1
            if parent not in found and (facts.value < 0 or not hopes[parent]):
                found[parent] = Facts(-facts.value, facts.length + 1, None)
                spread(parent, found[parent])
    return dict.fromkeys(unsolved, Facts(0, 0, None)) | found


def _items(position: Position, levels: int = 3) -> int:
    """A rough measure of the memory that a position takes."""
    if isinstance(position, int):
        return position.bit_length() // 8
    if isinstance(position, str | bytes):
        return len(position) // 8
    if not levels or not isinstance(position, tuple | frozenset):
        return 0
    return len(position) + sum(_items(item, levels - 1) for item in position)
