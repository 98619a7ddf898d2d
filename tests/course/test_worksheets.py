"""Worksheets and their keys."""

import re

import pytest
from bs4 import BeautifulSoup

from perfect_play import Race, RowGame
from perfect_play.course.worksheets import Task, tasks
from perfect_play.delivery.worksheets import worksheet_files
from support.games import brute
from support.widgets.drive import assert_legible


def winning_moves(game):
    def value(move):
        return game.points(game.start, move) - brute.game_value(game, game.after(game.start, move))

    if isinstance(game, Race):
        loses = [
            m for m in game.moves(game.start) if not brute.race_wins(game.largest, game.total - m)
        ]
        return [str(move) for move in loses]
    least = 0 if isinstance(game, RowGame) else 1
    return [str(move) for move in game.moves(game.start) if value(move) >= least]


@pytest.mark.slow
def test_worksheets_differ_by_seed_and_their_keys_are_right():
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
            assert ("a tie counts as a win" in task.instruction) is scored
        for task in (race, *others):
            named = re.sub(r" \(.*?\)", "", task.answer().partition(": ")[2])
            assert re.findall(r"(?:left |right )?\d+", named) == winning_moves(task.game)
        row = others[-1].game.row
        cells = [brute.margin(row[i : j + 1]) for i in range(5) for j in range(i, 5)]
        shown = [label.text.replace("−", "-") for label in others[-1].filled.labels]
        assert [int(text) for text in shown if re.fullmatch(r"[+-]\d+|0", text)] == cells


def test_the_key_names_a_move_that_wins_without_being_best():
    answer = Task("", "", RowGame([36, 15, 42, 40]), None, None).answer()
    assert answer.endswith("moves: left 36 (margin +23) and right 40 (margin +19).")


def test_a_class_has_one_file_of_sheets_and_one_of_keys():
    files = dict(worksheet_files([7, 8]))
    assert dict(worksheet_files([7])).items() < files.items()
    pages = {name: BeautifulSoup(content, "html.parser") for name, content in files.items()}
    assert len(pages) == 6 and all(page.select("meta[name=viewport]") for page in pages.values())
    for whole, ending in ("class-worksheets.html", ""), ("class-answers.html", "-answers"):
        singles = [pages[f"worksheet-{seed}{ending}.html"].article for seed in (7, 8)]
        assert pages[whole]("article") == singles
        numbers = [re.search(r"worksheet (\d+)", h2.text)[1] for h2 in pages[whole]("h2")]
        assert numbers == ["7"] * 5 + ["8"] * 5
    assert "With best play" not in pages["class-worksheets.html"].text
