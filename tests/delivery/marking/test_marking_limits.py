"""A step that hangs or ends Python costs that step alone, and a forged reply is only data."""

import json

import pytest

from perfect_play.delivery.marking import processes
from perfect_play.delivery.marking.marks import Cell, Homework, Mark, from_json, to_json
from perfect_play.delivery.marking.sandbox import prepare
from perfect_play.tutor.pages import Code, Fold, Section, Table, Words
from support.delivery.homework import NIM, nim_doing

MISERE = "def misere_nim(stones):\n    return stones % 4 != 1"


@pytest.fixture(scope="module")
def sandbox(tmp_path_factory):
    return prepare(tmp_path_factory.mktemp("sandbox"))


def marks_of(sandbox, *sources):
    cells = [Cell(source, False, ()) for source in ("from perfect_play import check", *sources)]
    (finished,) = processes.mark_all(
        [Homework(tuple(cells), ("nim", "misere_nim"), ())], 0, sandbox
    )
    return finished


@pytest.mark.slow
def test_a_loop_inside_c_costs_that_answer_alone(sandbox, monkeypatch):
    monkeypatch.setitem(processes.PROCESSOR_SECONDS, "check", 2)
    marks = marks_of(sandbox, nim_doing("sum(*map(range, [10**14]))"), MISERE).marks
    assert (marks["nim"].status, marks["misere_nim"].status) == ("too slow", "passed")
    assert "2 s of work" in marks["nim"].note


@pytest.mark.slow
def test_a_table_that_outgrows_the_sandbox_is_reported_as_in_a_kernel(sandbox):
    mark = marks_of(sandbox, nim_doing("x = [0]", "while True: x += x")).marks["nim"]
    assert mark.status == "too slow" and "GB of memory" in str(mark.report)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "limit", "value", "words"),
    [
        ("while True: pass", "PROCESSOR_SECONDS", {"statement": 1, "check": 60}, "1 s of work"),
        ("import time; time.sleep(3600)", "IDLE_SECONDS", 2, "sleeping or waiting"),
        ("x = b'x' * 4 * 10**8; sum(range(10**14))", "MEMORY", 350_000_000, "350 MB of memory"),
    ],
)
def test_a_statement_that_overstays_is_ended(sandbox, monkeypatch, line, limit, value, words):
    monkeypatch.setattr(processes, limit, value)
    finished = marks_of(sandbox, f"{NIM}{line}", MISERE)
    assert [mark.status for mark in finished.marks.values()] == ["passed", "passed"]
    assert words in finished.failed_cells[0]


@pytest.mark.slow
def test_a_notebook_that_is_given_up_keeps_the_marks_that_it_had(sandbox, monkeypatch):
    monkeypatch.setattr(processes, "MOST_LOSSES", 2)
    dies = "import os; os._exit(0)"
    marks = marks_of(sandbox, nim_doing("return stones % 4 > 0"), dies, dies, MISERE).marks
    assert (marks["nim"].status, marks["misere_nim"].status) == ("passed", "crashed")


@pytest.mark.slow
def test_a_dead_worker_whose_pipe_raises_as_on_windows_costs_one_answer(sandbox, monkeypatch):
    def recv_bytes(self, most):
        broken.update([self] if (message := real_receive(self, most)).count(b'"nim, <') else [])
        return message

    def poll(self):
        if self in broken:
            raise BrokenPipeError
        return real_poll(self)

    pipe, broken = type(processes._CONTEXT.Pipe()[0]), set()
    real_receive, real_poll = pipe.recv_bytes, pipe.poll
    monkeypatch.setattr(pipe, "recv_bytes", recv_bytes)
    monkeypatch.setattr(pipe, "poll", poll)
    marks = marks_of(sandbox, nim_doing("import os", "os._exit(0)"), MISERE).marks
    assert broken and (marks["nim"].status, marks["misere_nim"].status) == ("crashed", "passed")


def test_a_mark_survives_the_journey_as_json():
    report = (Words("a", "b"), Fold("c", (Code("d"), Table(("e",), (("f",),)))))
    mark = Mark("wrong", report, "note", "greedy", Section("03", "g"), ("code",))
    assert from_json(json.loads(json.dumps(to_json(mark)))) == mark


@pytest.mark.parametrize(
    "change",
    [
        {"status": "<b>"},
        {"report": ["<script>"]},
        {"report": [["Table", [1], []]]},
        {"report": [["Page", "x"]]},
        {"section": [1, 2]},
        {"code": "x"},
        {"mistake": None},
    ],
)
def test_data_that_is_no_mark_is_refused(change):
    good = to_json(Mark("wrong", ())) | {"code": []}
    assert from_json(good)
    with pytest.raises(ValueError):
        from_json(good | change)
