"""Lesson 17: Nim, Grundy numbers, and games that fall into parts."""

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import combinations, product
from operator import xor
from random import Random

from perfect_play.course.authoring import exercise
from perfect_play.course.judges import JUDGES
from perfect_play.tutor.evidence import joined, table
from perfect_play.tutor.exercise import FullSize
from perfect_play.tutor.inputs import Args, Inputs, drawn, each_left_out, lists_up_to, shorter
from perfect_play.tutor.pages import Block, Section, Words
from perfect_play.tutor.question import Question

LESSON = "17_sums_of_games"
BILLION = 10**9


def _nim_sum(numbers: Iterable[int]) -> int:
    return reduce(xor, numbers, 0)


def _balanced(heaps: list[int]) -> list[int]:
    """With one more heap, which makes the nim-sum 0. Random heaps would nearly always win."""
    return [*heaps, _nim_sum(heaps)]


def _as_heaps(part: str, parts: Sequence[object], numbers: Sequence[int]) -> list[Block]:
    total = _nim_sum(numbers)
    words = f"The nim-sum is {total}, so the mover {'wins' if total else 'loses'}:"
    return table(words, (part, "As a Nim heap"), zip(parts, numbers, strict=True)) or [
        Words("There is no move, so the mover loses.")
    ]


def odd_columns(heaps: list[int]) -> list[int]:
    odd = []
    for column in (1, 2, 4, 8):
        ones = len([heap for heap in heaps if heap & column])
        if ones % 2 == 1:
            odd.append(column)
    return odd


ODD_COLUMNS = exercise(
    odd_columns,
    hints=(
        "A heap has a 1 in this column if `heap & column` is not 0. Count those heaps.",
        "`heap & column` is 0 or the column's worth, and not 0 or 1, so count the heaps and do not "
        "add it up. A count is odd if `% 2` leaves 1.",
    ),
    explanation="Each column is counted alone, with no carrying into the next. The lesson goes on "
    "to an operator that does all the columns at once.",
    inputs=Inputs(
        "up to 3 heaps of up to 4 stones",
        lambda: [(heaps,) for heaps in lists_up_to(3, range(5))],
        [([9, 12, 14],), ([15] * 6,)],
        lambda random: (random.choices(range(16), k=random.randint(2, 6)),),
        draws=60,
    ),
    evidence=lambda heaps: table(
        "Count the 1s in each column:",
        ("Heap", "8 4 2 1"),
        ((h, " ".join(f"{h:04b}")) for h in heaps),
    ),
)


def nim_moves(heaps: list[int]) -> int:
    total = 0
    for heap in heaps:
        total ^= heap
    count = 0
    for heap in heaps:
        wanted = heap ^ total
        if wanted < heap:
            count += 1
    return count


def _why_nim_moves(heaps: list[int]) -> list[Block]:
    total = _nim_sum(heaps)
    rows = ((heap, heap ^ total, "yes" if heap ^ total < heap else "no") for heap in heaps)
    words = f"The nim-sum is {total}. To make it 0, one heap must change like this:"
    return table(words, ("Heap", "Must become", "Is that a move?"), rows)


