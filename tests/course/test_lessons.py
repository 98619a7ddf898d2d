"""What every lesson must have, and every control of every widget in it."""

import ast
import itertools
import re

import ipywidgets as w
import pytest

import perfect_play
from perfect_play import predict
from perfect_play.course.catalogue import all_exercises, questions
from perfect_play.drawing.picture import Picture
from perfect_play.widgets.panel import Panel
from support.course import lessons
from support.widgets.drive import assert_legible, controls, tap

EXERCISES = all_exercises()

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
each_lesson = pytest.mark.parametrize("number", lessons.NUMBERS)


def calls_of(function, number):
    code = "\n".join(cell.source for cell in lessons.code_cells(number))
    return re.findall(rf'\b{function}\("(\w+)"', code)


@each_lesson
def test_the_saved_lesson_shows_pictures_and_no_error(number):
    outputs = [output for cell in lessons.code_cells(number) for output in cell.outputs]
    assert any("image/png" in output.get("data", {}) for output in outputs)
    assert all(o.output_type != "error" and o.get("name") != "stderr" for o in outputs)
    assert "widget-view" not in str(outputs) and "widgets" not in lessons.notebook(number).metadata


@pytest.mark.slow
@each_lesson
def test_exercises_are_present_and_not_started(number):
    names = [name for name, e in EXERCISES.items() if e.lesson == lessons.path_of(number).stem]
    cells = [cell for cell in lessons.code_cells(number) if lessons.is_exercise(cell)]
    assert [re.findall(r'\bcheck\("(\w+)"', cell.source)[-1] for cell in cells] == names
    assert not calls_of("hint", number)
    reports = [value for value in lessons.run(number)[1] if hasattr(value, "status")]
    statuses = [report.status for report in reports if report.hints][-len(names) :]
    assert statuses == ["not started"] * len(names)
    assert len(names) >= (3 if number else 1) and len(calls_of("predict", number)) >= 2


@each_lesson
def test_every_exercise_has_a_statement_a_true_example_and_limits(number):
    cells, text = lessons.notebook(number).cells, ""
    for above, cell in itertools.pairwise(cells):
        if "**Limits.**" in above.source or (number != 6 and above.cell_type == "markdown"):
            text = above.source  # The eight of the bug hunt share one statement.
        if lessons.is_exercise(cell):
            name = re.findall(r'\bcheck\("(\w+)"', cell.source)[-1]
            statement, examples, limits = re.split(r"\*\*(?:Examples?|Limits)\.\*\*", text)
            assert len(statement.split()) > 10 and re.search(r"\d", limits), name
            shown = re.findall(r"`\w+\(([^`]*)\)` is `([^`]+)`", examples)
            assert len(shown) >= (2 if number == 16 else 1), name
            for arguments, value in shown:
                args = ast.literal_eval(f"({arguments},)")
                assert EXERCISES[name].reference(*args) == ast.literal_eval(value), (name, args)


@each_lesson
def test_a_statement_gives_the_full_size_that_is_tried(number):
    for above, cell in itertools.pairwise(lessons.notebook(number).cells):
        if lessons.is_exercise(cell):
            full = EXERCISES[re.findall(r'\bcheck\("(\w+)"', cell.source)[-1]].full_size
            stated = above.source.partition("**Full size.**")[2].lower().replace("−", "-")
            assert full.about.lower() in stated if full else not stated


@each_lesson
def test_the_first_cell_lets_pasted_code_run(number):
    assert "\nallow_pasted_code()" in lessons.code_cells(number)[0].source


def test_the_index_sends_each_problem_to_a_lesson_that_names_it():
    [index] = [c.source for c in lessons.notebook(0).cells if "## Find your problem" in c.source]
    entries = re.findall(r"\| (\d+) \| \[(\d\d)", index)
    assert len(entries) > 20
    for problem, lesson in entries:
        text = "\n".join(cell.source for cell in lessons.notebook(int(lesson)).cells)
        assert re.search(rf"LeetCode {problem}\b", text), (problem, lesson)


def test_each_question_is_asked_once_and_explains_each_choice():
    asked = [name for number in lessons.NUMBERS for name in calls_of("predict", number)]
    assert sorted(asked) == sorted(questions())
    for question in questions().values():
        assert len(set(question.choices.values())) == len(question.choices) >= 3
        assert question._repr_html_().count("Right.") == 1
    with pytest.raises(ValueError, match="nearest: eleven"):
        predict("elevn")


