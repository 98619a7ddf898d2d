"""Lesson 16: twelve problems from a blank page. Their hints follow the steps of lesson 13."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import combinations, pairwise, permutations, product
from math import gcd
from random import Random

from perfect_play.course.authoring import exercise
from perfect_play.course.full_sizes import extreme_rows, long_row, long_text
from perfect_play.course.judges import JUDGES
from perfect_play.course.lesson_13_finding_the_state import MAKE_A_TABLE
from perfect_play.tutor.evidence import joined, table
from perfect_play.tutor.exercise import FullSize
from perfect_play.tutor.inputs import (
    Args,
    Inputs,
    counts,
    drawn,
    each_left_out,
    letters,
    lists,
    lists_up_to,
    sets_of_pairs,
    texts,
    varied_row,
)
from perfect_play.tutor.pages import Block, Section, Words
from perfect_play.tutor.plans import Action, Row, alone, best_plan, duel, every, if_small, without
from perfect_play.tutor.question import Question


def digit_duel(number: int) -> bool:
    wins = [False] * (number + 1)  # wins[k]: does the mover win from k?
    for k in range(1, number + 1):
        digits = [int(digit) for digit in str(k) if digit != "0"]
        wins[k] = not wins[k - min(digits)] or not wins[k - max(digits)]
    return wins[number]


def _why_digit_duel(number: int) -> list[Block]:
    digits = [int(digit) for digit in str(number) if digit != "0"]
    lefts = [(digit, number - digit) for digit in sorted({min(digits), max(digits)})]
    rows = ((digit, left, "wins" if digit_duel(left) else "loses") for digit, left in lefts)
    return table("Every first move:", ("Subtract", "Leaves", "Then the opponent"), rows)


DIGIT_DUEL = exercise(
    digit_duel,
    hints=(
        "The limits: 20,000 allows a few steps for each number, but not a recursion that "
        "is thousands of calls deep.",
        "The sentence and the state: `wins[k]` says whether the mover wins when the board "
        "shows k. Nothing else about the past matters.",
        "The recipe: k wins if one of its two moves leaves a loss. 0 loses. Moves make the "
        "number smaller, so fill the table upward. `str(k)` gives the digits.",
    ),
    explanation="A game whose position is one number, as in lesson 01. The moves depend on "
    "the position, so there is no simple pattern, but the rule is the same. It costs O(n).",
    inputs=counts(1, 130, 209, 345, 1000, 1987, 20_000, middling=1200),
    full_size=FullSize(
        about="a number of up to 200,000",
        size=200_000,
        make=lambda random, number: (number,),
        traps=lambda: [(number,) for number in (20_011, 31_415)],
    ),
    evidence=_why_digit_duel,
    if_slow=MAKE_A_TABLE,
)


def cheese_shop(cheeses: list[int]) -> int:
    n = len(cheeses)
    # takings[i][j]: the most that cheeses[i..j] can still bring in
    takings = [[0] * n for _ in range(n)]
    for i in reversed(range(n)):
        takings[i][i] = n * cheeses[i]
        for j in range(i + 1, n):
            day = n - (j - i)
            left = day * cheeses[i] + takings[i + 1][j]
            right = day * cheeses[j] + takings[i][j - 1]
            takings[i][j] = max(left, right)
    return takings[0][n - 1]


@if_small
def _why_cheese_shop(cheeses: list[int]) -> list[Block]:
    def rules(row: Row) -> Iterator[Action]:
        day = len(cheeses) - len(row) + 1
        for end, place in (("left", 0), ("right", len(row) - 1)) if row else ():
            words = f"day {day}: sell the {row[place]} on the {end}"
            yield Action(words, day * row[place], without(row, place))

    return alone(tuple(cheeses), rules, max, "Takings")


CHEESE_SHOP = exercise(
    cheese_shop,
    hints=(
        "The limits: 150 is too many for subsets, and allows a state of two numbers. The "
        "decision is which end to sell today.",
        "The sentence and the state: `takings(i, j)` is the most that `cheeses[i..j]` can "
        "still bring in. Does your friend need to be told the day?",
        "The recipe: the day is 1 more than the number sold. Take the better end: today's "
        "price, plus the takings from the rest. An empty shelf brings in 0.",
    ),
    explanation="An interval that loses an end. Its length fixes the day, so the day adds no "
    "states. With no opponent, the rest is added, not subtracted. It costs O(n²). "
    "A memo passes too, but 1,500 calls are too deep for Python, so this is a table.",
    inputs=lists((5, 8, 20), 1, 99, [5, 9, 1, 1, 6], drawn(150, 1, 99)),
    full_size=long_row(1500, "cheeses", 1, 1000),
    better="more",
    evidence=_why_cheese_shop,
)


def count_schedules(n: int, rules: list[tuple[int, int]]) -> int:
    needs = [0] * n  # needs[task]: the mask of the tasks that must come before it
    for earlier, later in rules:
        needs[later] |= 1 << earlier
    ways = [0] * (1 << n)  # ways[mask]: the orders in which these tasks can be done first
    ways[0] = 1
    for mask in range(1 << n):
        for task in range(n):
            if not mask >> task & 1 and mask & needs[task] == needs[task]:
                ways[mask | 1 << task] += ways[mask]
    return ways[-1]


def _draw_rules(random: Random) -> Args:
    n = random.randint(4, 7)
    order = random.sample(range(n), n)
    return n, random.choices(list(combinations(order, 2)), k=random.randint(1, n))


@if_small
def _why_count_schedules(n: int, rules: list[tuple[int, int]]) -> list[Block]:
    orders = permutations(range(n))
    return every("order", (o for o in orders if all(o.index(a) < o.index(b) for a, b in rules)))


COUNT_SCHEDULES = exercise(
    count_schedules,
    hints=(
        "The limits: 12 tasks have 479 million orders, but only 4,096 subsets. The decision "
        "is which task to do next.",
        "The sentence and the state: `ways[mask]` counts the orders in which the tasks in "
        "the mask can be done first. What may come next does not depend on their order.",
        "The recipe: a task may come next if it is not in the mask, and all that it waits "
        "for are. Add `ways[mask]` to the larger mask. Mask 0 holds 1, so count up.",
    ),
    explanation="Counting over masks. Rules that contradict each other need no special "
    "case: the full mask is never reached, and keeps its 0. It costs O(n·2ⁿ).",
    inputs=Inputs(
        "up to 3 tasks",
        lambda: [(n, rules) for n in (1, 2, 3) for rules in sets_of_pairs(n)],
        [
            (3, [(0, 1), (0, 1)]),
            (12, [(3, 1), (7, 1), (9, 4)]),
            (12, [(k, (k + 1) % 12) for k in range(12)]),
        ],
        _draw_rules,
        draws=300,
        neighbours=lambda n, rules: [(n, fewer) for fewer in each_left_out(rules)],
    ),
    full_size=FullSize(
        about="16 tasks and 16 rules",
        size=16,
        least=4,
        make=lambda random, n: (n, random.sample(list(combinations(range(n), 2)), n // 4)),
        traps=lambda: [(16, [(k, k // 2) for k in range(1, 16)])],
    ),
    evidence=_why_count_schedules,
)


def keep_or_give(slices: list[int]) -> int:
    n = len(slices)
    margin = [0] * (n + 1)  # margin[i]: the margin on slices[i:] of whoever holds the knife
    for i in reversed(range(n)):
        keep = slices[i] - margin[i + 1]
        give = margin[i + 1] - slices[i]
        margin[i] = max(keep, give)
    return margin[0]


@if_small
def _why_keep_or_give(slices: list[int]) -> list[Block]:
    def rules(row: Row) -> Iterator[Action]:
        if row:
            yield Action(f"keeps {row[0]}, and hands over the knife", row[0], row[1:], True)
            yield Action(f"gives {row[0]} away", -row[0], row[1:])

    return duel(tuple(slices), rules)


KEEP_OR_GIVE = exercise(
    keep_or_give,
    hints=(
        "The limits: 5,000 slices suggest a state of one number, and a loop in place of a "
        "recursion.",
        "The sentence and the state: `margin[i]` is the margin on `slices[i:]` for whoever "
        "holds the knife. It need not say who that is.",
        "The recipe: if you keep the slice, `margin[i + 1]` is your opponent's, so subtract "
        "it. If you give the slice, it counts against you, but `margin[i + 1]` is yours.",
    ),
    explanation="A game in which turns need not alternate. The minus sign belongs to a change "
    "of mover, so it appears only when the knife changes hands. It costs O(n).",
    inputs=lists((5, 8, 20), 1, 99, drawn(5000, 1, 99)),
    full_size=long_row(100_000, "slices", 1, 10**6),
    evidence=_why_keep_or_give,
    if_slow=MAKE_A_TABLE,
)


def pair_rounds(numbers: list[int]) -> int:
    n = len(numbers)

    @cache
    def score(mask: int) -> int:
        """The most that can still be scored, once the numbers in the mask have gone."""
        this_round = mask.bit_count() // 2 + 1
        free = [i for i in range(n) if not mask >> i & 1]
        best = 0
        for a in free:
            for b in free:
                if a < b:
                    points = this_round * gcd(numbers[a], numbers[b])
                    best = max(best, points + score(mask | 1 << a | 1 << b))
        return best

    return score(0)


@if_small
def _why_pair_rounds(numbers: list[int]) -> list[Block]:
    def rules(row: Row) -> Iterator[Action]:
        this_round = (len(numbers) - len(row)) // 2 + 1
        for a, b in combinations(range(len(row)), 2):
            words = f"round {this_round}: {row[a]} and {row[b]}"
            yield Action(words, this_round * gcd(row[a], row[b]), without(row, a, b))

    return alone(tuple(numbers), rules, max, "Score")


def _draw_products(random: Random) -> Args:
    """Products of small numbers share many factors, so that the pairs compete."""
    length = random.choice((4, 6, 6, 8))
    return ([random.randint(1, 9) * random.randint(1, 11) for _ in range(length)],)


def _sharing_factors(random: Random, length: int) -> Args:
    pairs = length // 2
    return ([random.randint(1, 100) * random.choice((4096, 6561, 9240)) for _ in range(2 * pairs)],)


_GREED_FAILS = (
    [12, 18, 8, 45],
    [56, 36, 30, 5],
    # In these two, the last round goes to none of the pairs with the largest few gcds.
    [90, 24, 90, 10, 36, 12, 63, 60],
    [30, 4, 24, 55, 24, 48, 54, 6],
)

PAIR_ROUNDS = exercise(
    pair_rounds,
    hints=(
        "The limits: 12 numbers suggest subsets. The decision is which two to take in this round.",
        "The sentence and the state: `score(mask)` is the most that can still be scored once "
        "the numbers in the mask have gone. The count of its bits gives the round.",
        "The recipe: try every pair of unused numbers. Add the round times their `gcd` to "
        "the score of the mask with both bits on. The full mask scores 0.",
    ),
    explanation="A mask in which a move sets two bits. Saving the best pair for the last "
    "round can spoil two other pairs, so greed fails. It costs O(n²·2ⁿ).",
    inputs=replace(
        lists((4, 6, 9), 1, 99, *_GREED_FAILS, drawn(12, 1, 99)),
        draw=_draw_products,
        draws=400,
    ).where(lambda numbers: len(numbers) % 2 == 0),
    full_size=FullSize(
        about="14 numbers, each from 1 to 1,000,000",
        size=14,
        least=2,
        make=_sharing_factors,
        traps=lambda: [
            ([1430, 117, 99, 10],),  # The last round goes to the pair with the third largest gcd.
            *((row,) for row in extreme_rows(1, 10**6, 8) if len(row) % 2 == 0),
        ],
    ),
    better="more",
    judges=JUDGES["pair_rounds"],
    evidence=_why_pair_rounds,
)


def leftovers(row: list[int]) -> int:
    n = len(row)
    before = [0]
    for number in row:
        before.append(before[-1] + number)
    margin = [[0] * n for _ in range(n)]  # margin[i][j]: the mover's margin on row[i..j]
    for i in reversed(range(n)):
        for j in range(i + 1, n):
            drop_left = before[j + 1] - before[i + 1] - margin[i + 1][j]
            drop_right = before[j] - before[i] - margin[i][j - 1]
            margin[i][j] = max(drop_left, drop_right)
    return margin[0][n - 1]


@if_small
def _why_leftovers(row: list[int]) -> list[Block]:
    def rules(row: Row) -> Iterator[Action]:
        for end, place in (("left", 0), ("right", len(row) - 1)) if row else ():
            rest = without(row, place)
            yield Action(f"drops the {row[place]} on the {end}", sum(rest), rest, True)

    return duel(tuple(row), rules)


LEFTOVERS = exercise(
    leftovers,
    hints=(
        "The limits: 150 numbers allow a state of two indices. The decision is which end to drop.",
        "The sentence and the state: `margin[i][j]` is the mover's margin on `row[i..j]`. "
        "The scores so far do not belong in it.",
        "The recipe: an option is the sum of what you leave, minus the margin of what you "
        "leave. Prefix sums give the first. A single number has margin 0.",
    ),
    explanation="A game on an interval. The two scores no longer have a fixed sum, but each "
    "player plays for the margin, so one number still serves both. It costs O(n²).",
    inputs=lists((5, 8, 20), 1, 99, [5, 3, 1, 4, 2], drawn(150, 1, 99)),
    full_size=long_row(1000, "numbers", 1, 1000),
    evidence=_why_leftovers,
    judges=JUDGES["leftovers"],
)


def word_chain(words: list[str]) -> int:
    @cache
    def margin(letter: str, mask: int) -> int:
        """The mover's margin, if the mask is used up and the next word must start so."""
        options = []
        for i, word in enumerate(words):
            if not mask >> i & 1 and word.startswith(letter):
                options.append(len(word) - margin(word[-1], mask | 1 << i))
        return max(options) if options else 0

    return margin("", 0)  # every word starts with ""


