"""The names that online judges import for you. A check lends them to the attempt."""

import bisect
import collections
import functools
import heapq
import itertools
import math
import sys
from collections import Counter, defaultdict, deque
from functools import cache, lru_cache, reduce
from heapq import heapify, heappop, heappush
from itertools import accumulate, combinations, permutations, product
from math import inf
from typing import Deque, Dict, FrozenSet, List, Optional, Set, Tuple  # noqa: UP035

__all__ = [
    "Counter", "Deque", "Dict", "FrozenSet", "List", "Optional", "Set", "Tuple",
    "accumulate", "bisect", "cache", "collections", "combinations", "defaultdict", "deque",
    "functools", "heapify", "heappop", "heappush", "heapq", "inf", "itertools", "lru_cache",
    "math", "permutations", "product", "reduce", "sys",
]  # fmt: skip
