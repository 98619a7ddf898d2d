"""The helpers behind Perfect Play: games, solvers, pictures, widgets and the exercise checker.

Each name is imported when it is first used, so that `import perfect_play` does not wait
for matplotlib and ipywidgets.
"""

from importlib import import_module
from typing import Any

__version__ = "1.0.0"

_EXPORTS = {
    "games": "CanIWin Game Race RowGame",
    "solvers.choose": "solve",
    "traces.calls": "count_calls record_calls",
    "drawing.atlas": "draw_bit_rows",
    "drawing.calls": "draw_calls",
    "drawing.charts": "draw_growth",
    "drawing.tables": "draw_lattice draw_table",
    "drawing.trees": "draw_tree",
    "widgets.atlas": "explore_atlas explore_rounds explore_suspects solve_all",
    "widgets.beyond": "explore_groups explore_walk",
    "widgets.bits": "explore_bits",
    "widgets.calls": "explore_calls explore_keys",
    "widgets.line": "explore_number_line",
    "widgets.opponent": "play",
    "widgets.parsing": "parse_row",
    "widgets.rows": "explore_colours explore_fusing",
    "widgets.setup": "check_setup",
    "widgets.tables": "explore_interval_table explore_mask_table",
    "widgets.trees": "explore_positions explore_tree",
    "practice.checker": "check",
    "practice.gaps": "todo",
    "practice.hints": "hint solution",
    "practice.pasting": "allow_pasted_code",
    "practice.quizzes": "predict",
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names.split()}

__all__ = ["solvers", *_HOMES]


def __getattr__(name: str) -> Any:
    if name == "solvers":
        return import_module(".solvers", __name__)
    if name in _HOMES:
        return getattr(import_module(f".{_HOMES[name]}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted(__all__)
