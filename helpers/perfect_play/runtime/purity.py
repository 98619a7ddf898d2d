"""Can some code do nothing but compute?

It can do no more if all that it reaches is plain data, the learner's own functions and classes,
and the names listed here. Whatever is not listed counts as able to touch the world. This guards
against accidents; it is no defence against code that is written to get round it.
"""

import builtins
import dis
import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, partial
from itertools import chain
from types import (
    CodeType,
    FunctionType,
    GenericAlias,
    MethodType,
    ModuleType,
    SimpleNamespace,
    UnionType,
)
from typing import Any

from perfect_play.runtime.bounds import HOOKS
from perfect_play.runtime.source import is_learners_code, is_notebooks_class, nested

MODULES = frozenset(
    """__future__ abc array bisect collections collections.abc copy dataclasses enum fractions
    functools graphlib heapq itertools math numbers operator re sortedcontainers statistics
    string typing""".split()
)
SYS_NAMES = frozenset({"maxsize", "getrecursionlimit", "setrecursionlimit"})
COURSE_NAMES = frozenset({"CanIWin", "Game", "Race", "RowGame", "solve"})
BUILTINS = frozenset(
    """abs all any bin bool bytearray bytes callable chr classmethod complex dict divmod enumerate
    filter float format frozenset hasattr hash hex id int isinstance issubclass iter len list map
    max min next object oct ord pow print property range repr reversed round set slice sorted
    staticmethod str sum super tuple type zip NotImplemented __build_class__ ArithmeticError
    AssertionError AttributeError Exception IndexError KeyError LookupError NotImplementedError
    OverflowError RecursionError RuntimeError StopIteration TypeError ValueError
    ZeroDivisionError BaseException EOFError ImportError ModuleNotFoundError SystemExit""".split()
)

_HOMES = {*MODULES, "_bisect", "_functools", "_heapq", "_operator"}
_ATOMS = frozenset({type(None), bool, int, float, complex, str, bytes, bytearray, range})
_ATOMS |= {Fraction, Decimal}
_ROWS = (list, tuple, set, frozenset, deque)
_MAPPINGS = (dict, defaultdict, Counter, OrderedDict)
# These attributes lead from any object to frames, modules and the rest of Python.
_WAYS_OUT = frozenset(
    """__base__ __bases__ __builtins__ __closure__ __code__ __globals__ __mro__ __self__
    __subclasses__ f_back f_builtins f_globals gi_frame tb_frame""".split()
)
_FIELDS = ("member_descriptor", "_tuplegetter")  # Of a class with slots, and of a named tuple.
_FOREIGN = object()  # Stands for something that is not listed.


def has_way_out(code: CodeType) -> bool:
    """Does it ask for an attribute that leads from any object to the rest of Python?"""
    return bool(_mentions(code)[2] & _WAYS_OUT)


def imports_of(code: CodeType) -> set[str]:
    """The packages that it imports."""
    return {name.partition(".")[0] for name in _mentions(code)[1]}


def is_listed(value: Any) -> bool:
    """Is this a module, function or class that only computes?

    >>> import math, os
    >>> [is_listed(value) for value in (math, math.gcd, sorted, os, os.remove, open)]
    [True, True, True, False, False, False]
    """
    if isinstance(value, ModuleType):
        return value.__name__ in MODULES or value is sys
    if type(value) is GenericAlias:  # Such as `list[int]`, which can be called.
        return is_listed(value.__origin__)
    if not isinstance(value, type | FunctionType | type(len)):
        return type(value).__module__ == "typing" or type(value) is UnionType
    if isinstance(value, FunctionType) and is_learners_code(value.__code__):
        return False
    home, name = value.__module__, value.__name__
    if home == "builtins":
        return name in BUILTINS
    if home == "sys":
        return name in SYS_NAMES
    if str(home).startswith("perfect_play."):
        return name in COURSE_NAMES or name in SYS_NAMES
    return home in _HOMES or str(home).startswith("sortedcontainers.")


def is_plain(value: Any) -> bool:
    """Is this data alone: numbers, text, and containers of them?

    >>> is_plain({"row": [1, (2, None)]}), is_plain([sys.stdout])
    (True, False)
    """
    return all(_contents(thing) is not None for thing in _reach(value, _contents))


