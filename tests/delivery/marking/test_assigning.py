"""One file makes a notebook that checks answers, and holds nothing of the solution."""

import base64
import re
import zlib
from fractions import Fraction

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perfect_play import check, hint
from perfect_play.cli import main
from perfect_play.course import catalogue
from perfect_play.course.plain_data import dumps, loads
from perfect_play.course.practice import load_practice
from perfect_play.delivery.marking.setting.assignment import read_assignment
from perfect_play.delivery.marking.setting.cases import cases_of
from support.delivery.homework import COIN_ROW, COINS

WHICH = '''
def which(coins):
    """Give the place of a largest coin."""
    return coins.index(secret_top(coins))

def secret_top(coins):
    return sorted(coins)[-1]

def few(random, size):
    return ([random.randint(1, 3) for _ in range(size)],)
'''
BY_NAME = """
def is_place(coins, place):
    return 0 <= place < len(coins)

def is_best(args, place):
    (coins,) = args
    return is_place(coins, place) and coins[place] == secret_top(coins)

exercise(which, inputs=few, accept=is_best, small_size=5)
"""
BY_LAMBDA = """
exercise(which, inputs=few, small_size=5, accept=lambda a, at: a[0][at] == a[0][which(*a)])
"""


@pytest.fixture(autouse=True)
def no_homework(monkeypatch):
    monkeypatch.setattr(catalogue, "homework", {})


def assigned(folder, text):
    """The notebook, and all that is in its practice cases. They are loaded."""
    (folder / "week3.py").write_text(text, encoding="utf-8")
    assert main(["assign", str(folder / "week3.py"), str(folder / "out")]) == 0
    notebook = nbformat.read(folder / "out" / "week3.ipynb", 4)
    nbformat.validate(notebook)
    assert notebook.metadata.language_info.name == "python"
    (packed,) = re.findall(r'"""([^"]*)"""', notebook.cells[1].source)
    load_practice(packed)
    return notebook, zlib.decompress(base64.b64decode(packed)).decode()


@pytest.mark.slow
def test_the_notebook_states_the_problem_and_checks_answers_with_no_solution(tmp_path):
    call = 'exercise(coin_row, inputs=make, full_size=2e4, hints=["The last coin?"], points=4)'
    notebook, data = assigned(tmp_path, COIN_ROW + call)
    text = "\n".join(cell.source for cell in notebook.cells)
    for words in ("Due on Friday", "side by side", "(4 points)", "20,000 counts for 1 point"):
        assert words in text
    assert "secret" not in text + data and "randint" not in text + data
    names = {}
    exec(COINS, names)
    examples = re.findall(r"(coin_row\(.*\)) gives (\d+)", text)
    assert len(examples) == 3 and all(eval(call, names) == int(got) for call, got in examples)

    exec(notebook.cells[1].source, names)
    exec(notebook.cells[-1].source.rpartition("\n")[0], names)
    assert check("coin_row", names["coin_row"]).status == "not started"
    report = check("coin_row", COINS)
    assert (report.status, report.full_size) == ("passed", True)
    report = check("coin_row", COINS.replace("skip + coin", "take + coin"))
    assert (report.status, report.line) == ("wrong", 4) and "solution" not in report._repr_html_()
    report = check("coin_row", COINS.replace("in coins", "in coins[:50]"))
    assert (report.status, report.full_size) == ("passed", False)
    assert "The last coin?" in repr(hint("coin_row"))


@pytest.mark.parametrize("ending", [BY_NAME, BY_LAMBDA], ids=["def", "lambda"])
def test_accept_takes_other_right_answers_without_the_functions_that_solve(tmp_path, ending):
    notebook, data = assigned(tmp_path, COIN_ROW + WHICH + ending)
    assert "sorted" not in data and ".index" not in data
    assert check("which", lambda row: len(row) - 1 - row[::-1].index(max(row))).status == "passed"
    assert check("which", lambda row: 0).status == check("which", lambda row: "a").status == "wrong"


def test_where_the_input_is_a_number_half_of_the_numbers_are_held_back(tmp_path):
    (tmp_path / "a.py").write_text(
        "from perfect_play import exercise\n"
        'def square(n):\n    """Square."""\n    return n * n\n'
        "exercise(square, inputs=lambda random, size: (size,), full_size=1000, traps=[(0,)])"
    )
    assignment = read_assignment(tmp_path / "a.py")
    cases = cases_of(assignment, assignment.exercises["square"])
    assert [n for (n,), _ in cases.practice.cases] == list(range(1, 24, 2))
    assert [n for (n,), _ in cases.small] == [*range(1, 25), 0] and 999 in cases.full


