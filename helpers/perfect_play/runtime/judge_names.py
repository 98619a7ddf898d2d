"""The names that online judges import for you. A check lends them to the attempt."""

from functools import cache
from importlib import import_module
from typing import Any

_IMPORTS = {  # Each module is lent too.
    "bisect": "bisect_left bisect_right insort",
    "collections": "Counter OrderedDict defaultdict deque",
    "copy": "deepcopy",
    "functools": "cache lru_cache reduce",
    "heapq": "heapify heappop heappush",
    "itertools": "accumulate chain combinations pairwise permutations product",
    "math": "ceil comb factorial floor gcd inf isqrt sqrt",
    "operator": "",
    "random": "",
    "re": "",
    "string": "",
    "sys": "",
    "typing": "Deque Dict FrozenSet List Optional Set Tuple",
}


@cache
def judge_names() -> dict[str, Any]:
    """Each name, with its value."""
    modules = {name: import_module(name) for name in _IMPORTS}
    members = {n: getattr(modules[m], n) for m, names in _IMPORTS.items() for n in names.split()}
    return modules | members