_WORDS = ("at", "tea", "toast", "acorn", "nest", "no")


def _draw_words(random: Random) -> Args:
    made = (
        random.choice("abc") + "o" * random.randint(0, 6) + random.choice("abc")
        for _ in range(random.randint(4, 8))
    )
    return (list(dict.fromkeys(made)),)


@if_small
def _why_word_chain(words: list[str]) -> list[Block]:
    def rules(said: tuple[str, ...]) -> Iterator[Action]:
        for word in words:
            if word not in said and (not said or said[-1][-1] == word[0]):
                yield Action(f"says {word}", len(word), (*said, word), True)

    return duel((), rules)


def _by_last_word(words: list[str]) -> int:
    """With the last word in the state, there are n times as many states. That is good enough."""

    @cache
    def margin(last: int, mask: int) -> int:
        free = (i for i in range(len(words)) if not mask >> i & 1)
        legal = (i for i in free if not mask or words[i][0] == words[last][-1])
        return max((len(words[i]) - margin(i, mask | 1 << i) for i in legal), default=0)

    return margin(0, 0)


WORD_CHAIN = exercise(
    word_chain,
    hints=(
        "The limits: 11 words suggest subsets, with room for something more. Would a friend "
        "who knew only which words were used know the legal moves?",
        "The sentence and the state: `margin(letter, mask)` is the mover's margin when the "
        "words in the mask are used, and the next must start with this letter.",
        "The recipe: an option is a word's length, minus the margin of what it leaves. With "
        "no option the margin is 0. A player who can move must, even at a loss.",
    ),
    explanation="A game on a mask and a place, like the tour with an opponent. The last "
    "letter is all that matters of the last word. It costs O(n²·2ⁿ) at most.",
    inputs=Inputs(
        f"up to 4 words out of {', '.join(_WORDS)}",
        lambda: [(list(words),) for size in range(1, 5) for words in combinations(_WORDS, size)],
        [("tot tent test tart toast trout ticket target tempest tourist treatment".split(),)],
        _draw_words,
        neighbours=lambda words: [(fewer,) for fewer in each_left_out(words) if fewer],
    ),
    full_size=FullSize(
        about="14 words",
        size=14,
        make=lambda random, n: ([f"t{'o' * length}t" for length in range(n)],),
        good=_by_last_word,
    ),
    evidence=_why_word_chain,
)


