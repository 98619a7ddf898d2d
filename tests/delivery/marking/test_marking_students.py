"""Which files are read, and whose they are. Nothing is run."""

import json
import os
import stat
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_notebook

from perfect_play.delivery.marking import handed_in
from perfect_play.delivery.marking.pages import file_names
from perfect_play.delivery.marking.results import Result, counting
from perfect_play.delivery.marking.students import students_in
from support.delivery.homework import lesson, saved, zipped

ONE, THREE = saved(lesson(1)), saved(lesson(3))
SITE = json.dumps(
    {
        "format": 1,
        "files": [
            {"path": "01_winning_and_losing.ipynb", "content": json.loads(ONE)},
            {"path": "old/mine.ipynb", "content": json.loads(THREE)},
            {"path": "notes.txt", "content": "Some words"},
        ],
    }
).encode()


def read(folder, files, encoding=None, **options):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if content is None:
            (folder / name).mkdir()
        else:
            (folder / name).write_bytes(content)
    return students_in(
        handed_in.read_tree(folder, set(), handed_in.Reading(encoding=encoding)), "me", **options
    )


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
    "folders": (PAIR | {"bo/b-Copy1.ipynb": ONE, "bo/data/a.txt": b"1"}, dict(ann=1, bo=2)),
    "a folder of lessons": (
        PAIR | {"cy/01_winning_and_losing.ipynb": ONE, "cy/cy lesson 3.ipynb": THREE},
        dict(ann=1, bo=1, cy=2),
    ),
    "a late folder": (
        PAIR | {f"late/{name}.ipynb": ONE for name in ("fay", "gus", "hal")},
        {"ann": 1, "bo": 1, "late/fay": 1, "late/gus": 1, "late/hal": 1},
    ),
    "two lessons that may be two students'": (
        PAIR | {"monday/fay.ipynb": ONE, "monday/gus.ipynb": THREE},
        {"ann": 1, "bo": 1, "monday/fay": 1, "monday/gus": 1},
    ),
    "two downloads of one name": (
        PAIR | {"mail/hw.ipynb": ONE, "mail/hw (1).ipynb": ONE},
        {"ann": 1, "bo": 1, "mail/hw": 1, "mail/hw (1)": 1},
    ),
    "the site's saved work": (
        {"ann/perfect-play-work.json": SITE, "bo.json": SITE, "cy_7_8001_work.json": SITE},
        dict(ann=2, bo=2, cy_7=2),
    ),
    "a zip each": ({"ann.zip": zipped({"x/a.ipynb": ONE}), "bo.ipynb": ONE}, dict(ann=1, bo=1)),
    "one zip": ({"all.zip": zipped({f"w/{k}": v for k, v in PAIR.items()})}, dict(ann=1, bo=1)),
    "one zip and a stray": (
        {"all.zip": zipped(PAIR), "notes.txt": b"hello"},
        {"all/ann": 1, "all/bo": 1, "notes": 0},
    ),
    "Moodle": (
        {
            "all.zip": zipped(
                {
                    "Zoë_1_assignsubmission_file/w.zip": zipped(PAIR),
                    "Zoë_1_assignsubmission_onlinetext/onlinetext.html": b"<p>",
                    "Bo_2_assignsubmission_file_\\b.ipynb": ONE,
                    "Cy Li_3_assignsubmission_file_a.ipynb": ONE,
                    "Cy Li_3_assignsubmission_file_b.pdf": b"%PDF",
                }
            )
        },
        {"Bo_2": 1, "Cy Li_3": 1, "Zoë_1": 2},
    ),
    "Canvas": (
        {"all.zip": zipped(dict(zip(CANVAS, (ONE, THREE, ONE), strict=True)))},
        dict(leeann_4021=2, wubo_77=1),
    ),
    "Canvas with a copy and a PDF": (
        {
            f"o-neil2_4021_8800{n}_{name}": ONE if "ipynb" in name else b"%PDF"
            for n, name in enumerate(("hw.ipynb", "hw-Copy1.ipynb", "why.pdf"))
        },
        {"o-neil2_4021": 2},
    ),
    "Canvas with a late zip": (
        {
            "all.zip": zipped({CANVAS[0]: ONE, "李雷_9_88009_text.ipynb": ONE}),
            "late.zip": zipped({CANVAS[2]: ONE, "ngcy_LATE_78_88004_a.ipynb": ONE}),
        },
        {"leeann_4021": 1, "李雷_9": 1, "wubo_77": 1, "ngcy_78": 1},
    ),
    "Canvas with no names": (
        {"anon_a1B2c_88001_a.ipynb": ONE, "LATE_anon_zzzzz_88002_a.ipynb": ONE},
        {"anon_a1B2c": 1, "anon_zzzzz": 1},
    ),
    "a class's zip that is named like Canvas's files": (
        {"cs_101_2026_all.zip": zipped(PAIR), "cy.ipynb": ONE},
        {"cs_101_2026_all/ann": 1, "cs_101_2026_all/bo": 1, "cy": 1},
    ),
    "Brightspace": (
        {
            "2020-293 - Ann Lee - Sep 20, 2026 1035 PM/a.ipynb": ONE,
            "2020-293 - Ann Lee - Oct 1, 2026 905 AM/b.ipynb": ONE,
            "2021-293 - Bo Wu - Sep 20, 2026 1035 PM/a.ipynb": ONE,
            "index.html": b"<p>",
        },
        {"Ann Lee_2020-293": 2, "Bo Wu_2021-293": 1},
    ),
    "only like Canvas": (
        {"cs_101_40021_ann.ipynb": ONE, "cs_101_40022_bo.ipynb": ONE},
        dict(cs_101_40021_ann=1, cs_101_40022_bo=1),
    ),
    "only like Canvas, in folders": (
        {"ann/hw_1_20260301_a.ipynb": ONE, "bo/hw_1_20260302_a.ipynb": ONE},
        dict(ann=1, bo=1),
    ),
    "Blackboard": (
        {f"{BLACKBOARD.format(who)}_x.ipynb": ONE for who in "ab"}
        | {f"{BLACKBOARD.format('a')}.txt": b"A receipt"}
        | {"Week 1_a_attempt_2026-03-02-09-00-00_y.ipynb": ONE},
        {"Week 1_a": 2, "Week 1_b": 1},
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
            "before-update/01_winning_and_losing.ipynb": ONE,
            "review-2026-03-01.ipynb": ONE,
        },
        dict(me=2),
    ),
    "UTF-16": ({"ann.ipynb": ONE.decode().encode("utf-16"), "bo": ONE}, dict(ann=1, bo=1)),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_student_is_found(tmp_path, layout):
    files, expected = LAYOUTS[layout]
    assert notebooks(read(tmp_path, files)) == expected


