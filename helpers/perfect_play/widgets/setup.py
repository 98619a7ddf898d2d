"""A check that widgets work, whose fallback says what to do when they do not."""

from typing import Any

import ipywidgets as w

from perfect_play.widgets.view import Screen, View

_ADVICE = (
    "Widgets are not live here yet. Run this cell: a button should take this text's place.\n"
    "If it does not, reload the page and choose Run > Run All Cells.\n"
    "If there is still no button and you installed the course yourself, close JupyterLab and\n"
    "start it with `python course.py` or `perfect-play`, so that it shares one environment\n"
    "with the kernel. On a class's website, try another browser."
)


class SetupCheck(w.VBox):  # type: ignore[misc]
    """A button that answers, through the kernel, when it is pressed."""

    def __init__(self) -> None:
        button = w.Button(description="Press me")
        reply = self.view = View(lambda **_: None)  # the kind of widget that shows every picture
        reply.note = "Widgets show. Press the button to check that they answer."
        button.on_click(lambda _: setattr(reply, "note", "The kernel answered. All is well."))
        super().__init__([button, Screen(view_id=reply.model_id)])

    def __repr__(self) -> str:
        return _ADVICE

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        return dict(super()._repr_mimebundle_(**kwargs)) | {"text/plain": _ADVICE}


def check_setup() -> SetupCheck:
    """Shows a button where widgets work, and advice where they do not."""
    return SetupCheck()
