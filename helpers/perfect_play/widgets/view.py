"""The live picture and the words beside it. `view.js` is its other half, in the browser."""

from collections.abc import Callable
from pathlib import Path

from anywidget import AnyWidget
from ipywidgets import Widget
from traitlets import Bool, Int, Unicode

from perfect_play.drawing.theme import DARKEN, SMALLEST

ASLEEP = "This is a still picture. Run its cell to use it."

_HERE = Path(__file__)
_THEME = f".perfect-play-view {{ --darken: {DARKEN}; --smallest: {SMALLEST}; }}\n"


class View(Widget):  # type: ignore[misc]
    """What a `Screen` shows, and the news of what is clicked or typed. Its words are never markup.

    It is a plain widget, because anywidget gives a script two seconds to load, and if a busy
    machine takes longer, it drops for good all that the kernel sends to that widget.
    """

    asleep = Unicode(ASLEEP).tag(sync=True)  # what it says once its kernel has gone
    svg = Unicode().tag(sync=True)
    note = Unicode().tag(sync=True)
    problem = Unicode().tag(sync=True)
    note_below = Bool().tag(sync=True)
    room = Int().tag(sync=True)  # the width that the browser has for it, once that is known

    def __init__(self, hear: Callable[..., None]) -> None:
        super().__init__()
        self.on_msg(lambda _view, message, _buffers: hear(**message))


class Screen(AnyWidget):
    """Runs `view.js` for a view. It never changes, so it has no message to lose."""

    _esm = _HERE.with_suffix(".js").read_text(encoding="utf-8")
    _css = _THEME + _HERE.with_suffix(".css").read_text(encoding="utf-8")

    view_id = Unicode().tag(sync=True)
