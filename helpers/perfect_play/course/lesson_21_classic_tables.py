"""Lesson 21: knapsacks, coins, grids and pairs of strings."""

from collections.abc import Iterator
from itertools import accumulate, combinations, product
from random import Random

from perfect_play.course.authoring import exercise
from perfect_play.course.full_sizes import long_row
from perfect_play.tutor.evidence import joined, table
from perfect_play.tutor.exercise import FullSize, Judge
from perfect_play.tutor.inputs import Args, Inputs, drawn, letters, lists, varied_row
from perfect_play.tutor.pages import Block, Words
from perfect_play.tutor.plans import BY_HAND, Action, alone, every, if_small
from perfect_play.tutor.question import Question


def next_row(above: list[int], weight: int, value: int) -> list[int]:
    row = []
    for room in range(len(above)):
        options = [above[room]]  # leave it
        if weight <= room:
            options.append(value + above[room - weight])  # take it
        row.append(max(options))
    return row


def _why_next_row(above: list[int], weight: int, value: int) -> list[Block]:
    rows = (
        (room, left, f"{value} + {above[room - weight]}" if weight <= room else "too heavy")
        for room, left in enumerate(above)
    )
    return table("Each cell is the better of two choices:", ("Room", "Leave it", "Take it"), rows)


def _draw_row(random: Random) -> Args:
    gains = random.choices((0, 0, 2, 5, 9), k=random.randint(4, 11))
    return [0, *accumulate(gains)], random.randint(1, 9), random.randint(1, 20)


NEXT_ROW = exercise(
    next_row,
    hints=(
        "The item fits if it weighs no more than the room. An exact fit counts.",
        "If you take it, you gain its value, and the earlier items get `room - weight`. Look "
        "that up in `above`, which cannot hold this item already.",
    ),
    explanation="Both choices read the row above, so the new item is used at most once.",
    inputs=Inputs(
        "up to 5 cells of the candle's row, a weight of 1 to 3, and a value of 1 or 7",
        lambda: list(product(([0] + [2] * k for k in range(5)), (1, 2, 3), (1, 7))),
        traps=[([0, 2, 9, 7, 9], 2, 1)],
        draw=_draw_row,
        draws=100,
    ),
    evidence=_why_next_row,
)


def equal_halves(numbers: list[int]) -> bool:
    half, odd = divmod(sum(numbers), 2)
    can = [True] + [False] * half
    for number in numbers:
        for amount in reversed(range(number, half + 1)):
            can[amount] = can[amount] or can[amount - number]
    return not odd and can[half]


@if_small
def _why_equal_halves(numbers: list[int]) -> list[Block]:
    groups = (group for size in range(len(numbers) + 1) for group in combinations(numbers, size))
    total = sum(numbers)
    nearest = max((group for group in groups if 2 * sum(group) <= total), key=sum)
    return [
        Words(
            f"The total is {total}. The group that comes nearest to half of it, without going "
            f"over, is `{list(nearest)}`. That makes {sum(nearest)}, and leaves "
            f"{total - sum(nearest)}."
        )
    ]


EQUAL_HALVES = exercise(
    equal_halves,
    hints=(
        "You can make an amount if you could make it without this number, or if you could make "
        "`amount - number`.",
        "`can[amount - number]` must still be the old value, so count down, from `half` to "
        "`number`.",
    ),
    explanation="It is a knapsack whose limit is half of the total, and whose cells hold True or "
    "False. Counting down keeps a number from being used twice.",
    inputs=lists((2, 3, 5, 8), 1, 30, [2, 6], [3, 3, 2, 2, 2], [100] * 39 + [2], drawn(40, 1, 100)),
    full_size=long_row(200, "numbers", 1, 100),
    evidence=_why_equal_halves,
    judges=(
        Judge(
            problem="Partition Equal Subset Sum",
            number=416,
            method="canPartition",
            within=lambda numbers: len(numbers) <= 200,
        ),
    ),
)


