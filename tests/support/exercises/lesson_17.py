"""Brute forces and attempts for the exercises of lesson 17."""

from functools import cache, reduce
from itertools import count, groupby
from operator import xor

from support.exercises.kinds import brute_force, right, slip, small_only, wrong


def mover_wins(start, moves):
    """A search of whole positions, which knows nothing of XOR or mex."""

    @cache
    def wins(position):
        return any(not wins(after) for after in moves(position))

    return wins(start)


def one_pile_less(piles, takes):
    for k, pile in enumerate(piles):
        yield from ((*piles[:k], pile - take, *piles[k + 1 :]) for take in takes if take <= pile)


@brute_force
def odd_columns(heaps):
    return [column for column in (1, 2, 4, 8) if reduce(xor, heaps) & column]


slip("odd_columns", "ones % 2 == 1", "ones == 1")


@brute_force
def nim_moves(heaps):
    def moves(position):
        return one_pile_less(position, range(1, max(heaps) + 1))

    return sum(not mover_wins(after, moves) for after in moves(tuple(heaps)))


slip("nim_moves", "wanted < heap", "wanted <= heap")
slip("nim_moves", "wanted < heap", "wanted != heap")
slip("nim_moves", "wanted < heap", "0 < total <= heap")


@right("nim_moves")
def heaps_with_the_top_odd_bit(heaps):
    total = reduce(xor, heaps)
    return sum(heap >> total.bit_length() - 1 & 1 for heap in heaps) if total else 0


@brute_force
def take_away(piles, takes):
    return mover_wins(tuple(piles), lambda position: one_pile_less(position, takes))


slip("take_away", "total ^= number[pile]", "total += number[pile]")
slip("take_away", "total ^= number[pile]", "total ^= number[pile] > 0")
slip("take_away", "total ^= number[pile]", "total ^= pile")
slip("take_away", "take <= pile", "take < pile")


@wrong("take_away")
def as_if_every_smaller_take_were_allowed(piles, takes):
    return reduce(xor, (pile % (max(takes) + 1) for pile in piles)) != 0


@right("take_away")
def reached_numbers_as_bits(piles, takes):
    reached, number = [0] * (max(piles) + max(takes) + 1), []
    for pile in range(max(piles) + 1):
        lowest_missing = ~reached[pile] & reached[pile] + 1
        number.append(lowest_missing.bit_length() - 1)
        for take in takes:
            reached[pile + take] |= lowest_missing
    return reduce(xor, (number[pile] for pile in piles)) > 0


@small_only("take_away")
def a_table_for_each_pile(piles, takes):
    total = 0
    for pile in piles:
        number = []
        for size in range(pile + 1):
            reached = {number[size - take] for take in takes if take <= size}
            number.append(min(set(range(len(takes) + 1)) - reached))
        total ^= number[pile]
    return total != 0


@brute_force
def flip_game(signs):
    def moves(row):
        flips = (row[:k] + "--" + row[k + 2 :] for k in range(len(row)) if row[k : k + 2] == "++")
        return ["-".join(sorted(run for run in f.split("-") if len(run) > 1)) for f in flips]

    return mover_wins(signs, moves)


slip("flip_game", "number[left] ^ number", "number[left] + number")
slip("flip_game", "range(run - 1)", "range(1, run - 1)")
slip("flip_game", "total ^= number[run]", "total ^= number[run] > 0")


@wrong("flip_game")
def counts_the_pairs(signs):
    return signs.count("++") % 2 == 1


@right("flip_game")
def half_of_the_splits(signs):
    @cache
    def number(run):
        reached = {number(left) ^ number(run - 2 - left) for left in range(run // 2)}
        return next(k for k in count() if k not in reached)

    runs = [len(list(run)) for sign, run in groupby(signs) if sign == "+"]
    for run in range(max(runs, default=0)):  # Upward, so that the recursion stays shallow.
        number(run)
    return reduce(xor, map(number, runs), 0) != 0


@brute_force
def staircase(coins):
    def moves(row):
        for k in range(1, len(row)):
            for moved in range(1, row[k] + 1):
                yield (*row[: k - 1], row[k - 1] + moved, row[k] - moved, *row[k + 1 :])

    return mover_wins(tuple(coins), moves)


slip("staircase", "coins[1::2]", "coins[::2]")
slip("staircase", "coins[1::2]", "coins[1:]")
slip("staircase", "total ^= count", "total += count")


@wrong("staircase")
def counts_single_steps(coins):
    return sum(stair * here for stair, here in enumerate(coins)) % 2 == 1


@right("staircase")
def column_by_column(coins):
    odd = [here for stair, here in enumerate(coins) if stair % 2]
    return any(sum(here >> place & 1 for here in odd) % 2 for place in range(30))


@wrong("take_away")
def mex_only_up_to_five(piles, takes):
    number = []
    for pile in range(max(piles) + 1):
        seen = {number[pile - take] for take in takes if take <= pile}
        number.append(next((k for k in range(5) if k not in seen), 5))
    return reduce(xor, (number[pile] for pile in piles)) != 0


@wrong("flip_game")
def period_from_the_start(signs):
    number = []
    for run in range(34):
        seen = {number[left] ^ number[run - 2 - left] for left in range(run - 1)}
        number.append(next(k for k in count() if k not in seen))
    return reduce(xor, (number[len(run) % 34] for run in signs.split("-"))) != 0
