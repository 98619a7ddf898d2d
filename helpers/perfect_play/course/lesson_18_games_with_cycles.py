"""Lesson 18: working back from the ends, where a position can come back."""

from collections import deque
from collections.abc import Iterator
from itertools import combinations, product
from random import Random

from perfect_play.course.authoring import exercise
from perfect_play.course.judges import JUDGES
from perfect_play.engine.search import solver_for
from perfect_play.problems.chase_mistakes import MOVE_CAP
from perfect_play.problems.chase_rules import Chase
from perfect_play.tutor.evidence import joined, table
from perfect_play.tutor.exercise import FullSize
from perfect_play.tutor.inputs import Args, Inputs, sets_of_pairs
from perfect_play.tutor.pages import Block, Section, Table, Words
from perfect_play.tutor.plans import if_small
from perfect_play.tutor.question import Question

Moves = list[list[int]]

COUNT_DOWN = (
    Words(
        "A search from each position in turn repeats its work, and so does a sweep over all the "
        "positions for each new verdict. Start at the ends, and follow each move backwards once."
    ),
    Section("18_games_with_cycles", "Keep a count"),
)


def _small_graphs() -> Iterator[Args]:
    for n in (1, 2, 3):
        for pairs in sets_of_pairs(n):
            yield ([[b for a, b in pairs if a == position] for position in range(n)],)


def _draw_graph(random: Random) -> Args:
    n, most = random.randint(4, 12), random.randint(1, 3)
    sizes = random.choices(range(most + 1), [1] + [3] * most, k=n)
    return ([random.sample(range(n), size) for size in sizes],)


def _without(graph: Moves, gone: int) -> Moves:
    rows = graph[:gone] + graph[gone + 1 :]
    return [[b - (b > gone) for b in row if b != gone] for row in rows]


def _smaller_graphs(moves: Moves) -> Iterator[Args]:
    if 1 < len(moves) <= 12:
        yield from ((_without(moves, gone),) for gone in range(len(moves)))
        for a, row in enumerate(moves):
            for b in row:
                yield ([*moves[:a], [c for c in row if c != b], *moves[a + 1 :]],)


def _ladder(random: Random, n: int) -> Args:
    """Long lines of play, in shuffled order. The top tenth can also go round."""
    names = random.sample(range(n), n)
    moves: Moves = [[] for _ in range(n)]
    for k in range(1, n):
        rungs = {k - 1, max(0, k - random.randint(1, 3))}
        if k > 0.9 * n:
            rungs |= {min(n - 1, k + 1)}
        moves[names[k]] = [names[rung] for rung in sorted(rungs)]
    return (moves,)


def _all_forward(n: int) -> Moves:
    return [list(range(a + 1, n)) for a in range(n)]


GRAPHS = Inputs(
    "up to 3 positions, and no move that stays put",
    _small_graphs,
    [
        ([[0]],),
        ([[0, 1], []],),
        ([[1, 2], [2, 3], [1], []],),
        ([[1, 2], [2, 3], [1], [4], []],),
        (_all_forward(30),),
        _ladder(Random(0), 100),
    ],
    _draw_graph,
    draws=300,
    neighbours=_smaller_graphs,
)


def won_at_once(moves: list[list[int]]) -> list[int]:
    ends = {p for p in range(len(moves)) if not moves[p]}
    return [p for p in range(len(moves)) if any(after in ends for after in moves[p])]


def _why_won_at_once(moves: Moves) -> list[Block]:
    rows = ((p, next(after for after in moves[p] if not moves[after])) for p in won_at_once(moves))
    return table("These moves leave the opponent stuck:", ("From", "To"), rows) or [
        Words("No move leads to a position that has no move.")
    ]


WON_AT_ONCE = exercise(
    won_at_once,
    hints=(
        "An end is a position whose list of moves is empty.",
        "One good move is enough, so ask whether `any` of the positions in `moves[p]` is among the "
        "ends.",
    ),
    explanation="These verdicts are certain, whatever the other moves lead to, and however many "
    "cycles there are. The rest of the lesson carries on from here.",
    inputs=GRAPHS,
    evidence=_why_won_at_once,
)


