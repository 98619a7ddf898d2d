"""The widgets in real JupyterLab, by mouse and keyboard."""

from playwright.sync_api import expect

from lab import LESSONS


def live(lab, number, text):
    """Run a lesson, and give the output of the widget whose cell holds this text."""
    lab.open(LESSONS[number])
    lab.run_all()
    return lab.cell(text)


def button(output, name):
    return output.get_by_role("button", name=name, exact=True)


def expect_picture(output, words):
    expect(output.locator(f'img[alt*="{words}"]')).to_be_visible()


def test_the_opponent_by_keyboard(lab):
    output = live(lab, 7, "play(RowGame")
    button(output, "Restart").focus()
    for key in ("Tab", "Tab", "Space"):
        lab.page.keyboard.press(key)
    expect(output).to_contain_text("Your right 7 (move 1) threw the win away")
    button(output, "Undo").press("Space")
    button(output, "Why?").press("Space")
    expect(output).to_contain_text("left 1 ends at +222")


def test_the_call_explorer_by_keyboard(lab):
    output = live(lab, 3, "explore_calls(with_dict")
    button(output, "Next").press("Space")
    expect(output).to_contain_text("wins({1,2,3,4}, 10) begins.")
    output.locator(".widget-play button").first.press("Space")
    expect(output).to_contain_text("returns True, and the memo keeps it")


def test_the_table_quiz_by_keyboard(lab):
    output = live(lab, 8, "explore_interval_table(cell")
    output.get_by_label("row", exact=True).fill("1, five")
    lab.page.keyboard.press("Enter")
    expect(output).to_contain_text("“five” is not a whole number")
    expect_picture(output, "Row [2, 9, 1, 5, 5, 2]")
    button(output, "j upward").press("Space")
    output.get_by_role("checkbox").press("Space")
    answer = output.get_by_label("Your answer")
    expect(answer).to_be_visible()
    for typed, reply in [("3", "Not quite"), ("2", "Right, for margin[0][0]"), ("9", "[1][1].")]:
        answer.press_sequentially(typed)
        answer.press("Enter")
        expect(output).to_contain_text(reply)
        expect(answer).to_have_value("")


def test_the_tree_by_keyboard_on_a_slide(lab):
    output = live(lab, 2, "by_hand=True")
    lab.command("deck:start")
    button(output, "Loss").press("Space")
    expect(output).to_contain_text("Right. The game is over there")
    output.get_by_role("slider").first.press("ArrowRight")
    expect_picture(output, "Can I Win (4, 4)")
