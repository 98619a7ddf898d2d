"""A table and a tree of calls in real JupyterLab, by mouse and keyboard."""

import pytest
from nbformat import v4
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

TABLE = """\
from perfect_play import explore_calls, explore_table

def stairs(n):
    ways = [1, 1]
    for step in range(2, n + 1):
        ways.append(ways[step - 1] + ways[step - 2])
    return ways[n]

explore_table(stairs, 6)"""
CALLS = """\
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)

explore_calls(fib, 4)"""


def test_clicking_a_cell_and_a_call(lab):
    lab.open_new("recordings.ipynb", [v4.new_code_cell(TABLE), v4.new_code_cell(CALLS)])
    lab.run_all()
    keys = lab.page.keyboard

    table = lab.output(0)
    table.get_by_role("button", name="ways[4]", exact=True).click()
    expect(table.locator('svg[aria-label*="what ways[4] read"]')).to_contain_text("append(3 + 2)")
    keys.press("ArrowLeft")
    keys.press("Enter")
    expect(table.locator('svg[aria-label*="what ways[3] read"]')).to_contain_text("append(2 + 1)")
    table.get_by_text("Quiz me").click()
    (answer := table.get_by_label("Your answer")).click()
    for step, ways in enumerate((2, 3, 5, 8, 13), start=2):
        keys.type(f"{ways}\n")
        reply = f"Right, for ways[{step}]" if step < 6 else "Yes, and ways[6] was the last"
        expect(table.get_by_role("status")).to_contain_text(reply)
        expect(answer).to_have_value("")
    expect(answer).to_be_hidden()

    calls = lab.output(1)
    calls.get_by_role("button", name="call 2, fib(3)", exact=True).click()
    expect(calls.get_by_role("status")).to_have_text("fib(3) begins.")
    keys.press("Enter")
    expect(calls.get_by_role("status")).to_have_text("fib(3) returns 2.")
