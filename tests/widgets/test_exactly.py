"""A widget uses exactly what was typed or clicked, or says why it cannot."""

import math
import traceback

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import perfect_play as pp
from perfect_play.drawing.glyphs import wrapped
from perfect_play.drawing.tables import Remark, working_rows
from perfect_play.runtime.source import register
from perfect_play.widgets.arguments import literal
from support.games.readers_games import Squares
from support.widgets.drive import assert_legible, click, control, names, tap, type_into

RULE = """
def rule(table, mask, n, total):
    picks = [p for p in range(1, n + 1) if not mask >> (p - 1) & 1]
    if n * (n + 1) // 2 - sum(picks) >= total:
        return False
    return any(not table[mask | 1 << (p - 1)] for p in picks)
"""


def run_cell(source, names=None):
    names = {"Game": pp.Game, "__name__": "__main__"} if names is None else names
    exec(register(source, f"<cell {hash(source)}>"), names)
    return names


def texts(widget):
    return [label.text for label in widget.picture.labels]


def under(picture, target):
    return "".join(
        label.text
        for label in picture.labels
        if label.left < target.x < label.right and label.top < target.y < label.bottom
    )


class Letters(pp.Game):
    def __init__(self, word):
        self.start = word

    def moves(self, word):
        return sorted(set(word))

    def after(self, word, letter):
        return word.replace(letter, "", 1)


class Heaps(pp.Game):
    """A move is (heap, how many to take), which only looks like a square."""

    start = (4, 4)

    def moves(self, heaps):
        return [(k, take) for k, heap in enumerate(heaps) for take in (1, 2) if take <= heap]

    def after(self, heaps, move):
        return tuple(heap - move[1] if k == move[0] else heap for k, heap in enumerate(heaps))

    def label(self, heaps):
        return "\n".join("|" * heap for heap in heaps)


@given(st.builds(Letters, st.text("abc", min_size=1, max_size=6)) | st.just(Heaps()), st.randoms())
@settings(max_examples=25, derandomize=True, deadline=None)
def test_a_move_with_no_square_is_played_on_a_tile_that_names_it(game, chance):
    widget = pp.play(game)
    widget.seating.value = "Two people"
    while targets := widget.picture.targets:
        assert [under(widget.picture, target) for target in targets] == names(widget)
        tap(widget, chance.choice(names(widget)))


def test_a_square_that_is_off_the_board_gets_a_message():
    class Astray(Letters):
        def widget_square(self, word, letter):
            return 1, 1

    with pytest.raises(ValueError, match=r"widget_square gave \(1, 1\) for the move 'a'"):
        pp.play(Astray("ab"))


def test_the_legend_of_a_readers_game_has_the_colours_of_the_moves_played():
    widget = pp.play(Squares())
    tap(widget, "9")
    played = sorted((b for b in widget.picture.scene.boxes if b.height == 22), key=lambda b: b.x)
    swatches = [box for box in widget.picture.scene.boxes if box.height == 15]
    assert len(played) == 2 and [box.look for box in played] == [box.look for box in swatches]


def copies(word, limit=9, extra=(("a", 1.5),)):
    table = [0, 0]
    table[0] = (word, limit)
    table[1] = (table[0], extra)
    return table


@pytest.fixture
def table():
    widget = pp.explore_table(copies, "ab", 9, [["a", 1.5]])
    widget.arguments = lambda: (
        *widget.replay.recording[0].value,
        widget.replay.recording[1].value[1],
    )
    return widget


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ('s = "bbbab"', "bbbab"),
        ("Input: s = “bbbab” ", "bbbab"),
        ("'a b'", "a b"),
        ("a=b", "a=b"),
        ("it's", "it's"),
        ('"info"', "info"),
        ('s = "ab", t = "cd"', None),
    ],
)
def test_a_string_is_read_as_it_is_pasted(table, typed, meant):
    control(table, "word").value = typed
    assert table.arguments()[0] == (meant or "ab") and bool(table.problem) is (meant is None)


def test_only_infinity_is_read_as_infinity():
    assert literal("cost = ['info', 'a−b', inf, −∞, float('inf')]", "") == [
        "info", "a−b", math.inf, -math.inf, math.inf
    ]  # fmt: skip
    for text, said in (("info", "cannot be read"), ("1," * 300, "600 characters")):
        with pytest.raises(ValueError, match=said):
            literal(text, "")


def test_a_value_of_another_kind_is_not_converted(table):
    control(table, "extra").value = "'abc'"
    assert "another kind" in table.problem and len(table.arguments()[2]) == 1


@pytest.mark.parametrize(
    ("typed", "limit"),
    [("200", 200), ("−3", -3), ("2.5", 9), ("12abc", 9), ("1 2", 9), ("", 9), ("9" * 12, 9)],
)
def test_a_typed_argument_is_taken_whole_or_not_at_all(table, typed, limit):
    type_into(table, "limit", typed)
    assert table.arguments()[1] == control(table, "limit").value == limit
    assert bool(table.problem) is (limit == 9)


def test_a_typed_number_that_is_too_large_is_refused():
    widget = pp.play(pp.CanIWin(4, 6))
    type_into(widget, "n", "200")
    assert "goes from 1 to 20 here, so 200 was not taken" in widget.problem
    type_into(widget, "n", "7")
    assert widget.game.n == 7 and not widget.problem

    def stairs(n):
        ways = [1] * (n + 1)
        for k in range(2, n + 1):
            ways[k] = ways[k - 1] + ways[k - 2]

    widget = pp.explore_table(stairs, 6)
    type_into(widget, "n", "900")
    assert widget.problem and (control(widget, "n").value, control(widget, "n").max) == (6, 12)


