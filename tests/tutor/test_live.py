"""What a check knows is shown at once, and the stop button keeps it."""

from types import SimpleNamespace

import pytest

from perfect_play import check
from perfect_play.tutor import checker, live

WRONG = "def nim(stones):\n    return stones % 4 == 0\n"


@pytest.fixture
def shown(monkeypatch):
    """Each state of the one output that a watched check displays."""
    states = []

    def display(value, **options):
        states.append(value)
        return SimpleNamespace(update=display)

    monkeypatch.setattr(live, "_is_watched", lambda: True)
    monkeypatch.setattr("IPython.display.display", display)
    return states


def interrupt(*args):
    raise KeyboardInterrupt


def test_the_verdict_comes_before_the_line_and_leaves_nothing_behind(shown):
    report = check("nim", WRONG)
    first, *_, last = shown
    assert (first.status, first.example, first.line) == ("wrong", report.example, None)
    assert "Still looking" in repr(first) and "Still" not in repr(report)
    assert report.line == 2 and last == {}


def test_the_stop_button_keeps_the_verdict(shown, monkeypatch):
    monkeypatch.setattr(checker, "find_line", interrupt)
    report = check("nim", WRONG)
    assert (report.status, report.example, report.line) == ("wrong", (0,), None)
    assert "You stopped the check while it was looking for the line" in repr(report)


def test_the_stop_button_keeps_a_pass(shown, monkeypatch):
    monkeypatch.setattr(checker, "at_full_size", interrupt)
    report = check("nim", WRONG.replace("==", "!="))
    assert (report.status, report.full_size) == ("passed", None)
    assert "Still trying it at full size" in repr(shown[0])


def test_a_program_that_nobody_watches_is_interrupted_as_ever(monkeypatch):
    monkeypatch.setattr(checker, "find_line", interrupt)
    with pytest.raises(KeyboardInterrupt):
        check("nim", WRONG)
