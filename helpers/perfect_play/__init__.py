"""The helpers behind Perfect Play: games, solvers, pictures, widgets and the tutor.

The public names are listed in `__init__.pyi`. Each is imported when it is first used, so that
`import perfect_play` waits for nothing that a lesson does not need.
"""

import ast
from importlib import import_module
from pathlib import Path
from typing import Any

__version__ = "1.3.0"

_HOMES = {
    name.name: line.module
    for line in ast.parse(Path(__file__).with_suffix(".pyi").read_bytes()).body
    if isinstance(line, ast.ImportFrom)
    for name in line.names
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = import_module(f".{_HOMES[name] or name}", __name__)
    return getattr(module, name) if _HOMES[name] else module


def __dir__() -> list[str]:
    return __all__
