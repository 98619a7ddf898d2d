"""Predict-first questions. They are plain HTML, so they also work with no kernel."""

import difflib
import re
import tomllib
from dataclasses import dataclass
from functools import cache
from html import escape
from importlib.resources import files

from .pages import BLUE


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


@cache
def questions() -> dict[str, Question]:
    """Every question in `questions.toml`, by name."""
    text = files(__package__).joinpath("questions.toml").read_text(encoding="utf-8")
    return {name: Question(**fields) for name, fields in tomllib.loads(text).items()}


def predict(name: str) -> Question:
    """A question to answer before running the next cell."""
    if name not in questions():
        nearest = difflib.get_close_matches(str(name), questions(), cutoff=0)
        raise ValueError(f"No question is called {name!r}. The nearest: {', '.join(nearest)}.")
    return questions()[name]