def fewest_coins(coins: list[int], total: int) -> int:
    never = total + 1  # more coins than any real answer has
    fewest = [0] + [never] * total
    for coin in coins:
        for amount in range(coin, total + 1):
            fewest[amount] = min(fewest[amount], 1 + fewest[amount - coin])
    return -1 if fewest[total] == never else fewest[total]


def _why_fewest_coins(coins: list[int], total: int) -> list[Block]:
    if (count := fewest_coins(coins, total)) < 0:
        return [Words(f"No handful of these coins adds up to {total}.")]
    paid: list[int] = []
    for left in reversed(range(min(count, 21))):
        rest, needed = total - sum(paid), count - min(count, 21) + left
        paid.append(next(c for c in coins if c <= rest and fewest_coins(coins, rest - c) == needed))
    return [Words(f"A smallest handful is {joined(paid, ' + ') or 'no coins at all'}.")]


FEWEST_COINS = exercise(
    fewest_coins,
    hints=(
        "If the last coin is `coin`, you need one coin more than `amount - coin` needs.",
        "A coin may be used again, so the amounts count up, from `coin` to `total`. Keep the "
        "smaller of the cell and the new way.",
    ),
    explanation="This is the unbounded knapsack, with `min`. An amount that cannot be paid keeps "
    "`never`, since one more than `never` is no improvement.",
    inputs=Inputs(
        "up to 3 coins out of 1, 3, 4, 5, and a total of up to 8",
        lambda: [
            (list(coins), total)
            for size in (1, 2, 3)
            for coins in combinations((1, 3, 4, 5), size)
            for total in range(9)
        ],
        [([2], 3), ([1], 150), ([7, 2, 50, 3, 11, 5], 150), ([2, 4, 6, 8, 10, 12], 149)],
        lambda random: (random.sample(range(1, 20), random.randint(2, 4)), random.randint(9, 40)),
        draws=200,
    ),
    full_size=FullSize(
        about="12 coins, and a total of 10,000",
        size=10_000,
        make=lambda random, total: (random.sample(range(2, 400), 12), total),
        traps=lambda: [([1], 10_000), ([2], 9_999)],
    ),
    evidence=_why_fewest_coins,
    judges=(
        Judge(
            problem="Coin Change",
            number=322,
            method="coinChange",
            within=lambda coins, total: len(coins) <= 12 and total <= 10_000,
        ),
    ),
)


def cheapest_path(grid: list[list[int]]) -> int:
    cost = [[0] * len(row) for row in grid]
    for i in range(len(grid)):
        for j in range(len(grid[0])):
            before = []
            if i > 0:
                before.append(cost[i - 1][j])
            if j > 0:
                before.append(cost[i][j - 1])
            cost[i][j] = grid[i][j] + min(before, default=0)
    return cost[-1][-1]


def _why_cheapest_path(grid: list[list[int]]) -> list[Block]:
    def rules(squares: tuple[tuple[int, int], ...]) -> Iterator[Action]:
        for i, j in squares:
            if i < len(grid) and j < len(grid[0]):
                yield Action(f"row {i}, column {j}", grid[i][j], ((i + 1, j), (i, j + 1)))

    return alone(((0, 0),), rules, min, "Toll")


def _tolls(random: Random, rows: int, columns: int) -> Args:
    return ([varied_row(random, columns, 0, 200) for _ in range(rows)],)


CHEAPEST_PATH = exercise(
    cheapest_path,
    hints=(
        "The last step came from the cell above, or from the cell to the left.",
        "There is a cell above only if `i > 0`, and one to the left only if `j > 0`. Append the "
        "`cost` of each that exists.",
    ),
    explanation="It is the count of paths, with `min` in place of the sum. Only the first square "
    "has nothing before it, and `default=0` serves for that.",
    inputs=Inputs(
        "up to 2 rows and 3 columns, and tolls of 5 or 20",
        lambda: [
            ([list(row) for row in grid],)
            for rows, columns in product((1, 2), (1, 2, 3))
            for grid in product(product((5, 20), repeat=columns), repeat=rows)
        ],
        [([[1, 2, 9], [3, 9, 9], [1, 1, 1]],), ([[200]] * 30,), _tolls(Random(0), 30, 30)],
        lambda random: _tolls(random, random.randint(2, 5), random.randint(1, 5)),
        draws=200,
    ),
    full_size=FullSize(
        about="500 rows and 500 columns",
        size=500,
        make=lambda random, n: ([random.choices(range(201), k=n) for _ in range(n)],),
    ),
    better="less",
    evidence=_why_cheapest_path,
    judges=(
        Judge(
            problem="Minimum Path Sum",
            number=64,
            method="minPathSum",
            within=lambda grid: max(len(grid), len(grid[0])) <= 200,
        ),
    ),
)


