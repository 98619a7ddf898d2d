"""The attempt as source that can be changed, and built again in an enclosure."""

import ast
import inspect
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from types import CodeType, FunctionType
from typing import Any

from perfect_play.runtime.purity import has_way_out, is_pure
from perfect_play.runtime.scripts import Script
from perfect_play.runtime.source import first_line, text_of, tree_of
from perfect_play.tutor.attempts import Attempt
from perfect_play.tutor.repair.enclosure import Enclosure, restrain
from perfect_play.tutor.repair.listing import Listing, Patch, patched

LAMBDA, SCRIPT = "_the_attempt", "<module>"


class Program:
    """The definitions that an attempt reaches, in each cell or file that holds one.

    Only those are run again: never the `check` below them, or anything else in their cells. An
    attempt that can do more than compute has no `entry`, and is not built at all.
    """

    def __init__(self, attempt: Attempt) -> None:
        self.listings: list[Listing] = []
        self.entry = ""  # The name that the attempt has once it is built.
        self._closed_over: dict[str, Any] = {}
        self._unchanged: dict[Listing, CodeType] = {}
        if isinstance(attempt.given, Script):
            self._read_script(attempt.given.__wrapped__.__code__)
            return
        functions = [f for f in attempt.memory.functions if tree_of(f.__code__)]
        if not functions or not is_pure(attempt.given):
            return
        namespace = functions[0].__globals__
        functions = [function for function in functions if function.__globals__ is namespace]
        given = attempt.given
        if attempt.method and not inspect.isclass(given):
            given = type(given)
        aliases = [name for name, value in namespace.items() if value is given]
        for filename in dict.fromkeys(f.__code__.co_filename for f in functions):
            listing = Listing(filename, text_of(filename))
            own = [f for f in functions if f.__code__.co_filename == filename]
            listing.units = list({self._unit(listing, f, bool(aliases)) for f in own})
            self.listings.append(listing)
        self._enclose(namespace | self._closed_over, aliases)
        self._masks = {listing: list(_mask(listing)) for listing in self.listings}
        self._lengths = {one: sum(len(one.of(u)) for u in one.units) for one in self.listings}
        wanted = [*aliases, getattr(given, "__name__", ""), attempt.method, LAMBDA]
        self.entry = next((name for name in wanted if name in self._defined()), "")

    def _read_script(self, code: CodeType) -> None:
        """All of a whole program is run again, but for the functions that it never mentions."""
        listing = Listing(code.co_filename, text_of(code.co_filename))
        listing.units = list(listing.tree.body)
        self.listings, self.enclosure = [listing], Enclosure({})
        listing.unused = set(_unused(listing))
        rows = map(listing.rows, listing.unused)
        self._masks = {listing: [(a, b, "\n" * listing.text.count("\n", a, b)) for a, b in rows]}
        self._lengths = {
            listing: len(re.sub(r"#.*|\s+", "", patched(listing.text, self._masks[listing])))
        }
        self.entry = "" if has_way_out(code) else SCRIPT

    def lines(self) -> int:
        """How many are built."""
        texts = (patched(one.text, self._masks[one]) for one in self.listings)
        return sum(len(re.findall(r"(?m)^\s*[^\s#]", text)) for text in texts)

    def _defined(self) -> set[str]:
        return {name for one in self.listings for unit in one.units for name in _defines(unit)}

    def _enclose(self, names: dict[str, Any], aliases: list[str]) -> None:
        """Add the assignments that the definitions read, if all that those read is enclosed."""
        used = {name for one in self.listings for unit in one.units for name in _reads(unit)}
        assignments = [
            (listing, node)
            for listing in self.listings
            for node in listing.tree.body
            if _sets(node) & {*used, *aliases}
        ]
        used.update(*(_reads(node) for _, node in assignments))
        self.enclosure = Enclosure({name: names[name] for name in used & names.keys()})
        for listing, node in assignments:
            if _reads(node) <= self.enclosure.names | self._defined():
                listing.units.append(node)
        for listing in self.listings:
            units = set(listing.units)
            outermost = (unit for unit in units if units.isdisjoint(listing.above(unit)))
            listing.units = sorted(outermost, key=listing.span)

    def _unit(self, listing: Listing, function: FunctionType, is_global: bool) -> Any:
        """The statement that defines a function: the function itself, or its class."""
        code = function.__code__
        node = next(
            node
            for node in ast.walk(listing.tree)
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
            and first_line(node) == code.co_firstlineno
            and getattr(node, "name", "<lambda>") == code.co_name
        )
        outermost = [node, *listing.above(node)][-2]
        if is_global and _defines(outermost):
            return outermost
        # Defined inside another function, or written into the call of `check` itself.
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            with suppress(ValueError):
                self._closed_over[name] = cell.cell_contents
        parent = listing.parents[node]
        return parent if isinstance(parent, ast.ClassDef) or _sets(parent) else node

    def length(self, listing: Listing | None) -> int:
        """The characters that are compiled for a change to this listing."""
        return self._lengths.get(listing, 0) if listing else 0

    def builder(self, changed: Listing | None, patches: Iterable[Patch]) -> Callable[[], Any]:
        """A function that defines everything afresh, with these changes, and gives the attempt.

        It runs the learner's code, so it belongs under the runner. This raises SyntaxError.
        """
        codes = []
        for listing in self.listings[::-1]:  # Helpers come before what uses them.
            if listing is changed:
                codes.append(self._compile(listing, patches))
                continue
            if listing not in self._unchanged:
                self._unchanged[listing] = self._compile(listing, ())
            codes.append(self._unchanged[listing])

        def build() -> Any:
            if self.entry == SCRIPT:
                return self.enclosure.script(codes[0])
            names = self.enclosure.namespace()
            for code in codes:
                exec(code, names)
            return names[self.entry]

        return build

    def _compile(self, listing: Listing, patches: Iterable[Patch]) -> CodeType:
        tree = restrain(ast.parse(patched(listing.text, [*patches, *self._masks[listing]])))
        return compile(tree, listing.filename, "exec", dont_inherit=True)