def test_a_later_release_reads_the_practice_cases_of_format_1():
    data = (
        '{"dict":[["format",1],["exercises",[{"dict":[["name","twice"],["hints",["Add."]],'
        '["cases",[{"tuple":[{"tuple":[2]},4]}]],["traps",[]],["accept",""],["tables",{"dict":[]}],'
        '["full_size",0],["full_case",null],["turns",0]]}]]]}'
    )
    text = base64.b64encode(zlib.compress(data.encode())).decode()
    load_practice(text)
    assert check("twice", lambda n: n + n).status == "passed"
    with pytest.raises(ValueError, match="damaged"):
        load_practice(text[:-8])


def other(body, doc='"""Words."""'):
    return f"def other(coins):\n    {doc}\n    {body}\nexercise(other, inputs=make, small_size=3)"


@pytest.mark.parametrize(
    ("ending", "words"),
    [
        ("", "makes no exercise"),
        ("def (", "week3.py, line 14: SyntaxError"),
        ("exercise(coin_rows, inputs=make)", "line 14: NameError"),
        ("exercise(coin_row)", "'inputs'"),
        ("exercise(coin_row([1]), inputs=make)", "no brackets"),
        ("exercise(coin_row, inputs=[([1],)])", "make(random, size)"),
        ("exercise(coin_row, inputs=make, point=4)", "Is it points?"),
        ("exercise(coin_row, inputs=make, points='4')", "points must be a number"),
        ("exercise(coin_row, inputs=make, full_size=5)", "above small_size"),
        ("exercise(coin_row, inputs=make, full_size_share=25)", "from 0 to 1"),
        ("exercise(coin_row, inputs=make, traps=[[1, 2]])", "traps must be a list of tuples"),
        ("exercise(coin_row, inputs=make)\n" * 2, "2 exercises called coin_row"),
        ("exercise(coin_row, inputs=lambda r, n: [1] * n)", "must return a tuple"),
        ("exercise(coin_row, inputs=lambda r, n: (1 / 0,))", "ZeroDivisionError"),
        ("exercise(coin_row, inputs=lambda r, n: ([1],))", "fewer than 8"),
        ("exercise(coin_row, inputs=lambda r, n: (range(n),))", "of type range"),
        ("exercise(coin_row, inputs=make, accept=lambda a, b: False)", "accept refuses"),
        ("exercise(coin_row, inputs=make, accept=lambda a, b: True)", "right for every"),
        (other("return 1", doc="pass"), "needs a docstring"),
        (other("sum(coins)"), "`return` missing"),
        (other("return coins[1]"), "IndexError"),
        (other("while True: pass"), "too long"),
        (other("return True"), "True is right for every"),
        ("seen = []\n" + other("seen.append(1); return len(seen)"), "keep something"),
        (
            WHICH + "exercise(which, inputs=few, small_size=4,"
            " accept=lambda a, at: secret_top([a[0][at]]) == max(a[0]))",
            "accept uses secret_top, as a solution does",
        ),
    ],
)
def test_a_mistake_in_the_file_is_named_and_nothing_is_written(tmp_path, capsys, ending, words):
    (tmp_path / "week3.py").write_text(COIN_ROW + ending)
    assert main(["assign", str(tmp_path / "week3.py"), str(tmp_path / "out")]) == 1
    said = capsys.readouterr().err
    assert said.startswith("week3.py") and words in said
    assert [path.name for path in tmp_path.iterdir()] == ["week3.py"]


KEYS = st.none() | st.booleans() | st.integers() | st.text() | st.tuples(st.integers())
VALUES = st.recursive(
    KEYS | st.floats(allow_nan=False) | st.fractions() | st.sets(KEYS) | st.frozensets(KEYS),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(KEYS, inner),
    max_leaves=8,
)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(VALUES)
def test_plain_data_comes_back_as_it_was(value):
    back = loads(dumps(value))
    assert back == value and type(back) is type(value)


def test_huge_numbers_travel_and_other_data_is_refused():
    assert loads(dumps([10**5000, Fraction(1, 10**5000)])) == [10**5000, Fraction(1, 10**5000)]
    for text in ('{"eval":"1"}', '{"set":[[1]]}', '{"fraction":[1,0]}', "[" * 10**5, "{}"):
        with pytest.raises(ValueError):
            loads(text)