def heirlooms(first: list[int], second: list[int]) -> int:
    items = sorted(range(len(first)), key=lambda item: first[item] + second[item], reverse=True)
    margin = 0
    for turn, item in enumerate(items):
        if turn % 2 == 0:
            margin += first[item]
        else:
            margin -= second[item]
    return margin


def _draw_worths(random: Random) -> Args:
    n = random.randint(4, 8)
    return varied_row(random, n, 1, 99), varied_row(random, n, 1, 99)


@if_small
def _why_heirlooms(first: list[int], second: list[int]) -> list[Block]:
    def rules(left: Row) -> Iterator[Action]:
        worth = (first, second)[(len(first) - len(left)) % 2]
        for place, item in enumerate(left):
            yield Action(f"takes item {item}", worth[item], without(left, place), True)

    return duel(tuple(range(len(first))), rules)


HEIRLOOMS = exercise(
    heirlooms,
    hints=(
        "The limits: any item may be taken, so a state would be a subset, and 500 items "
        "rule that out. There must be a rule. Write the brute force, and look for it.",
        "The decision: taking an item gains you its value to you, and also denies your "
        "opponent its value to them. How far does the margin swing on who gets it?",
        "It swings by `first[i] + second[i]`, for either player. Try always taking the "
        "largest swing, and test that against your brute force with `compare`.",
    ),
    explanation="This one needs no table. Pretend that the second player starts with "
    "everything: each item that the first takes then adds both its values to the margin. So "
    "both are picking from one heap of swings. By always taking the largest, the first gets "
    "at least the 1st, 3rd, 5th… largest, and the second at least the 2nd, 4th, 6th…, so "
    "neither can do better.",
    inputs=Inputs(
        "up to 3 items, worth 2, 5 or 9 to the first player and 3 or 8 to the second",
        lambda: [
            (first, list(second))
            for first in lists_up_to(3, (2, 5, 9))
            for second in product((3, 8), repeat=len(first))
        ],
        [([4, 2], [5, 4]), (drawn(500, 1, 99), drawn(501, 1, 99)[1:])],
        _draw_worths,
        neighbours=lambda first, second: [
            less
            for less in zip(each_left_out(first), each_left_out(second), strict=True)
            if less[0]
        ],
    ),
    full_size=FullSize(
        about="100,000 items, each worth from 1 to 100",
        size=100_000,
        make=lambda random, n: tuple(random.choices(range(1, 101), k=n) for _ in range(2)),
    ),
    judges=JUDGES["heirlooms"],
    evidence=_why_heirlooms,
    if_slow=(
        Words("No memo can hold every subset of this many items. Look for a rule."),
        Section("13_finding_the_state", "Extra: when it does not apply"),
    ),
)


