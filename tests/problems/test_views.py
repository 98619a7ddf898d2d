"""The problems' own explorers."""

import re

from hypothesis import strategies as st

import brute
import lessons
import perfect_play as pp
from perfect_play import CanIWin, Race, RowGame

rows = st.lists(st.integers(-999, 999), min_size=1, max_size=10)
games = st.one_of(
    st.integers(1, 20).flatmap(lambda n: st.builds(CanIWin, st.just(n), st.integers(0, n * n))),
    st.builds(Race, st.integers(1, 60), st.integers(0, 100)),
    st.builds(RowGame, rows),
)


def test_the_atlas_names_winning_first_moves():
    widget = pp.explore_atlas(lessons.run(11)[0]["atlas"])
    widget.n.value, widget.total.value = 6, 16
    pool = brute.pool_of(6)
    winning = [str(p) for p in sorted(pool) if brute.pick_game(pool - {p}, 16 - p)[0] < 0]
    assert re.findall(r"\d+", widget.note.partition("moves:")[2]) == winning
