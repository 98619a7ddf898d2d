"""Mistakes in Can I Win and its relatives.

Most are recognized by a model: a solution that makes the mistake on purpose, in each of the
usual ways of writing it. An attempt must give the very same answers as one of them.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import partial
from itertools import count, product
from operator import add, or_, xor
from types import FrameType
from typing import Any

from perfect_play.problems.can_i_win.inputs import games_up_to, reachable
from perfect_play.problems.can_i_win.rules import pool_total
from perfect_play.problems.can_i_win.solver import can_i_win
from perfect_play.runtime.runner import Observer
from perfect_play.runtime.values import same
from perfect_play.tutor.inputs import Args
from perfect_play.tutor.mistake import Mistake
from perfect_play.tutor.pages import Block, Section, Table, Words
from perfect_play.tutor.probing import Behaviour, Model
from perfect_play.tutor.result import Finding
from perfect_play.tutor.watching import position, search_of

Bits = tuple[int, int]

# A missing guard should not hide another mistake, so models are compared clear of both edges.
INSIDE = [game for game in games_up_to(7) if reachable(*game)]
SMALL = [(n, total) for n, total in INSIDE if n <= 6]
# Nor should a shortcut for the games that the first pick wins.
LONG = [(n, total) for n, total in SMALL if total > n]


def _never_changes_sides(cases: list[Args], deep: Args, behaviour: Behaviour, args: Args) -> bool:
    """Without `not`, the verdict at the end of a game is handed up unchanged, in every game."""
    for verdict in (True, False):
        if all(behaviour.says(case, verdict) for case in cases):
            search = search_of(behaviour.watch(deep))
            # It takes True for good news and stops there, and False for bad news and looks on.
            misreads = verdict == all(children <= 1 for children in search.values())
            unchanged = all(same(call.result, verdict) for call in search)
            return len(search) >= 3 and misreads and unchanged
    return False


NO_NEGATION = Mistake(
    "no-negation",
    "After your move it is the opponent's turn, so the recursive call says whether the opponent "
    "wins. Your code takes that for your own result. A move is good when the answer is False: "
    "put `not` in front of the call.",
    Section("02_naive_recursion", "The sentence becomes code"),
    partial(_never_changes_sides, LONG, (5, 15)),
    reachable,
)
NO_NEGATION_IN_NIM = replace(
    NO_NEGATION,
    matches=partial(_never_changes_sides, [(stones,) for stones in range(4, 13)], (12,)),
    shows_on=lambda stones: True,
)


def _must_pass(n: int, total: int, last_mover_wins: bool) -> bool:
    if total == pool_total(n):  # Nobody can pass it, and whoever has no move is taken to lose.
        return last_mover_wins and n % 2 == 1
    return can_i_win(n, total + 1)


def _plays_on_at_zero(behaviour: Behaviour, args: Args) -> bool:
    models = [partial(_must_pass, last_mover_wins=wins) for wins in (True, False)]
    return behaviour.acts_like(models, SMALL) or behaviour.acts_like(models, LONG)


STRICT_REACH = Mistake(
    "strict-reach",
    "In your code a player has to pass the total, but reaching it exactly wins too. Look at the "
    "comparison that ends the game: it needs `pick >= remaining`, or `remaining <= 0`.",
    Section("02_naive_recursion", "The sentence becomes code"),
    _plays_on_at_zero,
    reachable,
)


STRICT_REACH_IN_PICKS = replace(
    STRICT_REACH,
    matches=lambda behaviour, args: behaviour.acts_like(
        [lambda n, total: behaviour.expected((n, total + 1))],
        [(n, total) for n, total in SMALL if reachable(n, total + 1)],
    ),
)


def _keyed_on_remaining(found: Finding) -> bool:
    """The two positions that share a key agree in an argument that began as the total."""
    return found.name == "key-collision" and found.failure.args[1] in found.facts.get("began", ())


REMAINING_KEY = Mistake(
    "remaining-key",
    "",
    Section("03_memoization", "What belongs in the key"),
    renames=_keyed_on_remaining,
)


def _with_mixed_bits(
    n: int, total: int, bits: Bits, descending: bool, mark: Callable[[int, int], int], key: str
) -> bool:
    """`bits` are what it tests and what it marks for the number 1; other numbers shift them."""
    tested, marked = bits
    known: dict[Hashable, bool] = {}
    picks = sorted(range(1, n + 1), reverse=descending)

    def wins(mask: int, remaining: int) -> bool:
        position = (mask, remaining) if key == "both" else mask
        if key == "mask, looked up first" and position in known:
            return known[position]
        if remaining <= 0:
            return False
        if position not in known:
            known[position] = any(
                (pick >= remaining and key != "mask, looked up first")
                or not wins(mark(mask, marked << (pick - 1)), remaining - pick)
                for pick in picks
                if not mask & tested << (pick - 1)
            )
        return known[position]

    return wins(0, total)


def _bit_models(*pairs: Bits) -> Iterator[Model]:
    keys = ("mask", "both", "mask, looked up first")
    for bits, descending, mark, key in product(pairs, (False, True), (or_, xor, add), keys):
        yield partial(_with_mixed_bits, bits=bits, descending=descending, mark=mark, key=key)


def _mixes_bits(behaviour: Behaviour, args: Args) -> bool:
    mixed = _bit_models((0b01, 0b10), (0b10, 0b01))
    # Never testing a bit, or never setting one, can give the same answers, and is not this.
    forgetful = _bit_models((0, 0b01), (0b01, 0))
    return behaviour.acts_like(mixed, SMALL) and not behaviour.acts_like(forgetful, SMALL)


MIXED_BITS = Mistake(
    "mixed-bits",
    "Your code tests one bit to see whether a number is free, and sets another when it is "
    "picked. So a pick uses up its neighbour, and can itself be picked again. Work out "
    "`bit = 1 << (pick - 1)` once, and use it for both.",
    Section("04_bitmasks", "Three operations"),
    _mixes_bits,
    reachable,
)


def bit_slip(model: Model, cases: list[Args]) -> Mistake:
    """The same confusion where there is only one operation: number p is taken for bit p."""
    return replace(
        MIXED_BITS,
        explanation="Your code puts number p at bit p, but the masks of this course keep it at "
        "bit p - 1, so that bit 0 is not wasted. Use `1 << (number - 1)`.",
        matches=lambda behaviour, args: behaviour.acts_like([model], cases),
        shows_on=lambda *args: True,
    )


def values_of(frame: FrameType) -> list[Any]:
    """What a function's variables hold, and for a method its object's too."""
    variables = dict(frame.f_locals)
    return [*variables.values(), *getattr(variables.get("self"), "__dict__", {}).values()]


def _fill_with_wins(size: int) -> Observer:
    """Fills a blank table with wins, as the first helper is about to use it.

    If that changes the answer, then the answer was read from a cell that nobody had filled.
    """
    calls = count(1)

    def meddle(frame: FrameType, event: str, arg: Any) -> None:
        if event == "call" and not frame.f_code.co_name.startswith("<") and next(calls) == 2:
            for table in values_of(frame):
                if isinstance(table, list | bytearray) and table.count(0) == len(table) >= size:
                    table[:] = [True] * len(table)
                elif isinstance(table, defaultdict) and table.default_factory in (bool, int):
                    table.default_factory = True.__bool__

    return meddle


def _trusts_blank_cells(behaviour: Behaviour, args: Args) -> bool:
    game = (6, 16)
    for verdict in (False, True):
        if all(behaviour.says(case, verdict) for case in LONG):
            meddled = behaviour.observed(game, _fill_with_wins(1 << 6))
            flipped = meddled.returned and same(meddled.value, not verdict)
            # A table with three states also answers at once when filled, but by a shorter path.
            same_path = verdict or meddled.steps == behaviour.observed(game, lambda *_: None).steps
            return flipped and same_path and not search_of(behaviour.watch(game))
    return False


UNKNOWN_AS_LOSS = Mistake(
    "unknown-as-loss",
    "Your table starts out full of False, and your code believes it: a position that has not "
    "been worked out looks exactly like one that is lost, so the search never happens. A memo "
    "needs three states. Start with `None` for unknown, or use a dict and ask `key in known`.",
    Section("03_memoization", "Unknown is not lost"),
    _trusts_blank_cells,
    reachable,
)


def _searches(behaviour: Behaviour, args: Args) -> dict[Any, Counter[Hashable]]:
    """For each verdict, how often each position with that verdict was searched."""
    searches: dict[Any, Counter[Hashable]] = {True: Counter(), False: Counter()}
    for call, children in search_of(behaviour.watch(args)).items():
        if children and isinstance(call.result, int) and call.result in searches:
            searches[call.result][position(call)] += 1
    return searches


def _reuses_one_verdict(behaviour: Behaviour, args: Args) -> bool:
    searches = _searches(behaviour, args).values()
    fewer, more = sorted(counts.total() - len(counts) for counts in searches)
    return fewer == 0 and more >= 10 and all(len(counts) >= 10 for counts in searches)


def _repeated_work(behaviour: Behaviour, args: Args) -> list[Block]:
    rows = tuple(
        (str(verdict), str(len(counts)), str(counts.total()))
        for verdict, counts in _searches(behaviour, args).items()
    )
    table = Table(("Answer", "Positions", "Times searched"), rows)
    kinds: set[type] = set()  # Of the containers that the search itself can see.

    def look(frame: FrameType, event: str, arg: Any) -> None:
        if event == "call":
            kinds.update(type(held) for held in values_of(frame) if _could_be_a_memo(held, args[0]))

    behaviour.observed(args, look, 2_000)
    cure = CURES.get(kinds.pop()) if len(kinds) == 1 else None
    return [table, Words(cure)] if cure else [table]


def _could_be_a_memo(held: object, n: int) -> bool:
    return isinstance(held, dict) or (isinstance(held, list | bytearray) and len(held) >= 1 << n)


CURES: dict[type, str] = {
    dict: "Ask a dict `if key in memo`: its `get` gives None, which counts as false, like False.",
    list: "Start a list full of None, and ask `if memo[mask] is None`.",
    bytearray: "In a bytearray, keep 0 for unknown, and give a win and a loss a number each.",
}


HALF_A_CACHE = Mistake(
    "unknown-as-loss",
    "Your cache gives back only one of the two verdicts. A position with the other looks as if "
    "it had never been worked out, and is searched again each time it comes up. Store both, and "
    "make the test for “not worked out yet” true of neither.",
    UNKNOWN_AS_LOSS.section,
    _reuses_one_verdict,
    evidence=_repeated_work,
    wastes_on=(9, 38),
)


def guards(copies: int = 1) -> tuple[Mistake, Mistake]:
    """The two missing guards, for a pool that holds each number `copies` times."""

    def most(n: int) -> int:
        return copies * pool_total(n)

    games = games_up_to(6 // copies, copies)
    inside = [(n, total) for n, total in games if 1 <= total <= most(n)]

    def pool_misjudged(behaviour: Behaviour, args: Args) -> bool:
        if behaviour.right_on(inside):
            return bool(args[1] > most(args[0]))
        # A guard that is too eager answers False wherever the total is above its own limit.
        limits = (lambda n: most(n) - 1, lambda n: most(n - 1), lambda n: most(n - 1) - 1)
        models = [partial(given_up, behaviour, limit) for limit in (*limits, pool_total)]
        return behaviour.acts_like(models, inside)

    def given_up(behaviour: Behaviour, limit: Callable[[int], int], n: int, total: int) -> Any:
        expected = behaviour.expected((n, total))
        return expected if total <= limit(n) else type(expected)()

    zero = Mistake(
        "no-zero-guard",
        "A total of 0 is reached before anyone moves, and that counts as a win for the first "
        "player. Inside the search, nothing remaining means that the mover has lost, so this one "
        "case needs a guard of its own, before the search begins.",
        Section("02_naive_recursion", "Two special cases"),
        lambda behaviour, args: behaviour.right_on(inside),
        lambda n, total: total == 0,
    )
    pool = Mistake(
        "no-pool-guard",
        "When the whole pool adds up to less than the total, nobody can win; when it adds up to "
        "the total exactly, the last pick does. Your test for this is missing or miscalculated. "
        "A search cannot make it for you, since it takes running out of numbers for a loss. "
        "Compare first: 1 + ... + n is `n * (n + 1) // 2`"
        + ("." if copies == 1 else ", and here every number counts twice."),
        zero.section,
        pool_misjudged,
        lambda n, total: total > 0,
    )
    return zero, pool


CAN_I_WIN = (
    NO_NEGATION,
    STRICT_REACH,
    REMAINING_KEY,
    MIXED_BITS,
    UNKNOWN_AS_LOSS,
    *guards(),
    HALF_A_CACHE,
)