def is_pure(*things: Any) -> bool:
    """Do these functions, classes or values reach only what computes?

    >>> is_pure(lambda row: max(row)), is_pure(lambda name: open(name))
    (True, False)
    """
    return functions_if_pure(things) is not None


def functions_if_pure(start: Any) -> list[FunctionType] | None:
    """The learner's functions that this reaches, or None if it reaches more than computes."""
    functions = []
    for thing in _reach(start, _uses):
        if thing is _FOREIGN:
            return None
        if isinstance(thing, FunctionType) and is_learners_code(thing.__code__):
            functions.append(thing)
    return functions


def _reach(start: Any, leads_to: Any) -> Iterator[Any]:
    seen, waiting = {id(start): start}, [start]
    while waiting:
        yield (thing := waiting.pop())
        for other in leads_to(thing) or ():
            if type(other) not in _ATOMS and id(other) not in seen:
                seen[id(other)] = other
                waiting.append(other)


def _contents(value: Any) -> Iterable[Any] | None:
    """What plain data holds; None for anything else."""
    kind = type(value)
    if kind in _ATOMS or (kind is type and value in (*_ATOMS, *_ROWS, dict)):
        return ()
    if kind in _ROWS:
        return chain(value)
    if kind in _MAPPINGS:
        return chain(value, value.values(), [getattr(value, "default_factory", None)])
    return vars(value).values() if kind is SimpleNamespace else None


def _uses(thing: Any) -> Iterable[Any]:
    if (contents := _contents(thing)) is not None:
        return contents
    if is_listed(thing):
        return ()
    if isinstance(thing, FunctionType):
        return _function_uses(thing)
    if isinstance(thing, MethodType):
        return thing.__func__, thing.__self__
    if isinstance(thing, staticmethod | classmethod):
        return [thing.__func__]
    if isinstance(thing, property):
        return thing.fget, thing.fset
    if isinstance(thing, partial):
        return thing.func, thing.args, thing.keywords
    if hasattr(type(thing), "cache_clear"):
        return [thing.__wrapped__]
    if isinstance(thing, type) and is_notebooks_class(thing):
        written = (v for k, v in vars(thing).items() if k[0] != "_" or _is_written(v))
        return [*thing.__bases__, *(v for v in written if type(v).__name__ not in _FIELDS)]
    if is_notebooks_class(type(thing)) or is_listed(type(thing)):
        items = tuple.__iter__(thing) if isinstance(thing, tuple) else ()
        return [type(thing), *items, *getattr(thing, "__dict__", {}).values()]
    return [_FOREIGN]


def _is_written(member: Any) -> bool:
    """Is this private member of a class the learner's, rather than one that Python adds?"""
    function = getattr(member, "__wrapped__", member)
    return isinstance(function, FunctionType) and is_learners_code(function.__code__)


def _function_uses(function: FunctionType) -> Iterator[Any]:
    code = function.__code__
    names, imports, attributes = _mentions(code)
    if not is_learners_code(code) or attributes & _WAYS_OUT:
        yield _FOREIGN
        return
    own = function.__globals__
    values = [own[name] for name in names if name in own]
    values += [vars(builtins).get(name) for name in names - own.keys() - BUILTINS]
    for cell in function.__closure__ or ():
        try:
            values.append(cell.cell_contents)
        except ValueError:  # The variable has no value yet.
            continue
    if "sys" in imports or any(value is sys for value in values):
        if (attributes & vars(sys).keys()) - SYS_NAMES:
            yield _FOREIGN
    if "perfect_play" in imports:
        if attributes.intersection(sys.modules["perfect_play"].__all__) - COURSE_NAMES:
            yield _FOREIGN
    if imports - MODULES - {"sys", "perfect_play"}:
        yield _FOREIGN
    yield from (*values, function.__defaults__, function.__kwdefaults__, vars(function))


@lru_cache(maxsize=256)
def _mentions(code: CodeType) -> tuple[set[str], set[str], set[str]]:
    """The global names, the modules and the attributes that some code asks for."""
    steps = [step for inner in nested(code) for step in dis.get_instructions(inner)]

    def named(*kinds: str) -> set[str]:
        return {step.argval for step in steps if step.opname in kinds}

    names = named("LOAD_GLOBAL", "LOAD_NAME") - {"__name__", "__ticks__", *HOOKS}
    return names, named("IMPORT_NAME"), named("LOAD_ATTR", "LOAD_METHOD", "IMPORT_FROM")
