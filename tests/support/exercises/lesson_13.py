"""Brute forces and attempts for the exercises of lesson 13."""

from functools import cache
from itertools import accumulate, combinations, pairwise

from support.exercises.kinds import brute_force, right, slip, small_only, wrong
from support.exercises.tools import minimax, subsets


@brute_force
def ticket_brute(piles, tickets=2):
    takes = (1, 2)[: min(len(piles), 1 + tickets)]
    return max(
        (sum(piles[:k]) - ticket_brute(piles[k:], tickets - k + 1) for k in takes), default=0
    )


slip("ticket_brute", "takes.count(2) < 2", "takes.count(2) <= 2")


@brute_force
def ticket_margin(piles):
    return ticket_brute(piles)


slip("ticket_margin", "tickets - 1", "tickets")


@brute_force
def toll_table(tolls):
    ways = ((0, *stones, len(tolls)) for stones in subsets(range(1, len(tolls))))
    legal = (way for way in ways if all(b - a <= 2 for a, b in pairwise(way)))
    return min(sum(tolls[i] for i in way[:-1]) for way in legal)


slip("toll_table", "reversed(range(len(tolls)))", "range(len(tolls))")


@brute_force
def stretch_sums(values, stretches):
    return [sum(values[i : j + 1]) for i, j in stretches]


slip("stretch_sums", "before[j + 1]", "before[j]")


@wrong("stretch_sums")
def prefix_too_many(values, stretches):
    return [sum(values[: j + 1]) - sum(values[: i + 1]) for i, j in stretches]


@right("stretch_sums")
def by_accumulate(values, stretches):
    upto = list(accumulate(values))
    return [upto[j] - upto[i] + values[i] for i, j in stretches]


def from_the_front(piles, allowed):
    """The first player's lead, if `allowed(takes so far)` gives the sizes of a take."""

    def moves(takes, sign):
        rest = piles[sum(takes) :]
        return [(sum(rest[:k]), (*takes, k)) for k in allowed(takes) if k <= len(rest)]

    return minimax((), moves)


@brute_force
def front_margin(piles):
    return from_the_front(piles, lambda takes: (1, 2, 3))


slip("front_margin", "- margin[i + take]", "+ margin[i + take]")


@wrong("front_margin")
def grabs_the_most(piles):
    take = max((1, 2, 3), key=lambda k: sum(piles[:k]))
    return sum(piles[:take]) - grabs_the_most(piles[take:]) if piles else 0


@wrong("front_margin")
def may_pass(piles):
    return max([0] + [sum(piles[:k]) - may_pass(piles[k:]) for k in (1, 2, 3) if piles])


@right("front_margin")
def scores_not_margins(piles):
    scores, total = [0, 0, 0], 0
    for pile in piles[::-1]:
        total += pile
        scores = [total - min(scores), *scores[:2]]
    return 2 * scores[0] - total


@brute_force
def no_copying(piles):
    return from_the_front(piles, lambda takes: {1, 2, 3} - set(takes[-1:]))


slip("no_copying", "margin[0][0]", "margin[0][1]")


@wrong("no_copying")
def key_without_the_last_take(piles):
    memo = {}

    def margin(i, last):
        if i not in memo:
            takes = [k for k in (1, 2, 3) if k != last and i + k <= len(piles)]
            memo[i] = max((sum(piles[i : i + k]) - margin(i + k, k) for k in takes), default=0)
        return memo[i]

    return margin(0, 0)


@right("no_copying")
def table_of_last_takes(piles):
    margin = {}
    for i in range(len(piles), -1, -1):
        for last in range(4):
            takes = [k for k in (1, 2, 3) if k != last and i + k <= len(piles)]
            margin[i, last] = max(
                (sum(piles[i : i + k]) - margin[i + k, k] for k in takes), default=0
            )
    return margin[0, 0]


@brute_force
def best_trades(prices, fee):
    days = (chosen for chosen in subsets(prices) if len(chosen) % 2 == 0)
    return max(sum(d[1::2]) - sum(d[::2]) - fee * len(d) // 2 for d in days)


slip("best_trades", "- fee ", "")


@wrong("best_trades")
def every_rise(prices, fee):
    return sum(max(0, b - a - fee) for a, b in pairwise(prices))


@wrong("best_trades")
def one_trade(prices, fee):
    return max([0] + [b - a - fee for a, b in combinations(prices, 2)])


@right("best_trades")
def cash_and_stock(prices, fee):
    cash, stock = 0, -prices[0]
    for price in prices:
        cash, stock = max(cash, stock + price - fee), max(stock, cash - price)
    return cash


@small_only("best_trades")
def price_paid_in_the_state(prices, fee):
    @cache
    def profit(day, paid):
        if day == len(prices):
            return 0
        act = (
            prices[day] - paid - fee + profit(day + 1, 0) if paid else profit(day + 1, prices[day])
        )
        return max(act, profit(day + 1, paid))

    return profit(0, 0)


@small_only("stretch_sums")
def sums_each_slice(values, stretches):
    return [sum(values[i : j + 1]) for i, j in stretches]


@small_only("front_margin")
def sums_the_rest(piles):
    score = [0] * (len(piles) + 3)
    for i in reversed(range(len(piles))):
        score[i] = sum(piles[i:]) - min(score[i + 1 : i + 4])
    return 2 * score[0] - sum(piles)


@small_only("best_trades")
def every_day_of_buying(prices, fee):
    best = [0]
    for day, price in enumerate(prices):
        sales = (best[bought] + price - prices[bought] - fee for bought in range(day))
        best.append(max([best[-1], *sales]))
    return best[-1]


@wrong("best_trades")
def sells_when_the_fall_pays_the_fee(prices, fee):
    profit, low, high = 0, prices[0], prices[0]
    for price in prices:
        if high - price > fee:
            profit, low, high = profit + max(0, high - low - fee), price, price
        high = max(high, price)
    return profit + max(0, high - low - fee)