def safe_positions(moves: list[list[int]]) -> list[int]:
    comes_from: list[list[int]] = [[] for _ in moves]
    for position, targets in enumerate(moves):
        for after in targets:
            comes_from[after].append(position)
    open_moves = [len(targets) for targets in moves]
    queue = deque(p for p in range(len(moves)) if open_moves[p] == 0)
    safe = []
    while queue:
        position = queue.popleft()
        safe.append(position)
        for before in comes_from[position]:
            open_moves[before] -= 1
            if open_moves[before] == 0:
                queue.append(before)
    return sorted(safe)


@if_small
def _why_safe_positions(moves: Moves) -> list[Block]:
    safe, rows = safe_positions(moves), []
    for position in range(len(moves)):
        walk = [position]
        while position not in safe and walk[-1] not in walk[:-1]:
            walk.append(next(after for after in moves[walk[-1]] if after not in safe))
        if position not in safe:
            rows.append((str(position), f"no: {joined(walk, ' → ')} goes round"))
        elif moves[position]:
            rows.append((str(position), f"yes: it leads only to {joined(moves[position])}"))
        else:
            rows.append((str(position), "yes: it has no move"))
    return [Table(("Position", "Safe?"), tuple(rows))]


SAFE_POSITIONS = exercise(
    safe_positions,
    hints=(
        "`open_moves[p]` counts the moves from `p` that are not yet known to lead somewhere safe. "
        "Which positions are safe before anything else is known?",
        "`position` has just turned out to be safe, so `before` has one open move fewer. It is "
        "safe itself when it has none left.",
    ),
    explanation="A position is safe when all of its moves lead to safe ones, which is the rule "
    "for a loss, with the same count. A position that can reach a cycle never gets down to 0.",
    inputs=GRAPHS,
    full_size=FullSize(about="10,000 positions", size=10_000, make=_ladder),
    evidence=_why_safe_positions,
    judges=JUDGES["safe_positions"],
    if_slow=COUNT_DOWN,
)


def misere_lengths(moves: list[list[int]]) -> list[int]:
    comes_from: list[list[int]] = [[] for _ in moves]
    for position, targets in enumerate(moves):
        for after in targets:
            comes_from[after].append(position)
    open_moves = [len(targets) for targets in moves]
    left = [-1 if targets else 0 for targets in moves]
    queue = deque(p for p in range(len(moves)) if left[p] == 0)
    while queue:
        position = queue.popleft()
        loses = left[position] % 2 == 1
        for before in comes_from[position]:
            open_moves[before] -= 1
            if left[before] == -1 and (loses or open_moves[before] == 0):
                left[before] = left[position] + 1
                queue.append(before)
    return left


@if_small
def _why_misere_lengths(moves: Moves) -> list[Block]:
    left, rows = misere_lengths(moves), []
    for position, length in enumerate(left):
        if length == 0:
            why = "wins: it has no move"
        elif length == -1:
            after = next(after for after in moves[position] if left[after] == -1)
            why = f"draws: no move wins, and the move to {after} does not lose"
        else:
            after = next(after for after in moves[position] if left[after] == length - 1)
            how = "loses, most slowly" if length % 2 else "wins, most quickly"
            why = f"{how} by moving to {after}"
        rows.append((str(position), str(length), why))
    return [Table(("Position", "Moves left", "The mover"), tuple(rows))]


MISERE_LENGTHS = exercise(
    misere_lengths,
    hints=(
        "Turn the moves round first, as in `safe_positions`, so that you can find the positions "
        "that lead to a given one. Start every answer at -1, and the ends at 0.",
        "The ends now win, so an even number of moves left is a win for the mover, and an odd "
        "number a loss.",
        "One move to a loss settles a position at once. Otherwise it waits until its count is 0. "
        "Take positions from the front of the queue, and never settle one twice.",
    ),
    explanation="Only the verdict of the ends has changed, and with it the meaning of odd and "
    "even. The queue still meets the quickest win first, and the slowest loss last.",
    inputs=GRAPHS,
    full_size=FullSize(about="50,000 positions", size=50_000, make=_ladder),
    evidence=_why_misere_lengths,
    if_slow=COUNT_DOWN,
)


