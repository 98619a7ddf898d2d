"""Where a lesson says to click, press or tick something, it is there."""

import ast
import re

import pytest

from perfect_play import explore_bits, explore_keys
from perfect_play.widgets.panel import Panel
from perfect_play.widgets.redefined import outdated
from support.course.lessons import NUMBERS, code_cells, notebook, python_of, run
from support.widgets.drive import controls, names

pytestmark = pytest.mark.slow

REACH = 1, 2, 3, -1, -2  # where a paragraph's widget stands, in cells from it
# Lesson 00 also says how JupyterLab, a question and a report are clicked.
NO_WIDGET = re.compile(r"Click in the code|Commit to an answer|\*\*(fold|A hint|widgets)\*\*")
CLICK = re.compile(r"[^.?\n]*\b[Cc]lick\b[^.?\n]*")
NUMBERED = re.compile(r"\b[Cc]lick (?:mask |position |cell |heap |node )?(\d+)\b")
CONTROL = re.compile(r"\b(?:[Pp]ress|[Tt]ick) \*\*([^*+]+)\*\*")


def widgets_of(number):
    """Each widget of a lesson, by the index of its cell."""
    shown = [
        cell
        for cell in code_cells(number)
        if "matplotlib" not in cell.metadata.get("tags", ())
        and isinstance([None, *ast.parse(python_of(cell)).body][-1], ast.Expr)
    ]
    values = dict(zip((cell.id for cell in shown), run(number)[1], strict=True))
    cells = enumerate(notebook(number).cells)
    return {k: values[cell.id] for k, cell in cells if isinstance(values.get(cell.id), Panel)}


def missing(text, widget):
    """What a paragraph asks for that its widget lacks."""
    lacks = [
        s for s in CLICK.findall(text) if not (NO_WIDGET.search(s) or widget and names(widget))
    ]
    if widget:
        numbers = re.findall(r"\d+", " ".join(names(widget)))
        lacks += [number for number in NUMBERED.findall(text) if number not in numbers]
        words = [getattr(control, "description", "") for control in controls(widget)]
        words += [word for control in controls(widget) for word in getattr(control, "options", ())]
        lacks += [word for word in CONTROL.findall(text) if word not in words]
    return lacks


@pytest.mark.parametrize("number", NUMBERS)
def test_there_is_something_to_click(number):
    widgets, faults = widgets_of(number), {}
    for k, cell in enumerate(notebook(number).cells):
        if cell.cell_type == "markdown":
            widget = next((widgets[k + by] for by in REACH if k + by in widgets), None)
            if lacks := missing(cell.source, widget):
                faults[k] = lacks
    assert not faults


@pytest.mark.parametrize("number", NUMBERS)
def test_run_all_leaves_no_widget_with_outdated_code(number):
    given = [thing for widget in widgets_of(number).values() for thing in widget._given]
    assert not list(filter(None, map(outdated, given)))


def test_a_click_on_nothing_is_noticed():
    assert missing("Click a cell.", explore_keys(4, 9)) == missing("Click a cell.", None) != []
    assert missing("Click 3, click 9 and press **Next**.", explore_bits(4)) == ["9", "Next"]
