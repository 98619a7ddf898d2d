"""A mistake in Cat and Mouse."""

from perfect_play.engine.search import solver_for
from perfect_play.problems.chase_rules import Chase
from perfect_play.tutor.inputs import Args
from perfect_play.tutor.mistake import Mistake
from perfect_play.tutor.pages import Block, Section, Words
from perfect_play.tutor.probing import Behaviour


def _moves_to_win(rooms: list[list[int]]) -> int:
    game = Chase(rooms, mouse=1, cat=2)
    return len(list(solver_for(game).line(game.start)))


def _gives_up_on_long_games(behaviour: Behaviour, args: Args) -> bool:
    """It is wrong only in calling a win a draw, and only on the wins that are longest."""
    inputs = behaviour.exercise.inputs
    cases = [args, *inputs.small(), *inputs.known(), *inputs.seeded()[:30]]
    failing = [case for case in cases if behaviour.fails(case)]
    if len(set(map(repr, failing))) < 2 or not all(behaviour.says(case, 0) for case in failing):
        return False
    seen = [case for case in cases if behaviour.expected(case) and behaviour.right_on([case])]
    longest = max((_moves_to_win(rooms) / len(rooms) for (rooms,) in seen), default=0)
    return 0 < longest <= min(_moves_to_win(rooms) / len(rooms) for (rooms,) in failing)


def _how_long(behaviour: Behaviour, args: Args) -> list[Block]:
    (rooms,) = args
    return [Words(f"In these {len(rooms)} rooms, the win takes {_moves_to_win(rooms)} moves.")]


MOVE_CAP = Mistake(
    "move-cap",
    "Your code finds the quick wins, and calls the slow ones draws. A cap on the number of moves "
    "does that, because a win can take far more moves than there are rooms. Work back from the "
    "ends, and leave as draws the positions that are never settled.",
    Section("18_games_with_cycles", "Work back from the ends"),
    _gives_up_on_long_games,
    evidence=_how_long,
)