def cat_and_mouse(rooms: list[list[int]]) -> int:
    mouse_side, cat_side = 1, 2
    winner, open_moves = {}, {}  # by position: (mouse's room, cat's room, the side to move)
    for cat in range(1, len(rooms)):
        winner[0, cat, cat_side] = mouse_side
        winner[cat, cat, mouse_side] = winner[cat, cat, cat_side] = cat_side
        for mouse in range(1, len(rooms)):
            open_moves[mouse, cat, mouse_side] = len(rooms[mouse])
            open_moves[mouse, cat, cat_side] = len([room for room in rooms[cat] if room != 0])
    queue = deque(winner)
    while queue:
        mouse, cat, mover = position = queue.popleft()
        if mover == cat_side:  # so the mouse has just moved
            earlier = [(room, cat, mouse_side) for room in rooms[mouse] if room != 0]
        else:
            earlier = [(mouse, room, cat_side) for room in rooms[cat] if room != 0]
        for before in earlier:
            if before not in winner:
                open_moves[before] -= 1
                if winner[position] == before[2] or open_moves[before] == 0:
                    winner[before] = winner[position]
                    queue.append(before)
    return winner.get((1, 2, mouse_side), 0)


def _rooms(n: int, doors: list[tuple[int, int]]) -> Moves:
    rooms: list[set[int]] = [set() for _ in range(n)]
    for a, b in doors:
        rooms[a].add(b)
        rooms[b].add(a)
    return [sorted(neighbours) for neighbours in rooms]


def _is_a_house(rooms: Moves) -> bool:
    """Can every room be reached from the hole, and has each a neighbour that the cat may enter?"""
    reached = {0}
    for _ in rooms:
        reached |= {b for a in reached for b in rooms[a]}
    return len(reached) == len(rooms) >= 3 and all(set(row) - {0} for row in rooms)


def _small_houses() -> Iterator[Args]:
    for n in (3, 4):
        pairs = list(combinations(range(n), 2))
        for kept in sorted(product((False, True), repeat=len(pairs)), key=sum):
            yield (_rooms(n, [pair for pair, keep in zip(pairs, kept, strict=True) if keep]),)


def _house(random: Random, n: int, extra: int) -> Moves:
    """A tree of rooms, with some extra doors, and one or two to the hole."""
    order = random.sample(range(1, n), n - 1)
    doors = [(order[k], random.choice(order[max(0, k - 3) : k])) for k in range(1, n - 1)]
    doors += random.sample(list(combinations(order, 2)), extra)
    far = [room for room in order if room != 1]
    return _rooms(n, doors + [(0, room) for room in random.choices(far, k=random.randint(1, 2))])


def _smaller_houses(rooms: Moves) -> Iterator[Args]:
    if len(rooms) <= 12:
        yield from ((_without(rooms, gone),) for gone in range(3, len(rooms)))
        doors = [(a, b) for a, row in enumerate(rooms) for b in row if a < b]
        for door in doors:
            yield (_rooms(len(rooms), [other for other in doors if other != door]),)


@if_small
def _why_cat_and_mouse(rooms: Moves) -> list[Block]:
    game = Chase(rooms, mouse=1, cat=2)
    search = solver_for(game)
    line = list(search.line(game.start))
    steps = [f"{('mouse', 'cat')[k % 2]} to {option.move}" for k, option in enumerate(line)]
    value = search.value(game.start)
    if value == 0:
        return [Words(f"Neither can force a win. Best play goes round: {', '.join(steps)}, …")]
    if value < 0 and (not line or line[-1].position[0] != line[-1].move):
        steps.append("and the mouse can only step onto the cat")
    winner = "mouse" if value > 0 else "cat"
    return [Words(f"The {winner} wins. Best play: {', '.join(steps).removeprefix('and ')}.")]


# The cat needs 30 moves to win in the first, and 54 in the second, so a search that calls a long
# game a draw gets them wrong.
LONG_CHASES = [
    [
        *[[9], [2, 4, 5, 6, 7], [1, 6, 7, 8], [4, 6, 7, 8], [1, 3, 5, 9]],
        *[[1, 4, 9], [1, 2, 3, 8, 9], [1, 2, 3], [2, 3, 6], [0, 4, 5, 6]],
    ],
    [
        *[[7], [2, 3, 6], [1, 9, 11], [1, 5, 10, 13], [8, 9, 13], [3, 10, 13], [1, 9, 11, 12, 13]],
        *[
            [0, 10, 12, 13],
            [4, 10, 12],
            [2, 4, 6, 11],
            [3, 5, 7, 8, 13],
            [2, 6, 9, 12],
            [6, 7, 8, 11],
            [3, 4, 5, 6, 7, 10],
        ],
    ],
]

