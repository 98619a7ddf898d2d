"""Predict-first questions. They are plain HTML, so they also work with no kernel."""

from dataclasses import dataclass

from perfect_play.tutor.pages import BLUE, Fold, Page, Words


@dataclass(frozen=True, repr=False)
class Question:
    """A question, and for each choice the explanation that opens when it is clicked."""

    ask: str
    right: str
    choices: dict[str, str]

    def __repr__(self) -> str:
        return "\n".join([f"Predict: {self.ask}", *(f"  - {choice}" for choice in self.choices)])

    def _repr_html_(self) -> str:
        choices = (
            Fold(choice, (Words(why, "Right." if choice == self.right else "Not quite."),))
            for choice, why in self.choices.items()
        )
        return Page((Words(self.ask, "Predict."), *choices), BLUE, "question")._repr_html_()
