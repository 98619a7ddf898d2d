"""What the calls of a run show, for mistakes that the answers cannot tell apart."""

import ast
import linecache
from collections import Counter
from collections.abc import Hashable
from types import CodeType

from perfect_play.recording.copies import Fields, frozen
from perfect_play.recording.sites import Site
from perfect_play.recording.trace import Call, Cell
from perfect_play.runtime.source import Place, tree_of
from perfect_play.runtime.values import clip, show

LONGEST_POSITION = 32  # A longer list is a memo that is passed along, and so is any dict.


def position(call: Call) -> Hashable:
    """The arguments, less any memo among them."""
    return tuple(
        frozen(value)
        for value in call.arguments.values()
        if not isinstance(value, dict | Fields)
        and not (isinstance(value, list | set | bytearray) and len(value) > LONGEST_POSITION)
    )


def callers(call: Call) -> list[Call]:
    """The calls of the same function that were waiting for this one, the nearest first."""
    found, above = [], call.parent
    while above:
        if above.code is call.code:
            found.append(above)
        above = above.parent
    return found


def search_of(calls: list[Call]) -> dict[Call, int]:
    """The finished calls of the function that recursed most, each with how often it did so."""
    children = Counter(above for call in calls for above in callers(call)[:1])
    busy = Counter(call.code for call in children if call.finished).most_common(1)
    return {c: children[c] for c in calls if busy and c.code is busy[0][0] and c.finished}


def gave_nothing(call: Call) -> bool:
    """Did it give None because it ended anywhere but at a `return` of some expression?"""
    tree = tree_of(call.code)
    if not call.finished or call.result is not None or not isinstance(tree, ast.FunctionDef):
        return False
    return not call.code.co_name.startswith(("__", "<")) and not any(
        node.value and node.lineno <= call.last_line <= (node.end_lineno or 0)
        for node in ast.walk(tree)
        if isinstance(node, ast.Return) and ast.unparse(node) != "return None"
    )


def place_of(code: CodeType, line: int) -> Place:
    """A line of a function."""
    source = linecache.getline(code.co_filename, line).strip()
    return Place(code.co_filename, line, code.co_name, source, {})


def line_words(place: Place) -> str:
    """line 4, `return best`"""
    return f"{place.name}, `{clip(place.source, 80)}`"


def place_at(site: Site) -> Place:
    """The first line of a statement."""
    line = site.statement.lineno
    return Place(site.filename, line, "", site.text[line - 1].strip(), {})


def cell_words(table: str, cell: Cell, keyed: bool = False) -> str:
    """margin[0][2]"""
    return f"{table}[{(', ' if keyed else '][').join(map(show, cell))}]"