CAT_AND_MOUSE = exercise(
    cat_and_mouse,
    hints=(
        "A position is the mouse's room, the cat's room, and whose turn it is. With 50 rooms "
        "there are under 5,000, so you can afford to list them all, with their moves.",
        "There are two kinds of end: the mouse is in room 0, or both are in one room. Store who "
        "wins each, and not only that the game is over.",
        "Work back with a queue. A position is settled by one move that wins for its mover, or "
        "when all its moves are known to lose. Do not count the hole among the cat's moves.",
    ),
    explanation="Doors work both ways, so the positions before this one are found by moving the "
    "last mover back. A start that is never settled is a draw. No limit on the number of moves "
    "is needed, and small ones are wrong: with 10 rooms, a win can take 30 moves.",
    inputs=Inputs(
        "3 or 4 rooms",
        _small_houses,
        [
            ([[2], [2, 3, 4], [0, 1, 3, 5], [1, 2], [1, 5], [2, 4]],),
            *((rooms,) for rooms in LONG_CHASES),
            (_house(Random(1), 16, 10),),
        ],
        lambda random: (_house(random, random.randint(5, 9), random.randint(0, 4)),),
        draws=400,
        neighbours=_smaller_houses,
        allows=_is_a_house,
    ),
    full_size=FullSize(
        about="50 rooms",
        size=50,
        least=6,
        make=lambda random, n: (_house(random, n, n),),
        traps=lambda: [(_house(Random(extra), 50, extra),) for extra in (0, 5, 20, 600)],
    ),
    evidence=_why_cat_and_mouse,
    mistakes=(MOVE_CAP,),
    judges=JUDGES["cat_and_mouse"],
    if_slow=COUNT_DOWN,
)


QUESTIONS = {
    "recall_queue_order": Question(
        ask="In which order does breadth-first search take states from its queue?",
        right="The nearest to the start first",
        choices={
            "The nearest to the start first": (
                "New states join at the back, so all those one step away go before any that are "
                "two away."
            ),
            "The newest first": "That is a stack, which follows one line as deep as it goes.",
            "In no order that you can rely on": (
                "The queue keeps the order in which they were met, and we shall rely on it today."
            ),
        },
    ),
    "recall_memo_promise": Question(
        ask="When is it safe to store an answer in a memo, under some key?",
        right="When the key alone fixes the answer",
        choices={
            "Whenever the call has returned": (
                "Lesson 03 stored finished answers under `remaining` alone, and went wrong."
            ),
            "Only when the key is a number": (
                "Any value that can be a dict key will do, such as a tuple."
            ),
            "When the key alone fixes the answer": (
                "If the answer also depends on something else, a later call may be handed the "
                "wrong one."
            ),
        },
    ),
    "four_positions": Question(
        ask="You are to move at S. What happens with best play?",
        right="You win, by moving to B",
        choices={
            "You win, by moving to A": "Your opponent then moves to End, and you have no move.",
            "You win, by moving to B": (
                "From B your opponent can only go to A. You move to End, and they have no move."
            ),
            "It is a draw, between A and B": (
                "The token could go to and fro for ever, but whoever moves at A would rather win."
            ),
        },
    ),
    "never_settled": Question(
        ask="We settle all that we can, and some positions still have no verdict. What are they?",
        right="Draws",
        choices={
            "Draws": (
                "None has a winning move, and each has a move to another of them. Both players "
                "can stay among them for ever, and whoever leaves loses."
            ),
            "Losses, because no winning move was found": (
                "A loss needs every move to lose. Each of these has a move that is still open."
            ),
            "It depends on the order in which we worked": (
                "A verdict that follows now still follows later, so every order settles the "
                "same positions."
            ),
        },
    ),
    "any_winning_move": Question(
        ask="You start in a won position, and always move to one that is lost for your opponent. "
        "Must you win?",
        right="No: the game may never end",
        choices={
            "Yes: every such move is a winning move": (
                "That is true when every move uses something up. Here a move may keep the win "
                "and bring it no nearer."
            ),
            "No: the game may never end": (
                "You cannot lose, and you could win at any time. But the won positions may form "
                "a cycle, and you may keep going round it."
            ),
            "No: you may still lose": (
                "Every reply to such a move gives you a won position again, so you always have "
                "a move."
            ),
        },
    ),
}
