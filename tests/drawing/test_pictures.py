"""One scene with two renderers, and the trees that a reader builds."""

import base64
import io
import re
from xml.etree import ElementTree

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops

from perfect_play import CanIWin, draw_tree, explore_positions, game_tree
from perfect_play.drawing.canvas import Canvas
from perfect_play.drawing.svg import to_svg
from support.games.readers_games import TicTacToe
from support.widgets.drive import assert_legible

SVG = "{http://www.w3.org/2000/svg}"


def texts(picture):
    return [label.text for label in picture.labels if label.text.strip()]


def saved(picture, **options):
    file = io.BytesIO()
    picture.figure.savefig(file, **options)
    return file


def inked(picture, dpi):
    """The rectangle that the drawing covers, in the scene's pixels."""
    image = Image.open(saved(picture, format="png", dpi=dpi)).convert("L")
    return [side * 72 / dpi for side in ImageChops.invert(image).getbbox()]


def one_box():
    canvas = Canvas("", 100, 200)
    canvas.box(150, 70, 40, 20, "loss", ["L"])
    canvas.line([(20, 30), (60, 30)], width=4)
    return canvas.picture()


@pytest.mark.parametrize("dpi", [50, 108, 300])
def test_a_figure_is_in_place_at_any_dpi(dpi):
    assert inked(one_box(), dpi) == pytest.approx([20, 28, 171, 81], abs=2)


def test_a_figure_is_in_place_as_svg_and_when_cropped():
    svg = saved(one_box(), format="svg").getvalue().decode()
    assert re.search(r"M 20 30 \s*L 60 30", svg) and 'viewBox="0 0 200 100"' in svg
    cropped = saved(one_box(), format="png", dpi=72, bbox_inches="tight", pad_inches=0)
    assert Image.open(cropped).size == (200, 100)


@given(st.text("<>&\"'$\\ \n\x00\uffff]a漢é", max_size=12))
@settings(max_examples=60)
def test_any_text_stays_text(text):
    canvas = Canvas(f"a{text}", 100)
    canvas.box(400, 60, 400, 30, "plain", [f"b{text}"], key=text, name=f"c{text}")
    picture = canvas.picture()
    root = ElementTree.fromstring(to_svg(picture.scene, picture.caption, live=True))
    assert {node.tag.removeprefix(SVG) for node in root.iter()} == {
        "svg",
        "g",
        "text",
        "polygon",
        "rect",
    }
    if text.isprintable():
        assert [node.text for node in root.iter(f"{SVG}text")] == [f"a{text}".rstrip(), f"b{text}"]
        assert next(root.iter(f"{SVG}rect")).get("aria-label") == f"c{text}"


def test_a_saved_picture_has_alt_text_and_both_forms():
    picture = draw_tree(nx.DiGraph([("石头", '"><b>')]))
    data, _ = picture._repr_mimebundle_()
    tag = ElementTree.fromstring(data["text/html"].partition("<style>")[0] + "</img>")
    svg = ElementTree.fromstring(base64.b64decode(tag.get("src").partition(",")[2]))
    assert tag.get("alt") == data["text/plain"] == "A tree: 2 nodes. The root is 石头."
    assert [node.text for node in svg.iter(f"{SVG}text")] == texts(picture)
    assert base64.b64decode(data["image/png"]).startswith(b"\x89PNG")
    [wide] = [label for label in picture.labels if label.text == "石头"]
    assert wide.right - wide.left == 2 * wide.size


def test_the_columns_of_a_board_line_up_in_a_tree():
    picture = draw_tree(TicTacToe("XOXOXO..."))
    marks = [label for label in picture.labels if label.text in ("X", "O", ".")][:9]
    middles = [round(label.left + label.right, 3) for label in marks]
    assert middles[:3] == middles[3:6] == middles[6:] and len(set(middles)) == 3
    assert_legible(picture)


def test_moves_are_written_on_edges_only_where_they_can_be_told_apart():
    def moves(game):
        return [text for text in texts(explore_positions(game).picture) if text.isdigit()]

    assert moves(CanIWin(6, 16)) == list("123456") and len(moves(CanIWin(3, 4))) >= 9


def test_a_games_graph_is_drawn_as_the_game_is():
    game = CanIWin(4, 6)
    assert draw_tree(game_tree(game)).labels[1:] == draw_tree(game).labels[1:]


@given(
    st.lists(
        st.tuples(st.integers(0, 999), st.sampled_from([None, True, False, -3, 0])), max_size=70
    )
)
@settings(max_examples=40)
def test_any_tree_of_the_readers_is_legible_and_accounts_for_every_node(children):
    graph = nx.DiGraph()
    graph.add_node(0, label="n0")
    for k, (parent, value) in enumerate(children, 1):
        graph.add_node(k, label=f"n{k}", value=value)
        graph.add_edge(parent % k, k, move=k)
    picture = draw_tree(graph)
    assert_legible(picture)
    shown = [int(text[1:]) for text in texts(picture) if re.fullmatch(r"n\d+", text)]
    hidden = sum(map(int, re.findall(r"Not shown: (\d+)", picture.caption)))
    assert len(set(shown)) + hidden == len(graph)
    assert texts(picture).count("W") == sum(graph.nodes[k].get("value") is True for k in shown)


@pytest.mark.parametrize(
    ("graph", "words"),
    [
        (nx.path_graph(3), "needs a networkx DiGraph"),
        (nx.DiGraph(), "empty"),
        (nx.DiGraph(["ab", "ac", "bd", "cd"]), "'d' has two parents, 'b' and 'c'"),
        (nx.DiGraph(["ab", "cd"]), "neither 'a' nor 'c' has a parent"),
        (nx.DiGraph(["ab", "cd", "dc"]), "has a cycle"),
    ],
)
def test_a_graph_that_is_no_tree_is_told_why(graph, words):
    with pytest.raises((TypeError, ValueError), match=words):
        draw_tree(graph)