def test_the_lecturer_can_say_that_each_folder_is_one_students(tmp_path):
    files = PAIR | {"bo/old/c.ipynb": ONE, "late/fay.ipynb": ONE, "late/gus/a.ipynb": ONE}
    found = notebooks(read(tmp_path, files, by_folder=True))
    assert found == {"ann": 1, "bo": 2, "late/fay": 1, "late/gus": 1}


@pytest.mark.parametrize(
    ("encoding", "names"),
    [("big5", ["許志明", "許美玲"]), ("shift_jis", ["能登", "能美"]), ("gbk", ["张三", "李四"])],
)
def test_names_in_a_zip_from_windows_stay_apart_and_can_be_spelt(tmp_path, encoding, names):
    archive = zipped({f"{letter * len(names[0].encode(encoding))}/a.ipynb": ONE for letter in "QZ"})
    for letter, name in zip((b"Q", b"Z"), names, strict=True):
        spelt = name.encode(encoding)
        archive = archive.replace(letter * len(spelt) + b"/a", spelt + b"/a")
    assert list(notebooks(read(tmp_path, {"all.zip": archive})).values()) == [1, 1]
    assert notebooks(read(tmp_path, {}, encoding)) == dict.fromkeys(names, 1)


@pytest.mark.parametrize(
    ("first", "last", "is_late"),
    [
        ("a_1_9999_hw.ipynb", "a_LATE_1_10000_hw-1.ipynb", True),
        ("late/a_1_9999_hw.ipynb", "all/a_1_10000_hw.ipynb", False),
        (
            f"{BLACKBOARD.format('a')}_z.ipynb",
            "Week 1_a_attempt_2026-03-02-09-00-00_a.ipynb",
            False,
        ),
        ("1-2 - A - Sep 2, 2026 1035 AM/a.ipynb", "1-2 - A - Sep 2, 2026 105 PM/a.ipynb", False),
        ("z/A_1_assignsubmission_file/a.ipynb", "late/A_1_assignsubmission_file/a.ipynb", True),
        ("z/A_1_assignsubmission_file/a.ipynb", "b/A_1_assignsubmission_file/a.ipynb", False),
    ],
)
def test_the_last_submission_counts(tmp_path, first, last, is_late):
    read(tmp_path, {first: ONE, last: ONE})
    os.utime(tmp_path / first, (0, 10**9))
    (student,) = read(tmp_path, {})
    assert [(each.file.path, each.is_late) for each in counting(student)] == [(last, is_late)]


