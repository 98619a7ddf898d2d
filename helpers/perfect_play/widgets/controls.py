"""The controls that step through a sequence."""

from collections.abc import Callable
from functools import partial

import ipywidgets as w

from perfect_play.widgets.panel import Panel


class Stepper:
    """Back, Next, Play and a slider, over steps 0..last."""

    def __init__(self, panel: Panel, on_move: Callable[[], None] = lambda: None) -> None:
        def move(by: int) -> None:
            self.go(self.step + by)
            on_move()

        self.slider = panel.slider("step", 0, 0, 1, on_move)
        self.player = w.Play(interval=900, show_repeat=False)
        self.player.observe(lambda change: setattr(self.slider, "value", change.new), "value")
        self.controls = [
            panel.button("Back", partial(move, -1)),
            panel.button("Next", partial(move, 1)),
            self.player,
            self.slider,
        ]
        # Follow the slider only while paused, or a late echo would pull the playback back.
        self.slider.observe(self._follow, "value")

    def _follow(self, _: object) -> None:
        if not self.player.playing:
            self.player.value = self.slider.value

    @property
    def step(self) -> int:
        """The step on show."""
        return int(self.slider.value)

    def go(self, step: int) -> None:
        """Pause, and show this step or the nearest one that there is."""
        self.player.playing = False
        self.player.value = self.slider.value = max(0, min(step, self.slider.max))

    def reset(self, last: int, step: int = 0) -> None:
        """A new sequence of steps."""
        self.slider.max = self.player.max = last
        self.go(step)