def lighter_half(row: list[int]) -> int:
    before = [0]
    for number in row:
        before.append(before[-1] + number)

    @cache
    def score(i: int, j: int) -> int:
        """The most that can still be scored from row[i..j]."""
        best = 0
        for k in range(i, j):
            left = before[k + 1] - before[i]
            right = before[j + 1] - before[k + 1]
            if left <= right:
                best = max(best, left + score(i, k))
            if right <= left:
                best = max(best, right + score(k + 1, j))
        return best

    return score(0, len(row) - 1)


@if_small
def _why_lighter_half(row: list[int]) -> list[Block]:
    def rules(row: Row) -> Iterator[Action]:
        for k in range(1, len(row)):
            for kept, lost in permutations((row[:k], row[k:])):
                if sum(kept) <= sum(lost):
                    words = f"cut {joined(row[:k])} | {joined(row[k:])}, and keep {joined(kept)}"
                    yield Action(words, sum(kept), kept)

    return alone(tuple(row), rules, max, "Score")


LIGHTER_HALF = exercise(
    lighter_half,
    hints=(
        "The limits: 50 numbers allow a state of two indices with a loop inside. The "
        "decision is where to cut.",
        "The sentence and the state: `score(i, j)` is the most that can still be scored "
        "from `row[i..j]`. What you keep is always such a stretch.",
        "The recipe: for each cut, add the lighter part's sum to that part's own score. If "
        "the sums are equal, try both parts. A single number scores 0.",
    ),
    explanation="A split point, of which only one half is played on. The most even cut "
    "scores most now, but may leave a part that cuts badly. It costs O(n³).",
    inputs=lists(
        (5, 10, 20),
        0,
        99,
        [6, 3, 3],
        [3, 3, 6],
        [2, 2, 3, 5],
        [4, 2, 2, 1, 4, 5],
        [2, 4, 1, 0, 0, 1, 5],
        [8, 2, 6, 1, 5, 6, 6],
        [50, 89, 1, 62, 7, 69, 28, 89, 79, 82],
        # In these three, the best cut is far down the list of the most even ones.
        [1, 2, 99, 1, 3, 3, 5, 1],
        [5, 0, 0, 0, 1, 2, 3, 0, 30, 99, 2, 2],
        [5, 5, 99, 3, 1, 1, 3, 1, 1, 85, 1, 85, 5, 5, 5, 6],
        drawn(50, 0, 99),
        drawn(48, 1, 99),
        [0] * 24 + [7, 7] + [0] * 24,
    ),
    full_size=long_row(500, "numbers", 1, 10**6),
    better="more",
    evidence=_why_lighter_half,
    judges=JUDGES["lighter_half"],
)