def test_punctual_work_that_is_downloaded_again_is_not_late(tmp_path):
    paths = [f"{batch}/Ann Lee_101_assignsubmission_file/hw.ipynb" for batch in ("all", "late")]
    read(tmp_path, dict.fromkeys(paths, ONE))
    for path in paths:
        os.utime(tmp_path / path, (0, 10**9))
    (student,) = read(tmp_path, {})
    assert [(each.file.path, each.is_late) for each in counting(student)] == [(paths[0], False)]


NAMINGS = {
    "file": "{name}{copy}.ipynb",
    "folder": "{name}/{lesson}{copy}.ipynb",
    "deep folder": "{name}/work/{own}{copy}.ipynb",
    "zip": "{name}.zip/{own}{copy}.ipynb",
    "Canvas": "{name}_{late}{id}_{upload}_{own}{copy}.ipynb",
    "Moodle": "{name}_{id}_assignsubmission_file/{own}{copy}.ipynb",
    "flat Moodle": "{name}_{id}_assignsubmission_file_{own}{copy}.ipynb",
    "Blackboard": "HW_1_u{id}_attempt_2026-03-01-10-00-{second:02}_{own}{copy}.ipynb",
    "Brightspace": "{id}-7 - {name} - Sep 20, 2026 10{second:02} PM/{own}{copy}.ipynb",
}
NAMES = ["fay", "gus", "o-neil", "lee2", "ann_lee", "Ann Lee", "李雷", "20231234", "cs_101_4002_al"]
BATCHES = ["", "late/", "late.zip/", "all.zip/", "monday/", "all.zip/section 2/"]
SMALL = {
    name: saved(new_notebook(cells=[new_code_cell(f'check("{exercise}")')]))
    for name, exercise in [("01_winning_and_losing", "nim"), ("03_memoization", "can_i_win")]
}
UPLOADS = st.tuples(
    st.sampled_from(BATCHES),
    st.sampled_from(list(SMALL)),
    st.sampled_from(["hw", "final", "hw_1_2026_a"]),
    st.sampled_from(["", "-Copy1"]),
)
HAND_INS = st.tuples(st.sampled_from(list(NAMINGS)), st.lists(UPLOADS, min_size=1, max_size=3))


def nested(files):
    """With each path that runs through a zip packed into that zip."""
    inside, flat = {}, {}
    for path, content in files.items():
        outer, is_zipped, rest = path.partition(".zip/")
        target = inside.setdefault(f"{outer}.zip", {}) if is_zipped else flat
        target[rest or path] = content
    return flat | {path: zipped(nested(each)) for path, each in inside.items()}


@settings(max_examples=120, derandomize=True, deadline=None, database=None)
@given(st.dictionaries(st.sampled_from(NAMES), HAND_INS, min_size=1, max_size=6))
def test_no_layout_puts_two_students_together_or_loses_a_file(hand_ins):
    files, owners, certain = {}, {}, set()
    for id, (name, (naming, uploads)) in enumerate(hand_ins.items(), 101):
        for second, (batch, title, own, copy) in enumerate(uploads):
            said = dict(name=name, id=id, upload=8000 + len(files), second=second, lesson=title)
            late = "LATE_" * batch.startswith("late")
            path = batch + NAMINGS[naming].format(own=own, copy=copy, late=late, **said)
            files[path], owners[path] = SMALL[title], name
        if naming in ("Moodle", "flat Moodle", "Blackboard", "Brightspace"):
            certain.add(name)
    with TemporaryDirectory() as folder:
        students = read(Path(folder), nested(files))
    whose = [{owners[file.path] for file in student.files} for student in students]
    assert all(len(names) == 1 for names in whose)
    assert sorted(file.path for student in students for file in student.files) == sorted(files)
    assert all(whose.count({name}) == 1 for name in certain)
    assert len(set(file_names([student.name for student in students]))) == len(students)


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