NIM_MOVES = exercise(
    nim_moves,
    hints=(
        "To make every column even, a heap must flip its bits in the odd columns, and no others.",
        "The odd columns are the 1s of `total`, and `^` flips bits. The result is a move only "
        "if it is smaller than the heap was.",
    ),
    explanation="Each heap has just one size that makes the nim-sum 0, so it offers one "
    "winning move or none. If the nim-sum is 0 already, that size is the heap's own, and "
    "taking nothing is not a move.",
    inputs=Inputs(
        "up to 3 heaps of up to 5 stones",
        lambda: [(heaps,) for heaps in lists_up_to(3, range(6))],
        [
            ([7, 7, 7, 7, 7],),
            ([BILLION, BILLION - 1, 1],),
            (drawn(100, 0, BILLION),),
            (_balanced(drawn(99, 0, BILLION // 2)),),
        ],
        lambda random: (random.choices(range(20), k=random.randint(7, 12)),),
        neighbours=lambda heaps: [(less,) for less in shorter(heaps, 0)],
    ),
    evidence=_why_nim_moves,
    if_slow=(
        Words("A heap may have a billion moves, so work out its one useful size directly."),
        Section(LESSON, "Two facts prove it"),
    ),
)


def mex(numbers: set[int]) -> int:
    smallest = 0
    while smallest in numbers:
        smallest += 1
    return smallest


def pile_numbers(largest: int, takes: list[int]) -> list[int]:
    """The Grundy number of one pile, for each size from 0 to largest."""
    number: list[int] = []
    for pile in range(largest + 1):
        number.append(mex({number[pile - take] for take in takes if take <= pile}))
    return number


def take_away(piles: list[int], takes: list[int]) -> bool:
    number = pile_numbers(max(piles), takes)
    total = 0
    for pile in piles:
        total ^= number[pile]
    return total != 0


def _why_take_away(piles: list[int], takes: list[int]) -> list[Block]:
    number = pile_numbers(max(piles), takes)
    return _as_heaps("Pile", piles, [number[pile] for pile in piles])


def _pile_game(random: Random, count: int, largest: int, takes: list[int]) -> Args:
    """Half of the time, the last pile leaves the mover lost, if any pile can."""
    piles = [random.randint(0, largest) for _ in range(count)]
    number = pile_numbers(largest, takes)
    others = _nim_sum(number[pile] for pile in piles[:-1])
    if random.random() < 0.5 and others in number:
        piles[-1] = random.choice([pile for pile, its in enumerate(number) if its == others])
    return piles, takes


def _draw_piles(random: Random) -> Args:
    takes = random.sample(range(1, 13), random.randint(1, 5))
    return _pile_game(random, random.randint(7, 9), random.choice([12, 40]), takes)


def _smaller_pile_games(piles: list[int], takes: list[int]) -> list[Args]:
    fewer_takes: list[Args] = [(piles, less) for less in each_left_out(takes) if less]
    return [*((less, takes) for less in shorter(piles, 0)), *fewer_takes]


_TAKES = [list(takes) for size in (1, 2, 3) for takes in combinations((1, 2, 3, 4), size)]

TAKE_AWAY = exercise(
    take_away,
    hints=(
        "Each pile is a game of its own, and a move is made in just one of them.",
        "Fill one list with the Grundy number of every size up to the largest pile. A size "
        "reads the sizes that are one take smaller.",
        "The first player wins unless the XOR of the piles' numbers is 0.",
    ),
    explanation="All the piles follow the same rules, so one table serves them all. The "
    "work grows with the largest pile, where a search would grow with the product of the piles.",
    inputs=Inputs(
        "up to 2 piles of up to 6 stones, and up to 3 takes out of 1 to 4",
        lambda: list(product(lists_up_to(2, range(7)), _TAKES)),
        [
            ([1, 2, 3], [3, 2, 1]),
            ([1, 4, 5], [4, 1, 3]),
            # Ten takes allow Grundy numbers of up to 10, and each must differ from the one before.
            *(([pile - 1, pile], list(range(1, 11))) for pile in range(4, 11)),
            *(([pile], list(range(1, pile + 1))) for pile in range(5, 11)),
            ([54, 126, 38], [6, 5, 11, 3, 10, 2, 8]),
            *(_pile_game(Random(k), 20, 200, [100, 2, 5, 7, 31][k % 2 :]) for k in range(6)),
            ([200] * 20, list(range(1, 11))),
        ],
        _draw_piles,
        draws=80,
        neighbours=_smaller_pile_games,
    ),
    full_size=FullSize(
        about="1,000 piles of up to 100,000 stones",
        size=100_000,
        least=100,
        make=lambda random, size: _pile_game(
            random, size // 100, size, random.sample(range(1, 101), 10)
        ),
        traps=lambda: [([100_000, 99_998], [1]), ([100_000, 99_999], [1])],
    ),
    evidence=_why_take_away,
    if_slow=(
        Words("Do not search the piles together. Number each size of one pile, once."),
        Section(LESSON, "The Sprague–Grundy theorem"),
    ),
)


def run_numbers(longest: int) -> list[int]:
    """The Grundy number of an unbroken run of + signs, for each length from 0 to longest."""
    number: list[int] = []
    for run in range(longest + 1):
        number.append(mex({number[left] ^ number[run - 2 - left] for left in range(run - 1)}))
    return number


def flip_game(signs: str) -> bool:
    runs = [len(run) for run in signs.split("-")]
    number = run_numbers(max(runs))
    total = 0
    for run in runs:
        total ^= number[run]
    return total != 0


def _why_flip_game(signs: str) -> list[Block]:
    runs = [len(run) for run in signs.split("-") if len(run) > 1]
    number = run_numbers(max(runs, default=0))
    return _as_heaps("Length of a run of +", runs, [number[run] for run in runs])


def _signs(*runs: int) -> Args:
    return ("-".join("+" * run for run in runs),)


def _long_signs(random: Random, size: int) -> Args:
    """One long run and one short run, which half of the time has the same Grundy number."""
    long = random.randint(size * 4 // 5, size * 9 // 10)
    number = run_numbers(long)
    shorts = range(size - long)
    matching = [run for run in shorts if number[run] == number[long]]
    return _signs(long, random.choice(matching if matching and random.random() < 0.5 else shorts))


FLIP_GAME = exercise(
    flip_game,
    hints=(
        "No move crosses a minus sign, so each run of plus signs is a game of its own. "
        '`signs.split("-")` gives the runs.',
        "A move in a run leaves two shorter runs, whose lengths add up to 2 less. Either may "
        "be empty.",
        "This is `kayles_numbers`, where a move must knock down exactly two pins.",
    ),
    explanation="The runs are a sum of games, and a move splits one run into a sum of two. "
    "So XOR is used twice: inside the table, and on the runs that you are given.",
    inputs=Inputs(
        "up to 7 signs",
        lambda: [("".join(row),) for size in range(1, 8) for row in product("-+", repeat=size)],
        [
            *(_signs(run) for run in range(8, 61)),
            *(
                _signs(*runs)
                for runs in [(2, 4, 6), (16, 2, 4), (16, 18, 2), (14, 16, 6), (36, 2), (50, 9)]
            ),
            *(_signs(*[4] * count) for count in (5, 7, 9, 12)),
            _signs(2, 4, 4, 4, 4),
            _signs(2, 4, 4, 4, 4, 4, 4),
            _signs(*[4] * 6, 6, 2, 2),
        ],
        lambda random: _signs(*random.choices(range(19), k=random.randint(2, 3))),
        draws=120,
        neighbours=lambda signs: [
            (signs[:k] + signs[k + 1 :],) for k in range(len(signs)) if len(signs) > 1
        ],
    ),
    full_size=FullSize(
        about="2,000 signs",
        size=2_000,
        least=20,
        make=_long_signs,
        traps=lambda: [_signs(2_000), _signs(1_977), _signs(*[9] * 200)],
    ),
    evidence=_why_flip_game,
    judges=JUDGES["flip_game"],
    if_slow=(
        Words("The whole row has too many positions for a memo. Number each length of one run."),
        Section(LESSON, "A move that splits the game"),
    ),
)


def staircase(coins: list[int]) -> bool:
    total = 0
    for count in coins[1::2]:  # the odd stairs
        total ^= count
    return total != 0


def _why_staircase(coins: list[int]) -> list[Block]:
    """A move to check by hand, which does not give the rule away."""
    if not any(coins[1:]):
        return [Words("Every coin is on stair 0, so the first player has no move.")]
    if not staircase(coins):
        return [Words("Whichever coins the first player moves, the second has a winning reply.")]
    total = _nim_sum(coins[1::2])
    stair = next(k for k in range(1, len(coins), 2) if coins[k] ^ total < coins[k])
    moved = coins[stair] - (coins[stair] ^ total)
    after = [*coins[: stair - 1], coins[stair - 1] + moved, coins[stair] - moved]
    left = joined([*after, *coins[stair + 1 :]])
    return [Words(f"Moving {moved} down from stair {stair} leaves [{left}], which is lost.")]


def _stairs(random: Random, count: int, most: int) -> Args:
    """Half of the time, the mover is lost."""
    coins = [random.randint(0, most) for _ in range(count)]
    if count > 1 and random.random() < 0.5:
        coins[1] = _nim_sum(coins[3::2])
    return (coins,)


STAIRCASE = exercise(
    staircase,
    hints=(
        "Try coins on stair 1 alone, then on stair 2 alone, then on stair 3 alone. Who wins?",
        "If your opponent moves some coins from stair 2 to stair 1, you can move the same "
        "coins on to stair 0. On which stairs can a move always be answered like that?",
        "Coins on even stairs do not count. So what does a move from an odd stair look like?",
    ),
    explanation="The odd stairs are Nim heaps, and a move from one takes coins out of that "
    "game. A move from an even stair makes a heap larger, but the other player moves the same "
    "coins on, and the heaps are as they were. Coins only go down, so that cannot go on for ever.",
    inputs=Inputs(
        "up to 4 stairs of up to 2 coins",
        lambda: [(coins,) for coins in lists_up_to(4, range(3))],
        [
            ([0, 1, 0, 2, 0, 3],),
            ([0, 1, 0, 1, 0, 2],),
            ([0, BILLION, 1, BILLION],),
            ([0, BILLION, 0, BILLION - 1],),
            *(_stairs(Random(k), 100 - k % 2, BILLION // 2) for k in range(6)),
        ],
        lambda random: _stairs(random, random.randint(7, 12), random.choice([3, 15])),
        draws=60,
        neighbours=lambda coins: [(less,) for less in shorter(coins, 0)],
    ),
    evidence=_why_staircase,
    if_slow=(
        Words(
            "No search can handle this many coins. Use yours to list the lost positions of a "
            "small staircase, and look for Nim in them."
        ),
    ),
)


QUESTIONS = {
    "recall_passing_compare": Question(
        ask="`compare` finds that your rule agrees with a brute force on every small input. What "
        "do you know?",
        right="It is right on those inputs, and is worth trying to prove",
        choices={
            "The rule is right": (
                "It may still fail on a larger input. Only a proof covers them all."
            ),
            "It is right on those inputs, and is worth trying to prove": (
                "That is how today goes: tabulate, guess a rule, test it, and then prove it."
            ),
            "Nothing at all": (
                "Most wrong rules fail on some small input, so this is good evidence."
            ),
        },
    ),
    "recall_highest_bit": Question(
        ask="In `0b1000`, you turn off the 1, and turn on any bits that you like to its right. "
        "What happens to the number?",
        right="It always gets smaller",
        choices={
            "It always gets smaller": (
                "The most that you can make is `0b0111`, which is 7. One bit is worth more than "
                "all those to its right together."
            ),
            "It may stay the same": (
                "The bits to its right are worth 4, 2 and 1, which cannot make 8."
            ),
            "It may get larger": "Even all three of them add up to only 7.",
        },
    ),
    "two_heaps": Question(
        ask="There are two heaps, of 3 stones and 5. Which move wins?",
        right="Take 2 from the heap of 5",
        choices={
            "Take the whole heap of 5": "Your opponent takes the whole heap of 3, and has won.",
            "Take 2 from the heap of 5": (
                "That leaves 3 and 3. Whatever your opponent does to one heap, you can do to "
                "the other, so you are never the one without a move."
            ),
            "Take 2 from the heap of 3": (
                "That leaves 1 and 5, and your opponent leaves 1 and 1. You take one of those "
                "stones, and they take the last."
            ),
        },
    ),
    "two_wins": Question(
        ask="Two games lie side by side. Played alone, each is a win for the mover. Who wins "
        "their sum?",
        right="It depends on the games",
        choices={
            "The mover, who can win both": (
                "Take two Nim heaps of one stone. Each wins alone, but together they lose: you "
                "take one, and your opponent takes the last."
            ),
            "The other player, since the wins cancel": (
                "They do in two equal heaps. But heaps of 1 and 2 each win alone, and together "
                "they win too."
            ),
            "It depends on the games": (
                "Any one Nim heap wins alone. Yet heaps of 1 and 1 lose, and heaps of 1 and 2 win."
            ),
        },
    ),
    "mex_gap": Question(
        ask="A position has three moves. They lead to positions with the numbers 0, 1 and 3. "
        "What is its own number?",
        right="2",
        choices={
            "2": (
                "Like a Nim heap of 2, it can move to 0 and to 1, and not to 2. We shall see "
                "that the extra move to 3 is no help to anyone."
            ),
            "3": (
                "That counts the moves. But a heap of 3 can be cut to 2, which this position "
                "cannot reach, and no move leaves a heap as it was."
            ),
            "4": (
                "That is one more than the largest. But a heap of 4 can be cut to 2, which "
                "this position cannot reach."
            ),
        },
    ),
    "kayles_split": Question(
        ask="In Kayles, a row of 1 pin has the number 1, and a row of 3 has the number 3. You "
        "knock the second pin out of a row of 5. What is the number of what you leave?",
        right="2",
        choices={
            "4": "That is 1 + 3. The numbers of games side by side are combined with XOR.",
            "2": "You leave a sum of two games, rows of 1 and 3, and 1 ^ 3 is 2.",
            "0": (
                "That is the mex of 1 and 3. Mex is for a choice between moves. These two rows "
                "come from one move, and both are still there to be played."
            ),
        },
    ),
}