def test_a_value_that_has_to_follow_another_says_so():
    for widget, said in (
        (pp.explore_mask_table(run_cell(RULE)["rule"], 4, 9), "so it has become 3"),
        (pp.explore_rounds(lambda n, total: [0], 4, 9), "so it has become 3"),
        (pp.explore_bits(6, 13), "above 2 have left the set"),
    ):
        control(widget, "n").value = 2
        assert said in widget.view.problem
        control(widget, "n").value = 3
        assert not widget.view.problem


def test_the_same_answer_can_be_typed_twice_running():
    widget = pp.explore_tree(pp.RowGame([1, 5, 2]), by_hand=True)
    before = len(widget.labelling.waiting)
    for answer in "020":
        type_into(widget, "Your answer", answer)
    assert len(widget.labelling.waiting) == before - 3


def test_the_quiz_on_an_edited_rule_does_not_print_its_answer():
    widget = pp.explore_mask_table(run_cell(RULE.replace(">=", ">"))["rule"], 4, 6)
    widget.quiz.value = True
    assert "False" not in widget.picture.caption and "6 − 10 = −4" in widget.picture.caption


def test_a_rule_that_is_right_by_luck_is_not_given_the_games_reasons():
    widget = pp.explore_mask_table(run_cell(RULE.replace(">=", ">"))["rule"], 4, 10)
    widget.stepper.go(0)
    assert "total is reached" not in widget.picture.caption
    assert "but not in Can I Win (4, 6)" in widget.note


def test_an_empty_table_does_not_ask_for_a_click():
    widget = pp.explore_mask_table(run_cell(RULE)["rule"], 4, 6)
    widget.order.value = "0 upward"
    assert "fails after 0 cells" in widget.picture.caption and "Click" not in widget.note


def test_a_widget_says_when_its_code_has_been_edited():
    cell = run_cell(RULE)
    widget = pp.explore_mask_table(cell["rule"], 4, 6)
    for source, said in ((RULE, False), (RULE.replace(">=", ">"), True)):
        run_cell(source, cell)
        click(widget, "Next")
        assert ("rule has changed" in widget.view.problem) is said
    cell = run_cell(GAME)
    widget = pp.play(cell["Mine"]())
    run_cell(GAME.replace("[1]", "[2]"), cell)
    click(widget, "Restart")
    assert "Mine.moves has changed" in widget.view.problem


def test_a_cell_of_the_suspects_map_says_what_the_suspect_gave():
    widget = pp.explore_suspects(lambda n, total: True)
    tap(widget, "n = 3, total 4")
    assert widget.note == "On (3, 4) it gave True, but the answer is False."
    tap(widget, "n = 3, total 3")
    assert widget.note == "On (3, 3) it gave True, which is right."


GAME = """
class Mine(Game):
    start = 3
    def moves(self, left):
        return [1] if left else []
    def after(self, left, take):
        return left - take
"""


@pytest.mark.parametrize("name", ["solve", "draw_tree", "game_tree", "play", "explore_tree"])
def test_faulty_rules_show_none_of_our_frames(name):
    with pytest.raises(ValueError, match="Is a return missing") as caught:
        getattr(pp, name)(run_cell(GAME.replace("return left -", "left -"))["Mine"]())
    assert [frame.filename for frame in traceback.extract_tb(caught.tb)] == [__file__]


def test_a_crash_in_the_rules_shows_the_readers_line_alone():
    with pytest.raises(ZeroDivisionError) as caught:
        pp.solve(run_cell(GAME.replace("- take", "// 0"))["Mine"]())
    assert [frame.line for frame in traceback.extract_tb(caught.tb)][1:] == ["return left // 0"]


def test_a_label_with_no_return_gets_a_message():
    game = run_cell(GAME + "    def label(self, left):\n        str(left)\n")["Mine"]()
    for show in (pp.draw_tree, pp.play, pp.explore_positions):
        with pytest.raises(ValueError, match=r"label\(3\) gave None"):
            show(game)


def test_a_still_says_to_run_its_cell():
    assert "Run its cell" in pp.explore_bits(3)._repr_mimebundle_()[0]["text/html"]


def test_five_cities_fit():
    def tours(cities):
        rest = [[0] * (1 << cities) for _ in range(cities)]
        for mask in range(1, 1 << cities):
            for last_city in range(cities):
                rest[last_city][mask] = rest[last_city][mask & ~(1 << last_city)] + 40
        return rest

    assert_legible(pp.explore_table(tours, 5).picture)


@pytest.mark.parametrize("show", [pp.play, pp.explore_tree])
def test_a_row_may_hold_large_numbers(show):
    widget = show(pp.RowGame([1, 2]))
    control(widget, "row").value = "1000, 5, 10000000, 7"
    assert not widget.problem and any("10000000" in text for text in texts(widget))
    assert_legible(widget.picture)


def test_chinese_is_wrapped_between_its_characters():
    sentence = "轮到你了，请从任意一堆里拿走一些石子。" * 4
    lines = wrapped(sentence, 300, 9)
    assert "".join(lines) == sentence and not any(line[0] in "，。" for line in lines)
    assert "".join(row.text for _, row in working_rows([Remark(sentence)], 500)) == sentence

    class Wordy(Squares):
        def label(self, stones):
            return sentence

    assert sentence in "".join(texts(pp.play(Wordy())))


def test_a_tall_stack_of_bit_rows_is_refused():
    with pytest.raises(ValueError, match="rows can be at most 40, not 2,000"):
        pp.draw_bit_rows("Rounds", 5, {str(k): k for k in range(2000)})


def test_a_long_row_with_no_spaces_is_read():
    """At this length, a reading in quadratic time would not end."""
    row = list(range(1000, 101_000))
    assert pp.parse_row(",".join(map(str, row))) == row
