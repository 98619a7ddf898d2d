"""Answer a release's lessons, update them to today's, and look for the answers.

assert misplaced(*answered_and_updated(tmp_path, "1.2")) == []
"""

import json

import nbformat

from perfect_play.course.catalogue import find
from perfect_play.delivery.copying import place
from perfect_play.delivery.corrections import mark_of
from perfect_play.delivery.editions import sealed
from support.delivery.scratch import lessons_as_they_are
from support.releases.released import released_lessons


def corrected(content, word="Corrected"):
    """A later edition of a lesson, with a word more in its first cell."""
    notebook = json.loads(content)
    notebook["cells"][0]["source"] = "".join(notebook["cells"][0]["source"]) + f" {word}"
    return sealed(json.dumps(notebook).encode())


def answered_and_updated(folder, release):
    """Gives the updated notebooks by name, and by (name, exercise) the answers that were written.

    Each answer is the worked solution, so an updated notebook can be run, and should pass.
    """
    answers = {}
    for name, content in released_lessons(release).items():
        notebook = json.loads(content)
        for cell in notebook["cells"]:
            if exercise := mark_of(cell).exercise:
                check = "".join(cell["source"]).rstrip().rpartition("\n")[2]
                cell["source"] = f"# Mine\n{find(exercise).solution}\n\n{check}"
                answers[name, exercise] = cell["source"]
        (folder / name).write_text(json.dumps(notebook))
    place(folder, ((name, corrected(text)) for name, text in lessons_as_they_are().items()))
    return {path.name: nbformat.read(path, 4) for path in sorted(folder.glob("*.ipynb"))}, answers


def misplaced(notebooks, answers):
    """What is wrong: an answer that is not where its exercise is, or a cell that is not today's."""
    faults = []
    for name, content in lessons_as_they_are().items():
        today = json.loads(corrected(content))["cells"]
        due = [answers.get((name, mark_of(c).exercise), "".join(c["source"])) for c in today]
        found = [c.source for c in notebooks[name].cells if "perfect_play_note" not in c.metadata]
        if found != due:
            faults.append((name, [text[:80] for text in set(found) ^ set(due)]))
        lacking = {key[1] for key in answers if key[0] == name and answers[key] not in due}
        faults += [(name, f"{exercise} is no longer in this lesson") for exercise in lacking]
    return faults
