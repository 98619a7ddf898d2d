"""Predict-first questions. They are plain HTML, so they also work with no kernel."""

import re
from dataclasses import dataclass
from html import escape

from perfect_play.tutor.pages import BLUE


@dataclass(frozen=True, repr=False)
class Question:
    """A question, and for each choice the explanation that opens when it is clicked."""

    ask: str
    right: str
    choices: dict[str, str]

    def __repr__(self) -> str:
        return "\n".join([f"Predict: {self.ask}", *(f"  - {choice}" for choice in self.choices)])

    def _repr_html_(self) -> str:
        choices = "".join(
            f'<details style="margin:0.4em 0"><summary>{_marked(choice)}</summary>'
            f'<p style="margin:0.2em 0 0.2em 1.2em"><strong>'
            f"{'Right.' if choice == self.right else 'Not quite.'}</strong> {_marked(why)}</p>"
            "</details>"
            for choice, why in self.choices.items()
        )
        return (
            f'<div style="border-left:4px solid {BLUE};padding:0.1em 0.9em;max-width:52em">'
            f'<p style="margin:0.4em 0"><strong>Predict.</strong> {_marked(self.ask)}</p>'
            f"{choices}</div>"
        )


def _marked(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))