def edit_distance(a: str, b: str) -> int:
    edits = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
    for i in range(len(a) + 1):
        for j in range(len(b) + 1):
            if i == 0 or j == 0:
                edits[i][j] = i + j
            else:
                replace = edits[i - 1][j - 1] + (a[i - 1] != b[j - 1])
                edits[i][j] = min(replace, edits[i - 1][j] + 1, edits[i][j - 1] + 1)
    return edits[-1][-1]


def _why_edit_distance(a: str, b: str) -> list[Block]:
    def rules(done: tuple[int, int]) -> Iterator[Action]:
        i, j = done
        if i < len(a) and j < len(b):
            words = f"keep {a[i]}" if a[i] == b[j] else f"replace {a[i]} with {b[j]}"
            yield Action(words, int(a[i] != b[j]), (i + 1, j + 1))
        if i < len(a):
            yield Action(f"delete {a[i]}", 1, (i + 1, j))
        if j < len(b):
            yield Action(f"insert {b[j]}", 1, (i, j + 1))

    return alone((0, 0), rules, min, "Edits")


def _words(shortest: int, longest: int) -> list[str]:
    sizes = range(shortest, longest + 1)
    return ["".join(word) for size in sizes for word in product("ab", repeat=size)]


def _word(random: Random, length: int, alphabet: str = "abc") -> str:
    return "".join(random.choices(alphabet, k=length))


EDIT_DISTANCE = exercise(
    edit_distance,
    hints=(
        "To turn `i` letters into none, delete them all. To turn none into `j`, insert them all.",
        "Deleting the last letter of `a` leaves the cell above. Inserting the last letter of `b` "
        "leaves the cell to the left. Each costs 1.",
        "The diagonal step pairs the two last letters. It costs 1 if they differ, and nothing if "
        "they are the same. Take the least of the three.",
    ),
    explanation="An alignment ends in a letter over a dash, a dash over a letter, or two letters. "
    "Those are the three neighbours. In a sum, True counts as 1 and False as 0.",
    inputs=Inputs(
        "up to 3 letters out of a, b in each string",
        lambda: sorted(product(_words(0, 3), repeat=2), key=lambda pair: len("".join(pair))),
        [("stone", "tune"), ("a" * 40, ""), (letters(40, "abcd"), letters(40, "dxzy"))],
        lambda random: (_word(random, random.randint(2, 8)), _word(random, random.randint(2, 8))),
        draws=200,
    ),
    full_size=FullSize(
        about="500 letters in each string",
        size=500,
        make=lambda random, n: (_word(random, n, "abcdefgh"), _word(random, n, "abcdefgh")),
    ),
    better="less",
    evidence=_why_edit_distance,
    judges=(
        Judge(
            problem="Edit Distance",
            number=72,
            method="minDistance",
            within=lambda a, b: max(len(a), len(b)) <= 500,
        ),
    ),
)


def count_copies(text: str, word: str) -> int:
    ways = [1] + [0] * len(word)  # ways[j]: the copies of word[:j] in the text so far
    for letter in text:
        for j in reversed(range(1, len(word) + 1)):
            if word[j - 1] == letter:
                ways[j] = (ways[j] + ways[j - 1]) % 1_000_000_007
    return ways[-1]