def cheapest_kits(n: int, kits: list[tuple[int, list[int]]]) -> int:
    never = sum(price for price, _ in kits) + 1  # dearer than buying the whole shop
    paid = [never] * (1 << n)  # paid[mask]: the least paid so far to own just these tools
    paid[0] = 0
    for price, tools in kits:
        kit = 0
        for tool in tools:
            kit |= 1 << tool
        for mask in range(1 << n):
            paid[mask | kit] = min(paid[mask | kit], paid[mask] + price)
    return paid[-1] if paid[-1] < never else -1


def _small_shops() -> Iterator[Args]:
    kits = [(10, [0]), (20, [1]), (25, [0, 1]), (15, [2]), (30, [1, 2]), (50, [0, 1, 2])]
    for n, count in product((1, 2, 3), (1, 2, 3, 4)):
        yield from ((n, list(c)) for c in combinations([k for k in kits if k[1][-1] < n], count))


def _shop(random: Random, n: int, count: int) -> Args:
    kits = (sorted(random.sample(range(n), random.randint(1, 3))) for _ in range(count))
    return n, [(random.randint(5, 12) * len(tools), tools) for tools in kits]


@if_small
def _why_cheapest_kits(n: int, kits: list[tuple[int, list[int]]]) -> list[Block]:
    if absent := set(range(n)).difference(*(tools for _, tools in kits)):
        return [Words(f"No kit holds tool {min(absent)}.")]

    def rules(missing: frozenset[int]) -> Iterator[Action]:
        for price, tools in kits:
            if missing & set(tools):
                yield Action(f"buy the kit {tools}", price, missing - set(tools))

    return alone(frozenset(range(n)), rules, min, "Price")


