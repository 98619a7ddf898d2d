"""The tutor in real JupyterLab, by mouse and keyboard."""

from nbformat.v4 import new_code_cell
from playwright.sync_api import expect

from support.browser.lab import LESSONS, PANEL

WRONG = """def pool_sum(n):
    total = 0
    for number in range(1, n):
        total += number
    return total

check("pool_sum")"""
PASTED = """class Solution:
    @cache
    def canWinNim(self, n: Optional[int]) -> bool:
        print(n % 4 > 0)

print(Solution().canWinNim(4))
check("nim")"""


def type_over(lab, index, source):
    output = lab.output(index)
    lab.page.locator(f'[data-index="{index}"] .cm-line').first.click()
    lab.page.keyboard.press("Control+a")
    lab.page.keyboard.insert_text(source)
    lab.page.keyboard.press("Control+Enter")
    return output


def test_from_a_wrong_attempt_to_the_line_the_change_and_a_pass(lab):
    lab.open(LESSONS[0])
    lab.run_all()
    index = lab.index_of("def pool_sum(")
    output = type_over(lab, index, WRONG)
    expect(output.get_by_text("Look at line 3")).to_be_visible()
    change = output.locator("pre", has_text="range(1, n + 1):")
    expect(change).to_be_hidden()
    output.get_by_text("Show the change").click()
    expect(change).to_be_visible()
    (mended,) = (line[2:] for line in change.inner_text().splitlines() if line.startswith("+"))

    expect(output.get_by_text("Another hint").first).to_be_hidden()
    output.get_by_text("A hint", exact=True).click()
    expect(output.get_by_text("Another hint").first).to_be_visible()
    expect(output.get_by_text("A worked solution")).to_be_hidden()

    type_over(lab, index, WRONG.replace(WRONG.splitlines()[2], mended))
    expect(output).to_contain_text("pool_sum: passed.")


def test_a_class_pasted_over_a_stub_gets_its_verdict_on_a_fresh_kernel(lab):
    lab.open(LESSONS[1])
    index = lab.index_of("def nim(")
    lab.rewrite(index, PASTED)
    lab.run_all()
    output = lab.output(index)
    expect(output.get_by_text("Look at line 4")).to_be_visible()
    output.get_by_text("The mistake: no-return").click()
    expect(output.get_by_role("link")).to_have_text("How exercises work")

    type_over(lab, index, PASTED.replace("print(n % 4 > 0)", "return n % 4 > 0"))
    expect(output).to_contain_text("nim: passed.")
    expect(output).to_contain_text("Full size too.")


PROGRAM = """%%program mine
import sys
def main():
    n, *gains = map(int, sys.stdin.read().split())
    best = run = 0
    for gain in gains:
        run = max(gain, run + gain)
        best = max(best, run)
    print(best)
if __name__ == "__main__":
    main()"""
BRUTE = """from perfect_play import allow_pasted_code, check, compare
allow_pasted_code()
def brute(text):
    row = [int(word) for word in text.split()[1:]]
    return max(sum(row[a:b]) for b in range(len(row) + 1) for a in range(b))
def make(random, size):
    size = min(size, 5)
    return f"{size}\\n{' '.join(str(random.randint(-9, 9)) for _ in range(size))}"
"""
# The search for the line is held up, so that what is shown meanwhile can be seen.
HELD_UP = """import time
from perfect_play.tutor import checker
checker.find_line = lambda *args: [time.sleep(0.1) for _ in range(600)]
check("nim", lambda stones: stones % 4 == 0)"""


def test_a_pasted_program_gets_its_line_and_a_stopped_check_keeps_its_verdict(lab):
    sources = (BRUTE, "", 'compare(mine, brute, make, samples=[("2\\n3 4", "7")])', "")
    lab.open_new("program.ipynb", [new_code_cell(source) for source in sources])
    lab.rewrite(1, PROGRAM)
    lab.run_all()
    expect(lab.output(2).get_by_text("Look at line 5")).to_be_visible()
    expect(lab.output(2)).not_to_contain_text("Still")
    assert [bool(output["data"]) for output in lab.cells()[2]["outputs"]] == [False, True]

    output = type_over(lab, 3, HELD_UP)
    expect(output).to_contain_text("nim: wrong.")
    expect(output).to_contain_text("Still looking for the line")
    lab.page.evaluate(f"{PANEL}.sessionContext.session.kernel.interrupt()")
    expect(output).to_contain_text("You stopped the check")
    expect(output.get_by_text("nim: wrong.")).to_have_count(1)