def _reads(node: ast.AST) -> set[str]:
    """The names that a statement uses without setting them."""
    names = [part for part in ast.walk(node) if isinstance(part, ast.Name)]
    loaded = {name.id for name in names if isinstance(name.ctx, ast.Load)}
    if not _sets(node):  # In a function, a name that is set may still be a global.
        return {name.id for name in names}
    own = {name.id for name in names if isinstance(name.ctx, ast.Store)} - _sets(node)
    return loaded - own - {part.arg for part in ast.walk(node) if isinstance(part, ast.arg)}


def _sets(node: ast.AST) -> set[str]:
    """The names that an assignment sets."""
    if isinstance(node, ast.Assign | ast.AnnAssign):
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        parts = (part for target in targets for part in getattr(target, "elts", [target]))
        return {part.id for part in parts if isinstance(part, ast.Name)}
    return set()


def _defines(node: ast.AST) -> set[str]:
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return {node.name}
    return {LAMBDA} if isinstance(node, ast.Lambda) else _sets(node)


def _mask(listing: Listing) -> Iterable[Patch]:
    """Patches that blank out all but the units, and leave each of them on its own lines."""
    done, closing, indent = 0, "", ""
    for unit in listing.units:
        is_lambda = isinstance(unit, ast.Lambda)
        start, end = listing.span(unit) if is_lambda else listing.rows(unit)
        gap = "\n" * listing.text.count("\n", done, start)
        before, indent = indent, "" if is_lambda else listing.indent(unit) or ""
        if indent and indent != before:  # Something has to open the block that it is in.
            gap = gap[:-1] + "if 1:\n"
        yield done, start, closing + gap + (f"{LAMBDA} = (" if is_lambda else "")
        done, closing = end, ")" if is_lambda else ""
    yield done, len(listing.text), closing


def _unused(listing: Listing) -> list[Any]:
    """The functions and classes of a program's template that nothing else mentions."""
    body = [statement for unit in listing.units for statement in unit.body]
    unused = [
        n for n in body if isinstance(n, ast.FunctionDef | ast.ClassDef) and not n.decorator_list
    ]
    waiting = [node for node in body if node not in unused]
    for node in waiting:
        names = _reads(node)
        waiting += [other for other in unused if other.name in names]
        unused = [other for other in unused if other.name not in names]
    return unused
