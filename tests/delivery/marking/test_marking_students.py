"""Which files are read, and whose they are. Nothing is run."""

import io
import os
import stat
import zipfile

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from perfect_play.delivery.marking import handed_in
from perfect_play.delivery.marking.pages import file_names
from perfect_play.delivery.marking.results import Result
from perfect_play.delivery.marking.students import students_in
from support.delivery.homework import lesson, saved

ONE, THREE = saved(lesson(1)), saved(lesson(3))


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", compression) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def read(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if content is None:
            (folder / name).mkdir()
        else:
            (folder / name).write_bytes(content)
    return students_in(handed_in.read_tree(folder, set()), "me")


def notebooks(students):
    return {student.name: len(student.notebooks) for student in students}


def problems(students):
    lost = [Result(one.name, [], one.left_out) for one in students if not one.notebooks]
    return {one.student: " ".join(one.problems()[0][1:]) for one in lost}


PAIR = {"ann/a.ipynb": ONE, "bo/b.ipynb": ONE}
CANVAS = ["leeann_4021_88001_one.ipynb", "leeann_4021_88002_b.ipynb", "wubo_LATE_77_88003_a.ipynb"]
BLACKBOARD = "Week 1_{}_attempt_2026-03-01-10-00-00"
LAYOUTS = {
    "files": ({"ann.ipynb": ONE, "bo.IPYNB": ONE, "cy.ipynb.txt": THREE}, dict(ann=1, bo=1, cy=1)),
    "folders": (PAIR | {"bo/old/b.ipynb": ONE}, dict(ann=1, bo=2)),
    "a zip each": ({"ann.zip": zipped({"x/a.ipynb": ONE}), "bo.ipynb": ONE}, dict(ann=1, bo=1)),
    "one zip": ({"all.zip": zipped({f"w/{k}": v for k, v in PAIR.items()})}, dict(ann=1, bo=1)),
    "one zip and a stray": (
        {"all.zip": zipped(PAIR), "notes.txt": b"hello"},
        {"all/ann": 1, "all/bo": 1, "notes": 0},
    ),
    "Moodle": (
        {"all.zip": zipped({"Zoë_1_file/w.zip": zipped(PAIR), "Bo_2_file\\b.ipynb": ONE})},
        {"Bo_2_file": 1, "Zoë_1_file": 2},
    ),
    "Canvas": (
        {"all.zip": zipped(dict(zip(CANVAS, (ONE, THREE, ONE), strict=True)))},
        dict(leeann_4021=2, wubo_77=1),
    ),
    "only like Canvas": (
        {"cs_101_40021_ann.ipynb": ONE, "cs_101_40022_bo.ipynb": ONE},
        dict(cs_101_40021_ann=1, cs_101_40022_bo=1),
    ),
    "Blackboard": (
        {f"{BLACKBOARD.format(who)}_x.ipynb": ONE for who in "ab"}
        | {f"{BLACKBOARD.format('a')}.txt": b"A receipt"},
        {"Week 1_a": 1, "Week 1_b": 1},
    ),
    "groups": (
        {f"{group}/{n}/a.ipynb": ONE for group in "xy" for n in range(4)},
        {f"{group}/{n}": 1 for group in "xy" for n in range(4)},
    ),
    "a dot": (PAIR | {". student_4/a.ipynb": ONE}, {". student_4": 1, "ann": 1, "bo": 1}),
    "debris": (
        PAIR
        | {"__MACOSX/ann/a.ipynb": ONE, "._a.ipynb": b"\0", "bo/.ipynb_checkpoints/b.ipynb": ONE},
        dict(ann=1, bo=1),
    ),
    "one learner": (
        {
            "01_winning_and_losing.ipynb": ONE,
            "03_memoization.ipynb": THREE,
            "Untitled.ipynb": b"{}",
        },
        dict(me=2),
    ),
    "UTF-16": ({"ann.ipynb": ONE.decode().encode("utf-16"), "bo": ONE}, dict(ann=1, bo=1)),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_student_is_found(tmp_path, layout):
    files, expected = LAYOUTS[layout]
    assert notebooks(read(tmp_path, files)) == expected


def test_a_student_with_nothing_to_mark_has_a_row_that_says_what_was_found(tmp_path):
    locked = bytearray(zipped({"a.ipynb": ONE}))
    locked[locked.rindex(b"PK\1\2") + 8] |= 1
    cases = {
        "script.py": (b"print(1)", "no notebook script.py: It is a Python file"),
        "empty folder": (None, "no notebook The folder or zip is empty"),
        "saved/.ipynb_checkpoints/a.ipynb": (ONE, "no notebook .ipynb_checkpoints: It holds"),
        "blank.ipynb": (b"", "unreadable It is empty"),
        "torn.ipynb": (ONE[:500], "unreadable It is damaged"),
        "list.ipynb": (b"[1]", "unreadable It is not in Jupyter's"),
        "other.ipynb": (saved(new_notebook(cells=[new_code_cell("1")])), "none of the lessons"),
        "cut.zip": (zipped(PAIR)[:300], "unreadable It is a damaged zip"),
        "locked.zip": (locked, "unreadable Its zip needs a password"),
        "odd.zip": (zipped({"a.ipynb": ONE}, zipfile.ZIP_BZIP2), "unusual compression"),
    }
    found = problems(read(tmp_path, PAIR | {name: case[0] for name, case in cases.items()}))
    assert len(found) == len(cases)
    for name, (_, words) in cases.items():
        assert words in found[name.partition("/")[0].partition(".")[0]]


@pytest.mark.skipif(os.name == "nt", reason="Links need special rights on Windows")
def test_links_are_listed_and_not_followed(tmp_path):
    (tmp_path / "a").mkdir()
    (tmp_path / "a" / "work").symlink_to("../z")
    (tmp_path / "loop").symlink_to("loop")
    link = zipfile.ZipInfo("b.ipynb")
    link.external_attr = stat.S_IFLNK << 16
    students = read(tmp_path, {"z/z.ipynb": ONE, "b.zip": zipped({link: "../z/z.ipynb"})})
    assert notebooks(students) == dict(a=0, b=0, loop=0, z=1)
    assert all("It is a link" in words for words in problems(students).values())


@pytest.mark.parametrize(
    ("limit", "value", "words"),
    [
        ("LARGEST", 10**6, "over 1 MB"),
        ("MOST_UNPACKED", 10**6, "unpacks to over 1 MB"),
        ("MOST_MEMBERS", 1, "over 1 files"),
        ("MOST_NESTED", 1, "a zip inside"),
    ],
)
def test_a_zip_past_a_limit_costs_only_its_student(tmp_path, monkeypatch, limit, value, words):
    monkeypatch.setattr(handed_in, limit, value)
    big = zipped({"inner.zip": zipped({"a.ipynb": ONE + b" " * 10**6})})
    students = read(tmp_path, PAIR | {"big.zip": big})
    assert notebooks(students) == dict(ann=1, big=0, bo=1) and words in problems(students)["big"]


def test_each_page_has_a_safe_name_of_its_own():
    students = ["../x", "x", "X", "con", "", "李 雷", "a" * 300]
    names = ["x", "x-2", "X-3", "con-2", "student", "李_雷", "a" * 60]
    assert file_names(students) == [f"{name}.html" for name in names]