CHEAPEST_KITS = exercise(
    cheapest_kits,
    hints=(
        "The limits: there are two. 40 kits have too many subsets, but 10 tools do not.",
        "The sentence and the state: `paid[mask]` is the least that buys just the tools in "
        "the mask. Your friend need not know which kits they came in.",
        "The recipe: turn each kit into a mask. Buying it leads from `mask` to `mask | kit`. "
        "Mask 0 costs 0, and the others start dearer than any answer. Count the masks up.",
        "If you recurse, skip any kit that adds no new tool: it leads back to the same mask.",
    ),
    explanation="The mask is of what you need, not of what you choose from. A kit bought "
    "twice only wastes money, so nothing has to forbid it. It costs O(kits·2ⁿ).",
    inputs=Inputs(
        "up to 3 tools, and up to 4 kits out of a list of 6",
        _small_shops,
        [_shop(Random(0), 10, 40)],
        lambda random: _shop(random, random.randint(4, 6), random.randint(4, 10)),
        draws=400,
        neighbours=lambda n, kits: [(n, fewer) for fewer in each_left_out(kits) if fewer],
    ),
    full_size=FullSize(
        about="14 tools and 70 kits",
        size=14,
        least=3,
        make=lambda random, n: _shop(random, n, 5 * n),
    ),
    better="less",
    evidence=_why_cheapest_kits,
)


