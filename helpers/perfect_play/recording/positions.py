"""The position that a call stands for: keeping it, comparing it, and putting it in few words."""

import ast
import dis
import reprlib
from collections import deque
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from types import CodeType
from typing import Any

from perfect_play.engine.masks import set_text
from perfect_play.engine.words import signed
from perfect_play.runtime.source import nested, tree_of
from perfect_play.runtime.values import plain

State = dict[str, Any]
Step = tuple[State, State, dict[str, int]]  # a caller, its callee, and the caller's own numbers

_MASK_NAMES = ("mask", "used", "bits", "taken", "chosen", "picked", "seen", "visited", "state")
_BIT_OPERATORS = ast.BitOr | ast.BitAnd | ast.BitXor | ast.LShift | ast.RShift
_SIMPLE = (int, bool, float, str, type(None), frozenset)
_BY_ID: Any = (None, object.__hash__)  # Such an object may change, and still be the same object.


@dataclass(eq=False)
class Fields:
    """An object, with what its attributes were at one time."""

    thing: Any
    values: dict[str, Any]


def copied(value: Any, depth: int = 4) -> Any:
    """A value as it is now. This runs none of the learner's code."""
    if type(value) in _SIMPLE or not depth:
        return value
    value = plain(value)
    if isinstance(value, list | tuple | deque | set | dict | bytearray) and len(value) > 200:
        return value if isinstance(value, tuple | dict) or len(value) > 5000 else value.copy()
    if type(value) in (list, tuple, deque):
        return type(value)(copied(item, depth - 1) for item in value)
    if isinstance(value, dict):
        return {key: copied(item, depth - 1) for key, item in dict.items(value)}
    if isinstance(value, set | bytearray):
        return value.copy()
    if getattr(value, "__dict__", None) and not callable(value) and type(value).__hash__ in _BY_ID:
        return Fields(value, copied(vars(value), depth - 1))
    return value


def original(value: Any, depth: int = 4) -> Any:
    """A copied value as the learner would know it."""
    if isinstance(value, Fields):
        return value.thing
    if depth and type(value) in (list, tuple):
        return type(value)(original(item, depth - 1) for item in value)
    if depth and type(value) is dict:
        return {key: original(item, depth - 1) for key, item in value.items()}
    return value


def frozen(value: Any, depth: int = 6) -> Any:
    """Something that is equal for equal values."""
    if type(value) in _SIMPLE:
        return value
    if isinstance(value, Fields):
        return type(value.thing), frozen(value.values, depth)
    if depth and isinstance(value, list | tuple | deque | bytearray):
        return tuple(frozen(item, depth - 1) for item in value)
    if depth and isinstance(value, dict):
        return frozenset((key, frozen(item, depth - 1)) for key, item in value.items())
    if isinstance(value, set):
        return frozenset(value)
    return value if isinstance(value, Hashable) else id(value)


def alike(a: Any, b: Any) -> bool:
    """Equal, and not merely as 0 is to False."""
    return type(a) is type(b) and frozen(a) == frozen(b)


def as_set(value: Any) -> set[int] | None:
    """The numbers in a set, or the places in a list of flags that are True."""
    if isinstance(value, set | frozenset) and all(type(item) is int for item in value):
        return set(value)
    if isinstance(value, list | tuple) and value and all(type(flag) is bool for flag in value):
        return {index for index, flag in enumerate(value) if flag}
    return None


def value_text(value: Any, depth: int = 3) -> str:
    """A value in few characters.

    >>> value_text([{2, 1}, (3, -4), [False, True]])
    '[{1,2},(3,-4),{1}]'
    """
    if (numbers := as_set(value)) is not None:
        return set_text(numbers)
    if isinstance(value, Fields):
        return ",".join(value_text(field, depth) for field in value.values.values())
    if isinstance(value, list | tuple | deque | bytearray):
        items = [value_text(item, depth - 1) for item in list(value)[: 12 * bool(depth)]]
        inside = ",".join(items + ["…"] * (len(value) > len(items)))
        return f"({inside})" if isinstance(value, tuple) else f"[{inside}]"
    kind: Any = type(value)
    if kind.__repr__ is object.__repr__ or callable(value):  # An address would vary.
        return str(getattr(value, "__name__", kind.__name__))
    return reprlib.repr(original(value))


def _bits(mask: int) -> set[int]:
    return {k for k in range(mask.bit_length()) if mask >> k & 1}


def _names(*nodes: ast.AST) -> set[str]:
    parts = (part for node in nodes for part in ast.walk(node))
    return {ast.unparse(part) for part in parts if isinstance(part, ast.Name | ast.Attribute)}


