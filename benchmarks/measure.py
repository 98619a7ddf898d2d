"""Run one solver once, and print [seconds, the process's peak megabytes, the answer]."""

import ast
import functools
import json
import random
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from perfect_play import solvers

NOTEBOOKS = Path(__file__).resolve().parents[1] / "notebooks"
TAUGHT = {
    "frozenset memo": ("04", "with_sets"),
    "bytearray memo": ("04", "with_masks"),
    "mask table": ("05", "with_table"),
    "whole table": ("08", "margin_table"),
    "one-row table": ("08", "one_row_margin"),
    "stack of lesson 09": ("09", "linear_margin"),
    "blocks of lesson 11": ("11", "with_blocks"),
}


def taught(lesson: str, name: str) -> Callable[..., Any]:
    """A function exactly as its lesson has it, without running the lesson's examples."""
    cells = json.loads(next(NOTEBOOKS.glob(f"{lesson}_*.ipynb")).read_bytes())["cells"]
    source = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    module = ast.parse(source)
    module.body = [
        node
        for node in module.body
        if isinstance(node, ast.FunctionDef)
        or (isinstance(node, ast.Assign) and ast.unparse(node)[0].isupper())  # types, constants
    ]
    names: dict[str, Any] = {"cache": functools.cache, "Callable": Callable}
    exec(compile(module, lesson, "exec"), names)
    function: Callable[..., Any] = names[name]
    return function


def peak_megabytes() -> float:
    if sys.platform == "win32":
        return float("nan")
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6


def whole_atlas() -> int:
    return sum(solvers.can_i_win(n, total) for n in range(1, 21) for total in range(301))


def main(problem: str, method: str, *numbers: str) -> None:
    arguments: list[Any] = [int(number) for number in numbers]
    if problem == "row":
        arguments = [random.Random(0).choices(range(1000), k=arguments[0])]
    tuned: dict[str, Callable[..., Any]] = {
        "pick": solvers.can_i_win,
        "row": solvers.row_margin,
        "atlas": whole_atlas,
    }
    solver = taught(*TAUGHT[method]) if method in TAUGHT else tuned[problem]
    if method == "easyAI":
        import easyai_game

        solver = easyai_game.can_i_win
    start = time.perf_counter()
    answer = solver(*arguments)
    seconds = time.perf_counter() - start
    print(
        json.dumps(
            [seconds, peak_megabytes(), answer[0][-1] if method == "whole table" else answer]
        )
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
