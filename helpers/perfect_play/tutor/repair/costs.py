"""The kinds of slip that the search tries to undo, and every number that orders the search.

The lower a kind's cost, the more often people make that slip, and the sooner its edits are tried.
The costs were set on `benchmarks/attempts_tuned.json`, and on ConDefects' odd-numbered contests.
"""

from enum import Enum
from math import log


class Slip(Enum):
    """A cost, and an example: what was written, and what was meant."""

    # Mistyped.
    OPERATOR = 1.1, "`<` for `<=`; each further guess costs NEXT_GUESS more"
    TWIN = 1.1, "`min` for `max`"
    RELATIVE = 2.0, "`set` for `tuple`"
    SPELLING = 1.5, "`remainig` for `remaining`"
    VARIABLE = 2.0, "`i` for `j`, or one function for another"
    OPPOSITE = 1.4, "`True` for `False`, or infinity for minus infinity"
    NEXT_NUMBER = 1.5, "`3` for `4`"
    SMALL_BOUND = 2.1, "`100` for `200`; `10**9` for `10**18`"
    MODULUS = 1.2, "`988244353` for `998244353`"
    WORD = 1.6, "`'YES'` for `'Yes'`, or for a word that stands elsewhere"
    START = 2.0, "`0` for `-1`, `None` or infinity; `[]` for `{}`"
    RARE_START = 2.4, "`0` for `n`; `[]` for `[0]`"
    COMPUTED_START = 3.1, "`0` for `row[0]`, `n - 1` or `1 << n`"
    ORDER = 1.7, "`f(j, i)` for `f(i, j)`"
    BRACKETS = 1.4, "`a % b + 1` for `a % (b + 1)`, or the reverse"
    BRACKET_PLACE = 2.0, "`range(n) + 1` for `range(n + 1)`; `row(i)` for `row[i]`"
    # Left out of an expression, or put in.
    NEGATION = 1.35, "a `not` too many or too few"
    OFF_BY_ONE = 1.4, "`range(n)` for `range(n + 1)`"
    ONE_MORE = 2.1, "`x` for `x + 1`, where it is no bound"
    SHIFTED_USE = 2.7, "`i == j` for `i + 1 == j`; `x` for `x + 1`, where `x` has no other use"
    SIGN = 2.0, "`x` for `-x` or `abs(x)`"
    PRINTING = 1.2, "`print(row)` for `print(*row)`; a `print` left over from debugging"
    SURPLUS = 2.35, "`a + b` for `a`; `f(x)` for `x`"
    COMPARISON = 2.2, "`margin` for `margin >= 0`; `memo.get(key)` for `key in memo`"
    BIT = 2.4, "`k` for `1 << k`"
    INDEX = 2.4, "`i` for `row[i]`"
    REMAINDER = 1.5, "`a` for `a % modulus`, where it is printed, returned or stored"
    TERM = 2.8, "`a` for `a - b`"
    RARE_TERM = 3.2, "`a` for `a * b`, `b - a` or `a | 1 << b`"
    NO_ANSWER = 3.0, "infinity returned, for -1"
    SHARED_ROWS = 1.0, "`[[0] * n] * n`"
    CONVERSION = 2.2, "`row` for `sorted(row)`, `len(row)` or `row[1:]`"
    ONE_CELL = 2.2, "`table[n][0]` for `min(table[n])`, or the reverse"
    CLAMP = 2.9, "`a - b` for `max(0, a - b)`"
    RESHAPING = 2.7, "`x` for `{x}`; `pool` for `pool - {x}`; `row` for `[0] + row`"
    LOOP = 1.9, "a `range` that runs the wrong way"
    LOOP_OVER = 2.3, "`for i in row` for `for i in range(len(row))`"
    PASTED = 2.5, "`f(i + 1, j)` for the `f(i, j - 1)` that stands elsewhere"
    NEIGHBOUR = 3.4, "any expression for another that stands elsewhere"
    ARGUMENT = 2.0, "an argument too many, or a constant one too few"
    NAMED_ARGUMENT = 2.7, "`f(i)` for `f(i, j)`"
    SLICE = 1.9, "`row[i:]` for `row[:i]`"
    # Statements.
    NO_RETURN = 1.1, "`f(x)` or `print(f(x))` for `return f(x)`; `==` for `=`"
    OVERWRITE = 1.7, "`=` for `+=`; `best = x` for `best = max(best, x)`"
    FORM = 2.3, "`sorted(row)` for `row = sorted(row)`; `return` for `return best`"
    KEYWORD = 1.6, "`if` for `while`; `break` for `continue`"
    NESTING = 2.3, "two loops, or two parameters, the wrong way round"
    ELSE = 2.0, "an `else` too many, or on the wrong statement"
    INDENT = 1.4, "a statement inside a block that it should follow, or the reverse"
    PLACE = 2.2, "a statement too early or too late; each line passed costs LINE_PASSED"
    EXTRA_LINE = 2.7, "a statement too many"
    DEFAULT = 1.0, "`memo={}` as a default"
    RESET = 2.5, "a cache that is never emptied"
    KEY = 1.7, "a key that leaves something out, wherever it is used"
    SCOPE = 2.0, "no `nonlocal`"
    ENDING = 2.5, "no `return` or `break` at the end of a block"
    UNDOING = 2.9, "no `pop` after an `append`"
    MISSING_LINE = 3.5, "no `i += 1`, `seen.add(x)` or `row.sort()`"
    BASE_CASE = 3.5, "no `if n <= 0: return 0`"
    # Pieces of the worked solution, in the learner's names.
    GUARD = 3.2, "one of its guards, at the start of a function"
    SAME_HEAD = 2.7, "an expression that the attempt lacks, for one with the same operator"
    SAME_SEAT = 3.0, "such an expression, for one that is part of the same kind of thing"

    @property
    def cost(self) -> float:
        return self.value[0]


BORROWED = (Slip.GUARD, Slip.SAME_HEAD, Slip.SAME_SEAT)

# Added to the cost of one edit.
NEXT_GUESS, MOST_GUESSES = 0.5, 3
EVERYWHERE = 0.7  # The same change at each place in a statement.
LINE_PASSED, MOST_LINES_PASSED = 0.1, 6
WHOLE_BLOCK = 0.3  # What is moved or removed holds other statements.
UNSURE_KIND = 0.7  # The edit suits a list, and the run did not show that this is one.
HANDS_ON = 0.1  # The function that would get the guard only calls another.
AT_THE_CRASH = -0.2
# Edits that cost up to this much more than the first to survive are its rivals.
RIVALRY, MOST_RIVALS = 0.75, 10


def growth(old: str, new: str) -> float:
    """A long piece in place of a short one may only get round the real slip."""
    return max(0, len(new) - len(old) - 16) / 20


def oddness(usual_shapes_gained: int) -> float:
    """Of two edits that pass, one may only make up for the slip, and so look less usual."""
    return -0.2 * max(-4, min(4, usual_shapes_gained))


def detour(steps: int, fewest: int) -> float:
    """An edit that works round the slip, or spoils the memo, takes more steps than its rivals.

    Up to a fifth more is free, and from about two and a half times as many it costs 1.
    """
    return min(1, max(0, 1.5 * log(max(steps, 1) / max(fewest, 1)) - 0.3))
