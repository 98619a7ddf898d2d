"""The names that online judges import for you. A check lends them to the attempt."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

_IMPORTS = {  # Each module is lent too, and "*" is all of its public names.
    "bisect": "*",
    "collections": "*",
    "copy": "deepcopy",
    "functools": "*",
    "heapq": "*",
    "itertools": "*",
    "math": "*",
    "operator": "add and_ ior itemgetter mul or_ sub xor",
    "random": "randint randrange shuffle",
    "re": "",
    "sortedcontainers": "SortedDict SortedList SortedSet",
    "string": "ascii_letters ascii_lowercase ascii_uppercase",
    "sys": "maxsize setrecursionlimit",
    "typing": "Any Callable DefaultDict Deque Dict FrozenSet Iterable Iterator List Optional "
    "Sequence Set Tuple Union",
}
# One would hide a built-in. The others are likelier to be variables that were never set.
_WITHHELD = {"pow", "e", "dist", "remainder"}


@cache
def judge_names() -> dict[str, Any]:
    """Each name, with its value."""
    modules = {name: import_module(name) for name in _IMPORTS if find_spec(name)}
    members = {}
    for module, names in ((modules[name], _IMPORTS[name]) for name in modules):
        for name in getattr(module, "__all__", dir(module)) if names == "*" else names.split():
            if name[0] != "_" and name not in _WITHHELD:
                members[name] = getattr(module, name)
    return members | modules
