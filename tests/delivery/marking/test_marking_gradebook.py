"""The class's list from Canvas or Moodle, as exported and after Excel. Nothing is run."""

import csv
import io

import pytest

from perfect_play.delivery import DeliveryError
from perfect_play.delivery.marking.class_list import ClassList
from perfect_play.delivery.marking.handed_in import read_tree
from perfect_play.delivery.marking.results import counting
from perfect_play.delivery.marking.students import students_in
from support.delivery.homework import hand_in, lesson

CANVAS = [
    ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Quiz (7)", "Final Score"],
    ["", "", "", "", "", "Manual Posting", ""],
    ["    Points Possible", "", "", "", "", "5.00", "(read only)"],
    ["Lee, Zoë", "4021", "007", "zlee", "A", "-1.5", "80"],
    ["=1+1", "77", "008", "bwu", "A", "EX", ""],
    ["Ng, Cy", "78", "009", "cng", "B", "", ""],
]
MOODLE = [
    [
        *("Identifier", "Full name", "Email address", "Status", "Grade", "Maximum Grade"),
        *("Last modified (grade)", "Feedback comments"),
    ],
    [
        "Participant 4021",
        "Zoë Lee",
        "z@example.org",
        "Submitted - 2 days late",
        "",
        "10.00",
        "-",
        "",
    ],
    ["Participant 77", "张三", "b@example.org", "Submitted", "1.00", "10.00", "-", "- Good"],
    ["Participant 78", "Cy Ng", "c@example.org", "No submission", "", "10.00", "-", ""],
]


def text_of(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def listed(tmp_path, text, encoding="utf-8"):
    (tmp_path / "list.csv").write_bytes(text.encode(encoding))
    return ClassList(tmp_path / "list.csv", encoding)


def filled(one):
    content = one.filled("week3", 4, {one.members["4021"]: 3, one.members["77"]: 0})
    assert content[3:4] != b'"'  # Canvas cannot read a quote that follows the byte order mark.
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def test_canvas_gets_a_new_last_column_and_names_stay_text(tmp_path):
    rows = filled(listed(tmp_path, text_of(CANVAS)))
    assert [row.pop() for row in rows] == ["week3", "", "4", "3", "0", ""]
    assert rows == [[cell.replace("=", "'=") for cell in row] for row in CANVAS]


def test_canvas_gets_no_second_column_of_that_name(tmp_path):
    once = filled(listed(tmp_path, text_of(CANVAS)))
    assert filled(listed(tmp_path, text_of(once))) == once


@pytest.mark.parametrize("rows", [CANVAS, [CANVAS[0], *CANVAS[3:]]], ids=["spelt oddly", "missing"])
def test_canvas_gets_one_row_of_points_possible(tmp_path, rows):
    found = filled(listed(tmp_path, text_of(rows).replace("s P", "s\xa0P")))
    assert [row[-1] for row in found if "Possible" in row[0]] == ["4"]


def test_moodle_gets_grades_out_of_its_own_maximum(tmp_path):
    expected = [list(row) for row in MOODLE]
    expected[1][4], expected[2][4] = "7.5", "0"
    assert filled(listed(tmp_path, text_of(MOODLE))) == expected


@pytest.mark.parametrize("rows", [CANVAS, MOODLE], ids=["Canvas", "Moodle"])
def test_a_list_that_has_been_through_excel_gives_the_same(tmp_path, rows):
    clean = filled(listed(tmp_path, text_of(rows)))
    padded = [[*row, "", ""] for row in [["Week 3"], *rows, [], [""]]]
    for text, encoding in [
        (f"\ufeff{text_of(rows, ';')}", "utf-8"),
        (f"sep=;\n{text_of(rows, ';')}", "utf-8"),
        (text_of(padded), "utf-8"),
        (text_of(rows, "\t"), "utf-16"),
        (text_of(rows), "gb18030"),
    ]:
        assert filled(listed(tmp_path, text, encoding)) == clean


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (text_of(CANVAS).encode("cp1252"), "--gradebook-encoding cp1252"),
        (b"name,mark\nann,1", "not Canvas's gradebook or Moodle's"),
        (b"", "not Canvas's gradebook or Moodle's"),
        (text_of(CANVAS[:3]).encode(), "lists no student"),
        (text_of([*CANVAS, CANVAS[-1]]).encode(), "row 7, has the id 78 twice"),
        (text_of(CANVAS).replace("4021", "1.2E+16").encode(), "row 4, has '1.2E\\+16' for an id"),
        (text_of([*CANVAS, [*CANVAS[-1], "x"]]).encode(), "more cells than the header"),
        (text_of(MOODLE).replace("Status", "Group").encode(), "in groups"),
        (text_of(MOODLE).replace("Maximum Grade", "Scale").encode(), "by a scale"),
    ],
)
def test_a_list_that_cannot_be_used_says_why(tmp_path, content, words):
    (tmp_path / "list.csv").write_bytes(content)
    with pytest.raises(DeliveryError, match=words):
        ClassList(tmp_path / "list.csv")


def test_the_list_gives_names_and_lateness_and_knows_work_that_came_by_email(tmp_path):
    for path in (
        "all/╒┼╚²_77_assignsubmission_file/a.ipynb",
        "all/Zoe_4021_assignsubmission_file/a.ipynb",
        "all/Cy_78_assignsubmission_file/a.ipynb",
        "late/cy ng.ipynb",
        "late/leeann_78_88001_canvas.ipynb",
    ):
        hand_in(tmp_path / "in" / path, lesson(0))
    students = students_in(
        read_tree(tmp_path / "in", set()), "in", listed(tmp_path, text_of(MOODLE))
    )
    found = {s.name: [(c.file.name, c.is_late) for c in counting(s)] for s in students if s.member}
    assert found == {
        "张三_77": [("a.ipynb", False)],
        "Zoë Lee_4021": [("a.ipynb", True)],
        "Cy Ng_78": [("cy ng.ipynb", True)],
    }
    assert len(students) == 4