def _why_count_copies(text: str, word: str) -> list[Block]:
    if len(text) > BY_HAND:
        return [Words("This text is too long to go through by hand.")]
    choices = combinations(range(len(text)), len(word))
    return every("choice of indices", (c for c in choices if [text[k] for k in c] == list(word)))


COUNT_COPIES = exercise(
    count_copies,
    hints=(
        "Let `ways[i][j]` count the copies of the first `j` letters of the word in the first `i` "
        "letters of the text. There is one copy of the empty word in any text.",
        "A copy either keeps the text's last letter or does not. Those that do not are counted "
        "in the cell above.",
        "It can keep that letter only if it is the word's last letter too. Then add the cell on "
        "the diagonal, and take the remainder.",
    ),
    explanation="The two cases do not overlap, so their counts add. A row reads only the row "
    "above, so one list will do. It counts down, as each letter of the text is used once.",
    inputs=Inputs(
        "a text of up to 4 letters and a word of up to 3, out of a, b",
        lambda: list(product(_words(1, 4), _words(1, 3))),
        [("banana", "ban"), ("a" * 80, "a" * 40), (letters(80, "ab"), letters(15, "ab"))],
        lambda random: (_word(random, random.randint(5, 12)), _word(random, random.randint(1, 4))),
        draws=200,
    ),
    full_size=FullSize(
        about="a text of 2,000 letters, and a word of 200",
        size=2000,
        least=10,
        make=lambda random, n: (_word(random, n, "ab"), _word(random, n // 10, "ab")),
    ),
    evidence=_why_count_copies,
)


QUESTIONS = {
    "recall_21_cost": Question(
        ask="A state is two numbers, one up to 100 and one up to 1,000. Each state tries two "
        "moves. About how many steps does the table take?",
        right="200,000",
        choices={
            "2,200": "The two ranges multiply: there is a state for each pair of numbers.",
            "200,000": "The cost is the number of states, 100 × 1,000, times the work in each.",
            "2¹⁰⁰": "That counts sequences of moves. A table solves each state only once.",
        },
    ),
    "recall_21_rolling": Question(
        ask="A rolling array is being overwritten from left to right, and you are about to write "
        "cell `j`. What does cell `j - 1` hold?",
        right="The new row's value",
        choices={
            "The new row's value": (
                "It has just been written. Cell `j` and those to its right still hold the old row."
            ),
            "The old row's value": "That was overwritten one step ago.",
            "Zero": "The list is never cleared. Each row is written over the last.",
        },
    ),
    "candle_upward": Question(
        ask="`best` starts as zeros. The only item is the candle, of weight 1 and value 2, and "
        "`room` counts up from 1. What ends up in `best[3]`?",
        right="6",
        choices={
            "0": "The candle fits in 3 kg, so the cell gets at least its value.",
            "2": (
                "That is the right answer for one candle. But `best[3]` reads `best[2]`, which "
                "has just been given a candle or two."
            ),
            "6": (
                "`best[1]` becomes 2. Then `best[2]` adds a candle to that, and `best[3]` adds "
                "another. The one candle is packed three times."
            ),
        },
    ),
    "swapped_loops": Question(
        ask="`coins_outside([1, 2], 4)` was 3. What is `amounts_outside([1, 2], 4)`?",
        right="5",
        choices={
            "0": "No coin is ruled out after one use: every amount tries them all.",
            "3": "The line is the same, but the cells that it reads now allow every coin already.",
            "5": (
                "Each amount asks which coin came last, so 1 + 1 + 2, 1 + 2 + 1 and 2 + 1 + 1 "
                "count as three ways."
            ),
        },
    ),
    "counted_twice": Question(
        ask="Cross out any letters of `aba`, or none, but leave at least one. How many different "
        "words can be left?",
        right="6",
        choices={
            "5": "Did you miss `aa`? The letters that are left need not have been neighbours.",
            "6": (
                "They are a, b, aa, ab, ba and aba. There are seven ways to cross out, but two of "
                "them leave the same word, a."
            ),
            "7": "That counts the ways to cross out, 2 × 2 × 2 − 1. Two of them leave one word.",
        },
    ),
}
