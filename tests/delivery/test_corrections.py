"""A newer edition reaches a lesson that holds work, and the work stays in its place."""

import copy
import json
import random
from functools import cache

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from perfect_play.delivery import copying
from perfect_play.delivery.copying import place
from perfect_play.delivery.corrections import (
    NOTE,
    given_in,
    is_as_given,
    listing,
    mark_of,
    source_of,
    update,
)
from perfect_play.delivery.editions import released_cells, sealed
from support.delivery.scratch import lessons_as_they_are
from support.releases.released import COMMITS, released_lessons

NAME = "00_a.ipynb"


def cell(text, **fields):
    """`!a` is the stub of an exercise, and `a = 1` is code. The rest is prose."""
    if text.startswith("!"):
        source = f'{text[2:]}todo()\ncheck("{text[1]}")'
        return new_code_cell(source, metadata={"tags": ["exercise"]}, **fields)
    return (new_code_cell if "=" in text else new_markdown_cell)(text, **fields)


def edition(*texts):
    """Its ids are its cells' numbers, so they name other cells in another edition."""
    cells = [cell(text, id=f"c{index}") for index, text in enumerate(texts)]
    return json.loads(sealed(json.dumps(new_notebook(cells=cells)).encode()))


def worked_in(notebook, edits=None, above=None):
    notebook = copy.deepcopy(notebook)
    for index, text in (edits or {}).items():
        notebook["cells"][index]["source"] = text
    for index, text in sorted((above or {}).items(), reverse=True):
        notebook["cells"].insert(index, cell(text))
    return notebook


def texts(old, new):
    lesson = update(NAME, old, new, []).lesson
    nbformat.validate(lesson)
    return [source_of(c) for c in lesson["cells"] if NOTE not in c["metadata"]]


def test_an_answer_follows_its_exercise_with_the_cells_around_it():
    old = edition("Title", "Idea", "More", "Task", "!a", "End")
    mine = worked_in(old, {4: "no check line"}, {4: "helper = 1", 5: "tried = 1"})
    new = edition("Title", "Another wording", "!a # A new stub\n", "Idea", "More", "End")
    assert texts(mine, new) == [
        *("Title", "Another wording", "helper = 1", "no check line", "tried = 1"),
        *("Idea", "More", "End"),
    ]


def test_an_answer_that_was_cut_and_pasted_is_known_by_its_name():
    mine = worked_in(edition("Title", "!a", "End"), {1: 'mine\ncheck("a")'})
    mine["cells"].append(mine["cells"].pop(1) | {"id": "pasted"})
    assert texts(mine, edition("New", "!a", "End")) == ["New", 'mine\ncheck("a")', "End"]


def test_a_note_follows_a_cell_that_was_reworded_and_moved():
    old = edition("Title", "A memo keeps each answer", "Middle", "End")
    new = edition("Title", "Middle", "A memo keeps every answer", "End")
    found = texts(worked_in(old, above={2: "Mine"}), new)
    assert found == ["Title", "Middle", "A memo keeps every answer", "Mine", "End"]


def test_an_edited_cell_stays_alone_unless_the_course_changed_it_too():
    mine = worked_in(edition("Title", "a = b + 1", "c = d + 1"), {1: "a = b + 5", 2: "c = d + 5"})
    found = texts(mine, edition("Title", "c = d + 2", "a = b + 1"))
    assert found == ["Title", "c = d + 2", "c = d + 5", "a = b + 5"]


def test_a_lecturers_slide_type_is_kept():
    mine = edition("Title", "Aside")
    mine["cells"][1]["metadata"]["slideshow"] = {"slide_type": "skip"}
    assert update(NAME, mine, edition("New", "Aside"), []).lesson["cells"][2] == mine["cells"][1]


def test_the_note_is_renewed_unless_the_learner_wrote_in_it():
    once = update(NAME, worked_in(edition("1", "!a"), {1: "x"}), edition("2", "!a"), []).lesson
    twice = update(NAME, once, edition("3", "!a"), [])
    assert len(twice.lesson["cells"]) == 3 and twice.kept_as in twice.lesson["cells"][1]["source"]
    written = worked_in(once, {1: "My words"})
    assert "My words" in map(source_of, update(NAME, written, edition("3"), []).lesson["cells"])


def test_another_notebook_under_a_lessons_name_is_left_alone():
    assert update(NAME, new_notebook(cells=[cell("Mine")]), edition("Title"), []) is None


