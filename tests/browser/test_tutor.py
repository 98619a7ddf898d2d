"""The tutor in real JupyterLab."""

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


def test_a_pasted_solution_is_checked(lab):
    lab.open(LESSONS[1])
    pasted = (
        "class Solution:\n    @cache\n    def canWinNim(self, n: Optional[int]) -> bool:\n"
        '        print(n % 4 > 0)\n\ncheck("nim", Solution)'
    )
    lab.rewrite(["def nim(" in cell["source"] for cell in lab.cells()].index(True), pasted)
    lab.run_all()
    expect(lab.cell("canWinNim").get_by_role("link")).to_have_text("How exercises work")
