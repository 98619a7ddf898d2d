"""The tutor in real JupyterLab, by mouse and keyboard."""

from playwright.sync_api import expect

from support.browser.lab import LESSONS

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
