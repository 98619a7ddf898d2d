"""Worksheets and their keys."""

import re

from hypothesis import strategies as st

import brute
from drive import assert_legible
from perfect_play import CanIWin, Race, RowGame
from perfect_play.course.worksheets import tasks, worksheet

rows = st.lists(st.integers(-999, 999), min_size=1, max_size=10)
games = st.one_of(
    st.integers(1, 20).flatmap(lambda n: st.builds(CanIWin, st.just(n), st.integers(0, n * n))),
    st.builds(Race, st.integers(1, 60), st.integers(0, 100)),
    st.builds(RowGame, rows),
)


def test_worksheets_differ_by_seed_and_their_keys_are_right():
    assert worksheet(7) == worksheet(7)
    sheets = [list(tasks(seed)) for seed in range(30)]
    assert len({tuple(str(task.game) for task in sheet) for sheet in sheets}) == 30
    for race, *others in sheets:
        wins = brute.race_wins(race.game.largest, race.game.total)
        assert ("first player wins" in race.answer()) is wins
        for task in others:
            value = brute.game_value(task.game, task.game.start)
            scored = isinstance(task.game, RowGame)
            assert ("first player wins" in task.answer()) is (value > 0 or (scored and value == 0))
            assert "wins" not in task.blank.caption and "Not shown" not in task.blank.caption
            assert not any(re.fullmatch(r"[WL]|[+−]\d+", label.text) for label in task.blank.labels)
            assert_legible(task.filled)
        row = others[-1].game.row
        cells = [brute.margin(row[i : j + 1]) for i in range(5) for j in range(i, 5)]
        shown = [label.text.replace("−", "-") for label in others[-1].filled.labels]
        assert [int(text) for text in shown if re.fullmatch(r"[+-]\d+|0", text)] == cells
