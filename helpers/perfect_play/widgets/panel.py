"""What every widget shares: controls, a message, a note and a picture that is never lost."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import ipywidgets as w

from perfect_play.drawing.canvas import Canvas
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.svg import escaped, to_svg
from perfect_play.drawing.theme import TOP, WIDTH
from perfect_play.engine.arguments import whole
from perfect_play.runtime.guard import CodeError, guarded
from perfect_play.widgets.parsing import parse_number
from perfect_play.widgets.redefined import outdated
from perfect_play.widgets.view import ASLEEP, Screen, View

Action = Callable[..., object]

NARROWEST, ROOMY = 280, 688  # between these widths, a picture that can is laid out afresh
LARGEST = 10**9  # that a slider holds

_FIT = {"description_width": "initial", "button_width": "auto"}


def row_of(*controls: w.Widget) -> w.Box:
    """Controls side by side, wrapping when the window is narrow."""
    return w.HBox(controls, layout={"flex_flow": "row wrap", "align_items": "center"})


def set_visible(control: w.Widget, visible: bool) -> None:
    """Hide or reveal a control."""
    control.layout.display = None if visible else "none"


def _set(slider: w.IntSlider, least: int, most: int, value: int) -> None:
    with slider.hold_trait_notifications():
        slider.min, slider.max, slider.value = least, most, value


def _nothing() -> None:
    """The action of a control whose value `render` reads."""


class Panel(w.VBox):  # type: ignore[misc]
    """A subclass makes its controls with the methods here, defines `render`, and calls `lay_out`.

    Actions and `render` run under the runner's limits, so they may call the learner's code.
    If either raises, its message is shown, the control and the panel's attributes go back to what
    they were, and the last picture stays. So replace an attribute, rather than change it in place.
    """

    reflows = False  # does `render` fit its picture to `self.width`? If not, the picture scrolls

    def __init__(self, *given: object) -> None:
        """`given` are the reader's functions and game, which they may go on to redefine."""
        super().__init__()
        self._given = given
        self.add_class("perfect-play")  # on a slide, the code above such a widget is hidden
        self.problem = self.note = ""
        self.aside = ""  # what else an action had to change; it is shown once
        self._readers: dict[str, Callable[[str], None]] = {}  # of what is typed, by CSS class
        self.picture = Canvas("Nothing to draw yet", TOP).picture()
        self.view = View(self._hear)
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
        self.children = (*rows, Screen(view_id=self.view.model_id))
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
        notices = [self.problem[:400], self.aside, *map(outdated, self._given)]
        with self.view.hold_sync():
            self.view.svg = to_svg(self.picture.scene, self.picture.caption, live=True)
            self.view.note, self.view.problem = self.note, " ".join(filter(None, notices))

    def _on_resize(self, change: Any) -> None:
        width = WIDTH if change.new >= ROOMY else max(NARROWEST, change.new)
        if self.reflows and width != self.width:
            self.width = width
            self.act(_nothing)

    def _hear(self, key: str, cell: Sequence[int] = (), typed: str | None = None) -> None:
        if typed is not None:
            self._readers[key](typed)
        elif any(target.key == key for target in self.picture.targets):  # or else it came too late
            self.act(partial(self.clicked, " ".join([key, *map(str, cell)])))

    def act(self, action: Action, undo: Action = _nothing) -> None:
        """Do something and redraw. An error in a callback would otherwise be invisible."""
        if self._acting:  # a control that the action or the redraw has just set
            return
        self._acting, self.aside = True, ""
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

    def _read_from(self, control: w.Widget, read: Callable[[str], None]) -> None:
        """Have view.js hand over what is typed in a control, before ipywidgets can alter it."""
        key = f"perfect-play-typed-{len(self._readers)}"
        self._readers[key] = read
        control.add_class(key)

    def button(self, text: str, action: Action, once: bool = False) -> w.Button:
        """A button, which with `once` takes a double click as one.

        It is never disabled, since that would take the keyboard focus from it.
        """
        button = w.Button(description=text, layout={"width": "auto", "min_width": "36px"})
        button.on_click(lambda _: self.act(action))
        return button.add_class("perfect-play-once") if once else button

    def slider(
        self,
        name: str,
        value: int,
        least: int,
        most: int,
        action: Action | None = None,
        stretches: bool = False,
    ) -> Any:
        """A slider that reports when it is let go, so that dragging builds no backlog.

        A number typed beyond its ends is refused, unless it `stretches` to hold that number.
        """
        slider = w.IntSlider(value, min(least, value), max(most, value), description=name)
        slider.continuous_update = False
        slider.style.description_width = "initial"
        slider.layout.width = "calc(21.5 * var(--jp-widgets-font-size, 13px))"

        def take(text: str) -> None:
            number, before = parse_number(text), (slider.min, slider.max, slider.value)
            if not (stretches or slider.min <= number <= slider.max):
                raise ValueError(
                    f"“{name}” goes from {slider.min:,} to {slider.max:,} here, "
                    f"so {number:,} was not taken."
                )
            whole(f"“{name}”", number, -LARGEST, LARGEST)
            _set(slider, min(slider.min, number), max(slider.max, number), number)
            try:
                self._redraw(action or _nothing)
            except Exception:
                _set(slider, *before)
                raise

        self._read_from(slider, lambda text: self.act(partial(take, text)))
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

    def lines_box(self, name: str, value: str, take: Callable[[str], None]) -> w.Box:
        """A box of several lines. Enter adds a line there, so a button hands them over."""
        box = w.Textarea(value, description=name, rows=min(6, value.count("\n") + 2))
        box.style.description_width = "initial"
        return row_of(box, self.button("Apply", lambda: take(box.value)))

    def answer_box(self, answer: Callable[[str], None], hint: str) -> Any:
        """A box that the browser empties on Enter, so that the next answer can follow at once."""

        def left_in_it() -> None:
            if box.value.strip():
                answer(box.value)
            box.value = ""

        box = self.text_box("Your answer", "", left_in_it, hint)
        self._read_from(box, lambda text: self.act(partial(answer, text)))
        return box

    def row_box(self, name: str, row: Sequence[int], action: Action) -> Any:
        """A box for a row of numbers."""
        return self.text_box(name, ", ".join(map(str, row)), action, "numbers, then Enter")

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        # The still picture is what a saved notebook shows.
        data, metadata = self.picture._repr_mimebundle_()
        data["text/plain"] = repr(self)
        words = f"{escaped(self.problem)} <small>{ASLEEP}</small>".strip()
        data["text/html"] += f'<p class="mathjax_ignore">{words}</p>'
        return super()._repr_mimebundle_(**kwargs) | data, metadata

    def __repr__(self) -> str:
        return f"{self.picture.caption} {self._first_problem}".strip()
