"""The position that a call stands for, and the move that led to it, in few characters."""

import ast
import dis
from collections import deque
from collections.abc import Iterable
from itertools import islice
from types import CodeType
from typing import Any

from perfect_play.engine.masks import set_text
from perfect_play.engine.words import signed
from perfect_play.recording.copies import Fields, alike, is_readable
from perfect_play.runtime.runner import run
from perfect_play.runtime.source import nested, tree_of
from perfect_play.runtime.values import clip, show

State = dict[str, Any]
Move = tuple[State, State, dict[str, int]]  # a caller, its callee, and the caller's own numbers

_MASK_NAMES = ("mask", "used", "bits", "taken", "chosen", "picked", "seen", "visited", "state")
_SHIFTS = ast.LShift | ast.RShift
_BIT_OPERATORS = ast.BitOr | ast.BitAnd | ast.BitXor | _SHIFTS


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
        items = [value_text(item, depth - 1) for item in islice(value, 12 if depth else 0)]
        inside = ",".join([*items, "…"] if len(value) > len(items) else items)
        if isinstance(value, tuple):
            return f"({inside},)" if len(items) == len(value) == 1 else f"({inside})"
        return f"[{inside}]"
    if is_readable(value):
        return clip(show(value), 40)
    kind: Any = type(value)
    if kind.__repr__ is object.__repr__ or callable(value):  # An address would vary.
        return str(getattr(value, "__name__", kind.__name__))
    return clip(run(repr, (value,), steps=1_000).value or kind.__name__, 30)


def _bits(mask: int) -> set[int]:
    return {k for k in range(mask.bit_length()) if mask >> k & 1}


def _names(*nodes: ast.AST) -> set[str]:
    parts = (part for node in nodes for part in ast.walk(node))
    return {ast.unparse(part) for part in parts if isinstance(part, ast.Name | ast.Attribute)}


def _numbers_bits_two_ways(code: CodeType) -> bool:
    """Does it shift by a loop's `pick` in one place, and by `pick - 1` in another?"""
    nodes = list(ast.walk(tree_of(code) or ast.Pass()))
    picks = _names(*(n.target for n in nodes if isinstance(n, ast.For | ast.comprehension)))
    shifts = (n for n in nodes if isinstance(n, ast.BinOp) and isinstance(n.op, _SHIFTS))
    amounts = {ast.unparse(shift.right) for shift in shifts}
    return any({pick, f"{pick} - 1"} <= amounts for pick in picks)


class Notation:
    """How to write the positions and moves of one run, as far as the run itself shows."""

    def __init__(self, states: list[State], steps: list[Move], codes: set[CodeType]) -> None:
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
        self._two_ways = any(map(_numbers_bits_two_ways, codes))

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
                    shift = isinstance(node.op, _SHIFTS)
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
        unknown = (self.masks[name] is None and value) or self._two_ways
        return f"{value:#b}" if unknown else set_text(self._members(name, value) or ())

    def move(self, before: State, after: State) -> str:
        """What changed from caller to callee: the number picked, or else the first int's step."""
        name, changed = self._changed(before, after)
        if changed:
            numbers = ",".join(map(str, sorted(changed)))
            return f"bit {numbers}" if self.masks.get(name, 0) is None else numbers
        pairs = [(name, before[name], value) for name, value in after.items() if name in before]
        for name, old, new in pairs:
            if name == self._pick and old != new:
                return str(abs(new - old))
            if isinstance(old, list | tuple) and isinstance(new, list | tuple):
                longer, shorter = sorted((old, new), key=len, reverse=True)
                if len(longer) == len(shorter) + 1:
                    gone = (a for a, b in zip(longer, shorter, strict=False) if not alike(a, b))
                    return value_text(next(gone, longer[-1]))
        for name, old, new in pairs:
            if type(old) is int and type(new) is int and old != new:
                return (name if len(name) <= 2 else "") + signed(new - old)
        return ""