def clear_pairs(tiles: list[int]) -> int:
    @cache
    def most(i: int, j: int) -> int:
        """The most tiles that can be removed from tiles[i..j] by itself."""
        if i >= j:
            return 0
        inside = j - i - 1
        if abs(tiles[i] - tiles[j]) <= 1 and most(i + 1, j - 1) == inside:
            return inside + 2  # the two ends meet, and go last
        best = 0
        for k in range(i, j):
            best = max(best, most(i, k) + most(k + 1, j))
        return best

    return most(0, len(tiles) - 1)


@if_small
def _why_clear_pairs(tiles: list[int]) -> list[Block]:
    def rules(row: Row) -> Iterator[Action]:
        for k, (a, b) in enumerate(pairwise(row)):
            if abs(a - b) <= 1:
                yield Action(f"from {joined(row)} remove {a}, {b}", 2, without(row, k, k + 1))

    return alone(tuple(tiles), rules, max, "Tiles")


CLEAR_PAIRS = exercise(
    clear_pairs,
    hints=(
        "The limits: 50 tiles allow intervals with a loop inside. But the first removal "
        "joins the two sides, so think about the last.",
        "The sentence and the state: `most(i, j)` is the most tiles that can be removed from "
        "`tiles[i..j]` by itself. When can tiles i and j go as a pair?",
        "They can if they are close enough, and everything between them can go: that is, if "
        "`most(i + 1, j - 1)` is `j - i - 1`.",
        "The recipe: if the ends do not go as a pair, there is a split point that no pair "
        "straddles. Try each `most(i, k) + most(k + 1, j)`. Fewer than two tiles give 0.",
    ),
    explanation="Matching ends and a split point in one recurrence. Pairs nest like "
    "brackets, so either one pair encloses the whole interval, or the interval falls into "
    "two independent parts. It costs O(n³).",
    inputs=lists(
        (5, 6, 7, 9),
        1,
        9,
        [5, 6, 7, 4],
        [3, 4, 5, 6, 2, 9],
        [1, 3, 5, 5, 3, 1, 9, 7, 5, 5, 7, 9],
        [1, 3, 5, 7, 7, 5, 3, 1, 9, 7, 5, 3, 3, 5, 7, 9],
        drawn(50, 1, 9),
        [*drawn(49, 1, 3), 9],
    ),
    full_size=long_row(150, "tiles", 1, 9),
    better="more",
    evidence=_why_clear_pairs,
)


