"""What every widget shares: controls, a message, a note and a picture that is never lost."""

import html
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import ipywidgets as w

from perfect_play.drawing.picture import Picture
from perfect_play.engine.game import RulesError

Action = Callable[..., object]

_FIT = {"description_width": "initial", "button_width": "auto"}


def row_of(*controls: w.Widget) -> w.Box:
    """Controls side by side, wrapping when the window is narrow."""
    return w.HBox(controls, layout={"flex_flow": "row wrap", "align_items": "center"})


def show(control: w.Widget, visible: bool) -> None:
    """Hide or reveal a control."""
    control.layout.display = None if visible else "none"


def _paragraph(text: str, style: str = "") -> str:
    # The class keeps MathJax away from dollar signs.
    return (
        '<div role="status" class="mathjax_ignore tex2jax_ignore" style="line-height:1.35;'
        f'font-size:var(--perfect-play-text, 15px);{style}">{html.escape(text)}</div>'
    )


class Panel(w.VBox):  # type: ignore[misc]
    """A subclass makes its controls with the methods here, defines `render`, and calls `lay_out`.

    An action that raises must not have changed anything: its message is shown, the control
    goes back to what it was, and the last picture stays.
    """

    picture: Picture

    def __init__(self) -> None:
        super().__init__()
        self.add_class("perfect-play")  # on a slide, the code above such a widget is hidden
        self.problem = self.note = ""
        self._problem, self._note, self._image = w.HTML(), w.HTML(), w.HTML()
        self._acting = True  # until lay_out, controls may be set without a redraw

    def render(self) -> tuple[Picture, str]:
        """The picture and the note for the present state. It may also update the controls."""
        raise NotImplementedError

    def lay_out(self, *rows: w.Widget) -> None:
        """Put the controls above the picture, and draw it. Bad arguments raise here."""
        self.children = (*rows, self._problem, self._image, self._note)
        self._redraw()
        self._acting = False

    def _redraw(self) -> None:
        picture, note = self.render()
        self._image.value = picture.html()
        self._note.value = _paragraph(note, "min-height:2.7em") if note else ""
        self.picture, self.note = picture, note

    def act(self, action: Action, undo: Action | None = None) -> None:
        """Do something and redraw. An error in a callback would otherwise be invisible."""
        if self._acting:  # a control that the action or the redraw has just set
            return
        self._acting = True
        try:
            action()
            self._redraw()
            self.problem = ""
        except Exception as error:
            expected = type(error) in (ValueError, RulesError)
            self.problem = str(error) if expected else f"{type(error).__name__}: {error}"
            if undo:
                undo()
        finally:
            self._acting = False
        style = "border-left:4px solid #e03131;padding:2px 8px"
        self._problem.value = _paragraph(self.problem[:400], style) if self.problem else ""

    def watch(self, control: w.Widget, action: Action | None = None) -> Any:
        """Act when the control's value changes. Typed text is left for the user to mend."""

        def changed(change: Any) -> None:
            undo = partial(setattr, control, "value", change.old)
            self.act(action or (lambda: None), None if isinstance(control, w.Text) else undo)

        control.observe(changed, "value")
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
        slider.layout.width = "280px"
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
        # The still picture is what a saved notebook shows, and the caption is what nbval checks.
        data, metadata = self.picture._repr_mimebundle_()
        return super()._repr_mimebundle_(**kwargs) | data, metadata

    def __repr__(self) -> str:
        return self.picture.caption if hasattr(self, "picture") else type(self).__name__
