"""The race under other rules."""

from perfect_play.problems.race.rules import Race


class MisereRace(Race):
    """Whoever makes the last move loses."""

    def ending(self, position: int) -> int:
        return 1