def fewest_strokes(fence: str) -> int:
    @cache
    def strokes(i: int, j: int) -> int:
        """The fewest strokes that paint fence[i..j] by itself."""
        if i == j:
            return 1
        if fence[i] == fence[j]:
            return strokes(i, j - 1)  # the stroke for plank i goes on first, and reaches j
        options = []
        for k in range(i, j):
            options.append(strokes(i, k) + strokes(k + 1, j))
        return min(options)

    return strokes(0, len(fence) - 1)


@if_small
def _why_fewest_strokes(fence: str) -> list[Block]:
    # Played backwards: a stroke is lifted off, and "?" marks planks that it will cover anyway.
    def rules(shown: str) -> Iterator[Action]:
        for i, j in combinations(range(len(shown) + 1), 2):
            if len(colours := set(shown[i:j]) - {"?"}) == 1:
                words = f"paint {i}..{j - 1} with {colours.pop()}"
                yield Action(words, 1, shown[:i] + "?" * (j - i) + shown[j:])

    strokes = [(action.words,) for action in reversed(best_plan(fence, rules, min)[1])]
    return table("A best plan, with the planks counted from 0:", ("Stroke",), strokes)


FEWEST_STROKES = exercise(
    fewest_strokes,
    hints=(
        "The limits: 50 planks allow intervals with a loop inside. Do not put the paint "
        "that is already on the fence into the state.",
        "The sentence and the state: `strokes(i, j)` is the fewest strokes that paint "
        "`fence[i..j]` by itself. The stroke that colours plank i may as well go on first.",
        "If planks i and j want the same colour, that first stroke can run on to j for "
        "nothing, underneath all the others. So plank j is free.",
        "The recipe: equal ends give `strokes(i, j - 1)`. Otherwise try every split, "
        "`strokes(i, k) + strokes(k + 1, j)`. One plank takes one stroke.",
    ),
    explanation="Matching ends, or else a split point. If the ends differ, cut after the "
    "last plank on which the first stroke still shows: no other stroke crosses that plank, "
    "so the two sides are independent. It costs O(n³).",
    inputs=texts("rgbgr", "rgrg", "abcabc", "abacdc", letters(50, "abcdef")),
    full_size=long_text(100, "a", "ab", "abcdefghijklmnopqrstuvwxyz"),
    better="less",
    evidence=_why_fewest_strokes,
    judges=JUDGES["fewest_strokes"],
)


QUESTIONS = {
    "two_limits": Question(
        ask="A problem has up to 1,000 recipes, each made from some of 12 ingredients. What is "
        "the state most likely to hold?",
        right="A subset of the ingredients",
        choices={
            "A subset of the recipes": "You choose recipes, but 1,000 bits are far too many.",
            "A subset of the ingredients": (
                "Look for the limit that is oddly small. 4,096 masks, each with 1,000 recipes to "
                "try, make about 4 million steps."
            ),
            "An interval of the recipes": (
                "There are few enough of those, but an interval helps only if things lie in a "
                "row, and their neighbours matter."
            ),
        },
    ),
    "memo_changes_it": Question(
        ask="Your brute force is right. You give it a memo, and `compare` finds an input on which "
        "the answer has changed. What do you suspect first?",
        right="The key leaves something out",
        choices={
            "The base case is wrong": "The brute force has the same base case, and it is right.",
            "The key holds too much": "That makes a memo slow, but never wrong.",
            "The key leaves something out": (
                "Two situations with different answers are sharing an entry. Ask again what a "
                "friend would need to be told."
            ),
        },
    ),
}