@each_lesson
def test_lessons_link_onward_and_carry_no_slide_style_of_their_own(number):
    notebook = lessons.notebook(number)
    assert number == lessons.NUMBERS[-1] or f"]({number + 1:02}_" in notebook.cells[-1].source
    ours = {"perfect_play_cells", "perfect_play_seal"}
    assert set(notebook.metadata) == {"kernelspec", "language_info", *ours}


def test_no_link_is_dead():
    pages = [lessons.ROOT / "README.md", lessons.ROOT / "notebooks" / "glossary.md"]
    pages += [*(lessons.ROOT / "docs").glob("*.md")]
    texts = {path: path.read_text(encoding="utf-8") for path in pages + lessons.PATHS}
    for path, text in texts.items():
        for target, anchor in re.findall(r"\]\(([\w./]*)(?:#([\w-]+))?\)", text):
            file = (path.parent / target).resolve() if target else path
            assert file.exists(), (path.name, target)
            if anchor:
                headings = re.findall(r"#+ ([^\n\\]+)", texts[file].lower())
                slugs = {re.sub(r"[^\w-]", "", heading.replace(" ", "-")) for heading in headings}
                assert anchor.lower() in slugs, (path.name, anchor)


def imported_and_used(number):
    tree = ast.parse("\n".join(map(lessons.python_of, lessons.code_cells(number))))
    lines = (node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom))
    imported = {(name.asname or name.name) for line in lines for name in line.names}
    return imported, {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


@each_lesson
def test_every_import_is_used_or_offered(number):
    imported, used = imported_and_used(number)
    prose = "\n".join(c.source for c in lessons.notebook(number).cells if c.cell_type != "code")
    offered = set(re.findall(r"`@?(\w+)[`(]", prose))  # For the reader to use in an exercise.
    assert imported <= used | offered


def test_every_export_is_used_by_a_lesson_and_documented():
    used = set().union(*(set.intersection(*imported_and_used(n)) for n in lessons.NUMBERS))
    reference = (lessons.ROOT / "docs" / "helpers.md").read_text(encoding="utf-8")
    for name in perfect_play.__all__:
        assert getattr(perfect_play, name) and re.search(rf"`{name}\b", reference), name
    for_the_readers_own_cells = {"hint", "parse_row", "record_table", "solution", "solvers"}
    for_the_readers_own_cells |= {"exercise", "review"}
    assert set(perfect_play.__all__) - used <= for_the_readers_own_cells


# A table's stepper cannot know beforehand how large the reader's table will be.
REFUSALS = (
    r"|.*This table of .* Try a smaller input\."
    r"|.* (filled no list, |writes no cell\. ).* on this input\."
)


def settings_of(control):
    if isinstance(control, w.IntSlider | w.Play):
        return [control.min, control.max]
    if isinstance(control, w.ToggleButtons):
        return control.options[::-1]
    if isinstance(control, w.Checkbox):
        return [True]
    if isinstance(control, w.Text) and control.description == "heaps":
        return ["7", "15 1 " * 4]
    if isinstance(control, w.Text):
        extremes = {"numbers, then Enter": ["7", "999 1 " * 5], "text, then Enter": ["a", "ab" * 4]}
        return ["7"] if "answer" in control.description else extremes.get(control.placeholder, [])
    return []


@pytest.mark.slow
@each_lesson
def test_every_control_is_fired_at_its_extremes(number, monkeypatch):
    monkeypatch.setattr("perfect_play.runtime.runner.SECONDS", 60)  # Only sizes and steps count.
    values = lessons.run(number)[1]
    for picture in (value for value in values if isinstance(value, Picture)):
        assert_legible(picture)
    panels = [value for value in values if isinstance(value, Panel)]
    assert panels
    for panel in panels:
        seen, fired = {panel.picture.caption}, set()
        # Twice over, so that each control also meets the others' extremes.
        for _ in range(2):
            for control in controls(panel):
                fired.add(control)
                if isinstance(control, w.Button):
                    actions = [control.click]
                else:
                    actions = [
                        lambda c=control, v=v: setattr(c, "value", v) for v in settings_of(control)
                    ]
                for action in actions:
                    action()
                    assert re.fullmatch(REFUSALS, panel.problem), (panel, control)
                    assert_legible(panel.picture)
                    assert panel.picture.height <= 500
                    seen.add(panel.picture.svg)
            for end in (0, -1):
                if targets := panel.picture.targets:
                    tap(panel, targets[end].name, cell=(0, 0) if targets[end].grid else ())
                    assert re.fullmatch(REFUSALS, panel.problem), (panel, targets[end])
                    assert_legible(panel.picture)
                    seen.add(panel.picture.svg)
        assert len(seen) > 2, panel
