"""Whole contest programs, taken as they are; and a judge's samples."""

import sys

import pytest

from perfect_play import compare, program, record_calls, record_table
from perfect_play.runtime.guard import CodeError

SUMS = [
    "input()\nprint(sum(map(int, input().split())))",
    "import sys\ninput = sys.stdin.readline\ninput()\nprint(sum(map(int, input()[:-1].split())))",
    "from sys import stdin, stdout\nstdout.write(str(sum(map(int, stdin.read().split()[1:]))))",
    "import sys\nn, *a = map(int, sys.stdin.buffer.read().split())\nprint(sum(a))",
    "import sys\nfor line in sys.stdin:\n    sum_ = sum(map(int, line.split()))\nprint(sum_)",
    "n, *a = map(int, open(0).read().split())\nsum = sum(a)\nprint(sum)\nexit()\nprint(1)",
    "from sys import *\nfrom math import *\nprint(sum(map(int, stdin.readlines()[1].split())))",
    "import io, os\ninput = io.BytesIO(os.read(0, os.fstat(0).st_size)).readline\ninput()\n"
    "os.write(1, b'%d' % sum(map(int, input().split())))",
    "import sys, threading\ndef main():\n    global t\n    input()\n"
    "    t += sum(map(int, input().split()))\n    print('t', t, file=sys.stderr)\n    print(t)\n"
    "t = 0\nif __name__ == '__main__':\n    sys.setrecursionlimit(10**6)\n"
    "    threading.stack_size(1 << 26)\n    threading.Thread(target=main).start()\n    sys.exit(0)",
    "\ufeff    input()\r\n    print(sum(map(int, input().split())))\r\n",
]


def make(random, size):
    return f"{size}\n{' '.join(str(random.randint(-9, 9)) for _ in range(size))}"


def words(report):
    return " ".join(repr(report).split())


@pytest.mark.parametrize("source", SUMS)
def test_every_usual_way_to_read_and_write(source, capsys):
    streams, mine = (sys.stdin, sys.stdout), program(source)
    samples = [("2\n5 7", "12"), ("1\r\n4\r\n", 4), ("\n    3\n    1 2 3\n    ", "6\n")]
    assert compare(mine, samples=samples).status == "passed"
    assert (sys.stdin, sys.stdout) == streams and capsys.readouterr() == ("", "")


def test_a_program_is_a_function_with_new_globals_on_each_run():
    mine = program("seen = globals().get('seen', 0) + 1\nprint(seen, input())")
    assert [mine("a"), mine("b")] == ["1 a\n", "1 b\n"]


def test_a_program_gets_no_name_that_it_has_not_imported():
    report = compare(program("print(len(deque()))"), samples=[("", "0")])
    assert report.status == "crashed" and "line 1: print(len(deque()))" in repr(report)


APART = """\
import os, sys; from heapq import _heapify_max
def unused(): return open("results.txt", "w")
n = int(input())
row = list(map(int, input().split()))
best = [0] * (n + 2)
for i in range(n - 1, -1, -1):
    best[i] = max(best[i + 1], row[i] + best[i + 2])
print(best[0])
"""


def apart(text):
    def most(row):
        return max(most(row[1:]), row[0] + most(row[2:])) if row else 0

    return most([int(word) for word in text.split()[1:]])


def few(random, size):
    return make(random, min(size, 6))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "line", "mistake"),
    [
        ("row[i] + best", "row[i] - best", 7, None),
        ("print(best[0])", "print(best[1])", 8, None),
        ("print(best[0])", "best[0]", 8, None),
        ("range(n - 1, -1, -1)", "range(n)", 6, "fill-order"),
    ],
)
def test_a_program_gets_its_own_line_its_idea_and_its_table(old, new, line, mistake):
    report = compare(program(APART.replace(old, new)), apart, few)
    assert (report.status, report.line, report.mistake) == ("wrong", line, mistake)
    assert len(report.example[0].split()) <= 4 and report.example[0].split("\n")[1] in repr(report)
    assert compare(program(report.repair), apart, few).status == "passed"
    assert "Each write to <code>best</code>" in report._repr_html_()


def test_a_changed_copy_of_a_program_touches_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = "import os\nname = 'a'\nif input() == 'never':\n    os.mkdir(name)\nprint(1)"
    assert compare(program(source), lambda text: 2, ["x", "y"]).status == "wrong"
    assert not list(tmp_path.iterdir())


def test_the_table_and_the_calls_of_a_program():
    table = record_table(program(APART), "3\n8 9 8")
    assert [(write.line, write.value) for write in table] == [(7, 8), (7, 9), (7, 16)]
    source = "from functools import cache\n@cache\ndef f(n):\n    return n and f(n - 1) + n\n"
    calls = record_calls(program(f"{source}print(f(int(input())))"), "2")
    assert [(call["name"], call["result"]) for call in calls.nodes.values()] == [
        ("program", "3\n"),
        ("f", 3),
        ("f", 1),
        ("f", 0),
    ]


def test_the_magic_keeps_a_program_and_counts_lines_as_the_editor_does(cell):
    assert cell("%%program mine\nn = int(input())\nprint(1 // n)") is None
    report = cell('from perfect_play import compare\ncompare(mine, samples=[("0", "1")])')
    assert repr(report).startswith("mine: crashed.") and "line 3: print(1 // n)" in repr(report)


@pytest.mark.parametrize(
    ("printed", "right", "options", "said"),
    [
        ("1 2", "1\n2", {}, "passed"),
        ("0.3333333", "0.333333333", {"tolerance": 1e-6}, "passed"),
        ("0.3333333", "0.333333333", {}, "add `tolerance=1e-6`"),
        ("0.34", "0.333333333", {"tolerance": 1e-6}, "wrong"),
        ("YES", "Yes", {}, "capital letters"),
        ("n? 3", "3", {}, "all else that is printed"),
        ("", "3", {}, "it printed nothing"),
    ],
)
def test_outputs_are_compared_word_by_word(printed, right, options, said):
    assert said in words(compare(program(f"print({printed!r})"), samples=[("", right)], **options))


def test_samples_come_first_at_any_size_and_a_failure_is_made_small():
    def slow(n):
        return sum(1 for _ in range(n))

    large = [((10**9,), 10**9)]
    assert compare(lambda n: n, slow, [(1,)], samples=large).status == "passed"
    assert compare(lambda n: n % 99, slow, [(1,)], samples=large).example == (10**9,)
    assert compare(lambda n: n % 2, slow, [(1,), (2,)], samples=large).example == (2,)


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((abs,), {}, "needs a reference and its inputs, or samples"),
        ((abs, abs), {}, "needs a reference and its inputs, or samples"),
        ((abs,), {"samples": [(1, 2, 3)]}, "Each sample is a pair"),
        ((abs,), {"samples": [(1, 1)]}, "Each sample is a pair"),
        ((abs, abs), {"samples": [((-1,), 2)]}, "disagrees with a sample"),
        ((abs,), {"samples": [((1,), 1)], "tolerance": "1e-6"}, "tolerance must be"),
        ((program("pass"), apart, [(1, 2)]), {}, "An input of a program is a text"),
    ],
)
def test_a_bad_request_names_its_cause(arguments, options, message):
    with pytest.raises((TypeError, ValueError, CodeError), match=message):
        compare(*arguments, **options)


def test_a_file_name_is_no_program():
    with pytest.raises(TypeError, match="the text of a program"):
        program("mine.py")