class Notation:
    """How to write the positions and moves of one run, as far as the run itself shows."""

    def __init__(self, states: list[State], steps: list[Step], codes: Iterable[CodeType]) -> None:
        self._steps = steps
        self.masks: dict[str, int | None] = {}  # For each mask, the number that bit 0 stands for.
        operands, self._shifted, uses_bits = self._read(codes)
        for name in dict.fromkeys(name for state in states for name in state):
            values = [state[name] for state in states if name in state]
            if not uses_bits or any(type(value) is not int or value < 0 for value in values):
                continue
            pairs = [(a[name], b[name]) for a, b, _ in steps if name in a and name in b]
            grows, shrinks = (all(pair[0] | pair[1] == pair[k] for pair in pairs) for k in (1, 0))
            hinted = any(word in name.lower().replace("unused", "") for word in _MASK_NAMES)
            if (grows or shrinks) and (hinted or name in operands):
                self.masks[name] = self._first_number(name)
        self._pick = self._int_that_follows()

    @staticmethod
    def _read(codes: Iterable[CodeType]) -> tuple[set[str], set[str], bool]:
        """The variables that are worked on as bits, those that name a bit, and: are there any?"""
        operands: set[str] = set()
        shifted: set[str] = set()
        signs = set()
        for code in codes:
            signs |= {i.argrepr for inner in nested(code) for i in dis.get_instructions(inner)}
            for node in ast.walk(tree_of(code) or ast.Pass()):
                if isinstance(node, ast.BinOp) and isinstance(node.op, _BIT_OPERATORS):
                    shift = isinstance(node.op, ast.LShift | ast.RShift)
                    halves = isinstance(node.right, ast.Constant)
                    sides = [] if halves else [node.left] if shift else [node.left, node.right]
                    operands |= set(map(ast.unparse, sides))
                    shifted |= _names(*(s for s in sides if isinstance(s, ast.Call)))
                    shifted |= _names(node.right) if shift else set()
        return operands, shifted, bool(signs & {"|", "&", "^", "<<", ">>", "|=", "&=", "^="})

    def _first_number(self, mask: str) -> int | None:
        """If bit k changes just when some number is k, or k + 1, then it stands for that number."""
        steps = (step for step in self._steps if mask in step[0] and mask in step[1])
        moved = [(a, b, own, _bits(a[mask] ^ b[mask])) for a, b, own in steps]
        clues: list[set[tuple[int, str, int]]] = []
        for a, b, own, changed in moved:
            if len(changed) == 1:
                ints = [n for n in a if n != mask and type(a[n]) is type(b.get(n)) is int]
                numbers = [(0, name, abs(b[name] - a[name])) for name in ints]
                numbers += [(1, name, own[name]) for name in self._shifted & own.keys()]
                numbers += [(2, name, b[name]) for name in ints]
                clues.append({(rank, name, n - min(changed)) for rank, name, n in numbers})
        held = [clue for clue in set.intersection(*clues or [set()]) if clue[2] in (0, 1)]
        # Where one bit alone ever changes, a counter that goes up by 1 fits by chance.
        varied = len({min(changed) for *_, changed in moved if changed}) > 1
        sure = [clue for clue in held if varied or clue[0] == 1] or held
        firsts = {first for rank, _, first in sure if rank == min(sure)[0]}
        return firsts.pop() if len(firsts) == 1 else None

    def _members(self, name: str, value: Any) -> set[int] | None:
        if name in self.masks:
            return {k + (self.masks[name] or 0) for k in _bits(value)}
        return as_set(value)

    def _changed(self, before: State, after: State) -> tuple[str, set[int]]:
        """The first set or mask that differs, and by which members."""
        for name in (name for name in after if name in before):
            old, new = self._members(name, before[name]), self._members(name, after[name])
            if old is not None and new is not None and old != new:
                return name, old ^ new
        return "", set()

    def _int_that_follows(self) -> str:
        """The number that moves by the pick whenever a set gains or loses one."""
        picks = [(a, b, changed) for a, b, _ in self._steps if (changed := self._changed(a, b)[1])]
        for name in picks[0][0] if picks else ():
            whole = (type(a.get(name)) is type(b.get(name)) is int for a, b, _ in picks)
            follows = ({abs(a[name] - b[name])} == changed for a, b, changed in picks)
            if name not in self.masks and all(whole) and all(follows):
                return name
        return ""

    def text(self, name: str, value: Any) -> str:
        """One argument."""
        if name not in self.masks:
            return value_text(value)
        unknown = self.masks[name] is None and value
        return f"{value:#b}" if unknown else set_text(self._members(name, value) or ())

    def move(self, before: State, after: State) -> str:
        """What changed from caller to callee: the number picked, or else the first int's step."""
        name, changed = self._changed(before, after)
        if changed:
            return "bit " * (self.masks.get(name, 0) is None) + ",".join(map(str, sorted(changed)))
        pairs = [(name, before[name], value) for name, value in after.items() if name in before]
        for name, old, new in pairs:
            if name == self._pick and old != new:
                return str(abs(new - old))
            if isinstance(old, list | tuple) and isinstance(new, list | tuple):
                longer, shorter = sorted((old, new), key=len, reverse=True)
                if len(longer) == len(shorter) + 1:
                    gone = (a for a, b in zip(longer, shorter, strict=False) if a != b)
                    return value_text(next(gone, longer[-1]))
        for name, old, new in pairs:
            if type(old) is int and type(new) is int and old != new:
                return (name if len(name) <= 2 else "") + signed(new - old)
        return ""