@pytest.mark.parametrize("writes", range(4))
def test_a_kill_between_any_two_writes_loses_nothing_and_blocks_no_later_update(
    tmp_path, monkeypatch, writes
):
    def lessons(title):
        return [(name, json.dumps(edition(title, "!a")).encode()) for name in (NAME, "01_b.ipynb")]

    place(tmp_path, lessons("First"))
    (tmp_path / NAME).write_text(json.dumps(worked_in(edition("First", "!a"), {1: "my answer"})))
    allowed, write = iter(range(writes)), copying.write_whole
    with monkeypatch.context() as killed:
        killed.setattr(copying, "update_manifest", lambda *_, **__: None)
        killed.setattr(copying, "write_whole", lambda *a: (next(allowed), write(*a)))
        try:
            place(tmp_path, lessons("Second"))
        except StopIteration:
            assert writes < 3
    assert place(tmp_path, lessons("Third")).updated == [NAME, "01_b.ipynb"]
    cells = json.loads((tmp_path / NAME).read_bytes())["cells"]
    assert [source_of(cell) for cell in cells][::2] == ["Third", "my answer"] and len(cells) == 3
    assert (tmp_path / "01_b.ipynb").read_bytes() == lessons("Third")[1][1]
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    assert place(tmp_path, lessons("Third")).updated == []
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.*")} == before


def test_every_lesson_knows_the_cells_that_it_is_given_with():
    for name, content in lessons_as_they_are().items():
        lesson = json.loads(content)
        is_known = is_as_given(lesson, given_in(lesson, released_cells().get(name, [])))
        assert is_known, f"Run: python course.py refresh {name[:2]}"


@pytest.mark.parametrize("release", COMMITS)
def test_the_table_holds_each_released_lesson(release):
    for name, content in released_lessons(release).items():
        assert listing(json.loads(content)) in released_cells()[name]


def shaken(notebook, chance, word):
    """With cells edited, added, moved and deleted. Each text written has a word of its own."""
    notebook = copy.deepcopy(notebook)
    cells = notebook["cells"]
    for number in range(chance.randint(1, 15)):
        k, elsewhere = chance.randrange(len(cells)), chance.randrange(len(cells))
        text = f"{word}_{number}_"
        match chance.choice(["edit", "rewrite", "add", "copy", "move", "paste", "delete"]):
            case "edit":
                cells[k]["source"] = f"{source_of(cells[k])}\n{text}"
            case "rewrite":
                cells[k]["source"] = text
            case "add":
                cells.insert(k, cell(text + chance.choice(["", " = 1"]), id=text))
            case "copy" if word != "course":
                cells.insert(
                    elsewhere, cells[k] | {"id": text, "source": source_of(cells[k]) + text}
                )
            case "move":
                cells.insert(elsewhere, cells.pop(k))
            case "paste":
                cells.insert(elsewhere, cells.pop(k) | {"id": text})
            case "delete":
                del cells[k]
    return notebook


@cache
def then_and_now(release):
    """Without the outputs, which are slow to copy."""
    lessons = released_lessons(release), lessons_as_they_are()
    old, new = ({name: json.loads(text) for name, text in each.items()} for each in lessons)
    for notebook in [*old.values(), *new.values()]:
        for each in notebook["cells"]:
            each.get("outputs", []).clear()
    return old, new


@pytest.mark.slow
@pytest.mark.parametrize("release", COMMITS)
@settings(max_examples=50, derandomize=True, deadline=None)
@given(seed=st.integers(0, 2**32))
def test_updates_never_lose_or_double_what_the_learner_wrote(release, seed):
    chance = random.Random(seed)
    then, now = then_and_now(release)
    name = chance.choice(sorted(then))
    mine, new = then[name], now[name]
    for word in ("mine_first", "mine_later"):
        mine = shaken(mine, chance, word)
        written = sorted(text for text in map(source_of, mine["cells"]) if "mine_" in text)
        new = shaken(new, chance, "course")
        new["cells"][0]["source"] = source_of(new["cells"][0]) + word.replace("mine", "edition")
        for index, each in enumerate(new["cells"]):
            each["id"] = f"{name[:2]}-{index:02}"
        new = json.loads(sealed(json.dumps(new).encode()))

        mine = update(name, mine, new, released_cells()[name]).lesson
        cells = [each for each in mine["cells"] if NOTE not in each["metadata"]]
        assert sorted(text for text in map(source_of, mine["cells"]) if "mine_" in text) == written
        assert len({each["id"] for each in mine["cells"]}) == len(mine["cells"])
        # The rest is the new edition, in its order. Only a learner's cell stands in for one of it.
        by_id = {each["id"]: each for each in new["cells"]}
        assert [each["id"] for each in cells if each["id"] in by_id] == list(by_id)
        for each in cells:
            if "mine_" not in source_of(each) and not mark_of(each).exercise:
                assert each == by_id[each["id"]]
        again = update(name, mine, new, released_cells()[name])
        assert again is None or (again.lesson, written) == (new, [])
