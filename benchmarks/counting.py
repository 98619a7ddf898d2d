"""What the runner's count of work costs, as a multiple of the processor time of the code alone.

python benchmarks/counting.py
"""

import gc
from collections.abc import Callable
from random import Random
from time import process_time
from typing import Any

from perfect_play.runtime.counting import counted
from perfect_play.runtime.runner import ANY_STEPS, run

ROUNDS = 9


def memo(n: int, total: int) -> bool:
    known: dict[int, bool] = {}

    def wins(used: int, remaining: int) -> bool:
        if used not in known:
            known[used] = False
            for pick in range(1, n + 1):
                if not used >> pick & 1:
                    if pick >= remaining or not wins(used | 1 << pick, remaining - pick):
                        known[used] = True
                        break
        return known[used]

    return wins(0, total)


def mask_table(costs: list[list[int]]) -> float:
    n = len(costs)
    best = [float("inf")] * (1 << n)
    best[0] = 0
    for mask in range((1 << n) - 1):
        worker = mask.bit_count()
        for job in range(n):
            if not mask >> job & 1:
                best[mask | 1 << job] = min(best[mask | 1 << job], best[mask] + costs[worker][job])
    return best[-1]


def cubic_table(row: list[int]) -> int:
    n = len(row)
    best = [[0] * n for _ in range(n)]
    for i in range(n - 3, -1, -1):
        for j in range(i + 2, n):
            for k in range(i + 1, j):
                best[i][j] = max(best[i][j], best[i][k] + best[k][j] + row[i] * row[k] * row[j])
    return best[0][-1]


def measure(name: str, function: Callable[..., Any], *args: Any) -> None:
    ticks = counted(function)
    assert ticks, "This code could not be given ticks."
    ways: list[Callable[[], object]] = [
        lambda: function(*args),
        lambda: run(function, args, steps=ANY_STEPS, seconds=60, counted=ticks),
        lambda: run(function, args, steps=ANY_STEPS, seconds=60),
    ]
    least = [float("inf")] * len(ways)
    for _ in range(ROUNDS):
        for number, way in enumerate(ways):
            began = process_time()
            way()
            least[number] = min(least[number], process_time() - began)
    alone, ticking, traced = least
    print(f"| {name} | {1000 * alone:.0f} ms | {ticking / alone:.2f} | {traced / alone:.1f} |")


if __name__ == "__main__":
    gc.disable()
    random = Random(0)
    print("| Program | Alone | With ticks | Traced |\n|---|---|---|---|")
    measure("A memo", memo, 16, 100)
    measure("A mask table", mask_table, [random.choices(range(99), k=14) for _ in range(14)])
    measure("A cubic table", cubic_table, random.choices(range(99), k=100))
