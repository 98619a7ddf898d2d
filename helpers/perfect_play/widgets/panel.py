"""What every widget shares: controls, a message, a note and a picture that is never lost."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import ipywidgets as w

from perfect_play.drawing.canvas import Canvas
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.svg import escaped, to_svg
from perfect_play.drawing.theme import SMALLEST, TOP, WIDTH
from perfect_play.runtime.guard import CodeError, guarded
from perfect_play.widgets.view import View

Action = Callable[..., object]

NARROWEST = 280

_FIT = {"description_width": "initial", "button_width": "auto"}


def row_of(*controls: w.Widget) -> w.Box:
    """Controls side by side, wrapping when the window is narrow."""
    return w.HBox(controls, layout={"flex_flow": "row wrap", "align_items": "center"})


def show(control: w.Widget, visible: bool) -> None:
    """Hide or reveal a control."""
    control.layout.display = None if visible else "none"


def _nothing() -> None:
    """The action of a control whose value `render` reads."""


class Panel(w.VBox):  # type: ignore[misc]
    """A subclass makes its controls with the methods here, defines `render`, and calls `lay_out`.

    Actions and `render` run under the runner's limits, so they may call the learner's code.
    If either raises, its message is shown, the control and the panel's attributes go back to what
    they were, and the last picture stays. So replace an attribute, rather than change it in place.
    """

    reflows = False  # does `render` fit its picture to `self.width`? If not, the picture scrolls

    def __init__(self) -> None:
        super().__init__()
        self.add_class("perfect-play")  # on a slide, the code above such a widget is hidden
        self.problem = self.note = ""
        self.picture = Canvas("Nothing to draw yet", TOP).picture()
        self.view = View(self._on_click)
        self.width = WIDTH
        self.view.observe(self._on_resize, "room")
        self._first_problem = ""  # why there has been no picture so far
        self._refused: dict[Action, tuple[w.Text, str, str]] = {}  # a box, its text, the message
        self._acting = True  # until lay_out, controls may be set without a redraw

    def render(self) -> tuple[Picture, str]:
        """The picture and the note for the present state. It may also update the controls."""
        raise NotImplementedError

    def clicked(self, key: str) -> None:
        """Act on the target that has this key. It is always one of the picture on show."""
        raise NotImplementedError

    def lay_out(self, *rows: w.Widget, load: Action = _nothing, note_below: bool = False) -> None:
        """Put the controls above the picture, `load` the first state, and draw it.

        Bad arguments raise here. If the learner's code fails, the widget opens with the message.
        The note stands between the controls and the picture, unless it is asked for below.
        """
        self.children = (*rows, self.view)
        self.view.note_below = note_below
        try:
            self._redraw(load)
        except CodeError as error:
            self.problem = self._first_problem = str(error)
        self._acting = False
        self._update_view()

    def _redraw(self, action: Action) -> None:
        def work() -> None:
            action()
            self.picture, self.note = self.render()

        before = dict(self.__dict__)
        try:
            guarded(work)
        except BaseException:
            self.__dict__.update(before)  # so that the state is still that of the picture on show
            raise
        self._first_problem = ""

    def _update_view(self) -> None:
        with self.view.hold_sync():
            self.view.svg = to_svg(self.picture.scene, self.picture.caption, live=True)
            self.view.note, self.view.problem = self.note, self.problem[:400]

    def _on_resize(self, change: Any) -> None:
        width = WIDTH if change.new >= SMALLEST * WIDTH else max(NARROWEST, change.new)
        if self.reflows and width != self.width:
            self.width = width
            self.act(_nothing)

    def _on_click(self, key: str, cell: Sequence[int]) -> None:
        if any(target.key == key for target in self.picture.targets):  # or else it came too late
            self.act(partial(self.clicked, " ".join([key, *map(str, cell)])))

    def act(self, action: Action, undo: Action = _nothing) -> None:
        """Do something and redraw. An error in a callback would otherwise be invisible."""
        if self._acting:  # a control that the action or the redraw has just set
            return
        self._acting = True
        self._refused.pop(action, None)
        try:
            self._redraw(action)
            waiting = (said for box, text, said in self._refused.values() if box.value == text)
            self.problem = next(waiting, "")
        except Exception as error:
            named = self._first_problem or f"{type(error).__name__}: {error}"
            self.problem = str(error) if isinstance(error, ValueError) else named
            undo()
        finally:
            self._acting = False
        self._update_view()

    def watch(self, control: w.Widget, action: Action | None = None) -> Any:
        """Act when the control's value changes. Refused text stays, and so does its message."""
        action = action or partial(_nothing)

        def put_back(change: Any) -> None:
            if isinstance(control, w.Text):
                said = f"“{control.description}” was not taken. {self.problem}"
                self._refused[action] = control, change.new, said
            else:
                control.value = change.old

        control.observe(lambda change: self.act(action, partial(put_back, change)), "value")
        return control

    def button(self, text: str, action: Action) -> w.Button:
        """A button. It is never disabled, since that would take the keyboard focus from it."""
        button = w.Button(description=text, layout={"width": "auto", "min_width": "36px"})
        button.on_click(lambda _: self.act(action))
        return button

    def slider(
        self, name: str, value: int, least: int, most: int, action: Action | None = None
    ) -> Any:
        """A slider that reports when it is let go, so that dragging builds no backlog."""
        slider = w.IntSlider(value, min(least, value), max(most, value), description=name)
        slider.continuous_update = False
        slider.style.description_width = "initial"
        slider.layout.width = "calc(21.5 * var(--jp-widgets-font-size, 13px))"
        return self.watch(slider, action)

    def choice(self, options: Iterable[str], action: Action | None = None, index: int = 0) -> Any:
        """A row of buttons, of which one is down."""
        return self.watch(w.ToggleButtons(options=list(options), index=index, style=_FIT), action)

    def tick(self, text: str, action: Action | None = None) -> Any:
        """A checkbox."""
        return self.watch(
            w.Checkbox(description=text, indent=False, layout={"width": "auto"}), action
        )

    def text_box(self, name: str, value: str, action: Action, hint: str) -> Any:
        """A box that is read on Enter."""
        box = w.Text(value, description=name, placeholder=hint, continuous_update=False)
        box.style.description_width = "initial"
        return self.watch(box, action)

    def row_box(self, name: str, row: Sequence[int], action: Action) -> Any:
        """A box for a row of numbers."""
        return self.text_box(name, ", ".join(map(str, row)), action, "numbers, then Enter")

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        # The still picture is what a saved notebook shows.
        data, metadata = self.picture._repr_mimebundle_()
        data["text/plain"] = repr(self)
        if self.problem:
            data["text/html"] += f'<p class="mathjax_ignore">{escaped(self.problem)}</p>'
        return super()._repr_mimebundle_(**kwargs) | data, metadata

    def __repr__(self) -> str:
        return f"{self.picture.caption} {self._first_problem}".strip()
