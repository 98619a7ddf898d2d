"""Turns of the dice game Pig: roll for a larger pot, or stop before a 1 takes it."""

from collections.abc import Sequence
from random import Random

from perfect_play.drawing.canvas import Canvas
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.theme import FOOT, MARGIN, TOP
from perfect_play.engine.arguments import whole
from perfect_play.engine.errors import public
from perfect_play.engine.words import counted, joined
from perfect_play.widgets.panel import Panel, row_of

CAP = 30  # a pot of this size ends the turn, so a turn has at most 15 rolls
SHOWN = 15  # how many of the latest scores
SIZE, ACROSS = 46, 55


def pot_of(faces: Sequence[int]) -> int:
    """What these rolls are worth.

    >>> pot_of([4, 6]), pot_of([4, 6, 1])
    (10, 0)
    """
    return 0 if 1 in faces else sum(faces)


def _title(faces: Sequence[int], is_over: bool) -> str:
    if not faces:
        return "The pot is empty. Will you roll?"
    if 1 in faces:
        return "You rolled a 1, so this turn scores nothing"
    if not is_over:
        return f"The pot is {sum(faces)}. Roll again, or stop?"
    why = f"The pot has reached {CAP}" if sum(faces) >= CAP else "You stopped"
    return f"{why}, so this turn scores {sum(faces)}"


def dice_picture(faces: Sequence[int], is_over: bool, scores: Sequence[int]) -> Picture:
    """This turn's rolls, over the scores of the latest turns."""
    canvas = Canvas(_title(faces, is_over), TOP + 170 + FOOT)
    xs = [MARGIN + SIZE / 2 + ACROSS * k for k in range(SHOWN + 1)]
    canvas.text(MARGIN, TOP + 10, "This turn's rolls", 16, align=0)
    for x, face in zip(xs, faces, strict=False):
        canvas.box(x, TOP + 50, SIZE, SIZE, "loss" if face == 1 else "on", [str(face)], 22)
    if not is_over:
        canvas.box(xs[len(faces)], TOP + 50, SIZE, SIZE, "more", ["?"], 22)
    record = "No turn has finished yet"
    if scores:
        record = f"Your average over {counted(len(scores), 'turn')} is "
        record += f"{sum(scores) / len(scores):.2f}"
    canvas.text(MARGIN, TOP + 100, record, 16, align=0)
    for x, score in zip(xs, scores[-SHOWN:], strict=False):
        canvas.box(x, TOP + 140, SIZE, SIZE, "value" if score else "loss", [str(score)], 17)
    canvas.legend([("on", "added to the pot"), ("value", "a turn's score"), ("loss", "pot lost")])
    return canvas.picture(f"Rolls: {joined(faces)}. {record}." if faces else f"{record}.")


class DiceGame(Panel):
    """One turn after another, with the average score."""

    def __init__(self, random: Random) -> None:
        super().__init__()
        self.random = random
        self._restart()
        roll, stop = self.button("Roll", self._roll), self.button("Stop", self._stop)
        self.lay_out(row_of(roll, stop, self.button("Restart", self._restart)))

    def _restart(self) -> None:
        self.faces: list[int] = []
        self.scores: list[int] = []
        self.is_over = False

    def _roll(self) -> None:
        self.faces = [*([] if self.is_over else self.faces), self.random.randint(1, 6)]
        self.is_over = False
        if not 0 < pot_of(self.faces) < CAP:
            self._stop()

    def _stop(self) -> None:
        if self.faces and not self.is_over:
            self.scores, self.is_over = [*self.scores, pot_of(self.faces)], True

    def render(self) -> tuple[Picture, str]:
        is_rolling = self.faces and not self.is_over
        note = "Press Stop to score the pot." if is_rolling else "Press Roll to begin a turn."
        return dice_picture(self.faces, self.is_over, self.scores), note


@public
def play_dice(seed: int | None = None) -> DiceGame:
    """Play turns of Pig: a roll of 2 to 6 joins the pot, a 1 loses it, and at 30 you must stop.

    With a `seed`, the rolls are the same on every run.

    >>> play_dice()
    The pot is empty. Will you roll? No turn has finished yet.
    """
    return DiceGame(Random(None if seed is None else whole("seed", seed, 0, 10**9)))
