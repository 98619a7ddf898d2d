"""A learner who comes back another day, in real JupyterLab."""

import json
import time

import pytest
from playwright.sync_api import expect

from perfect_play.course.catalogue import find
from perfect_play.course.journal import entries
from perfect_play.delivery.copying import place
from support.browser.lab import PANEL, Lab, serve
from support.delivery.scratch import lessons_as_they_are
from support.releases.updating import corrected

pytestmark = pytest.mark.slow

LESSON = f"{find('nim').lesson}.ipynb"
ANSWER = 'from perfect_play import check\ndef nim(mine):\n    return mine % 4 != 0\ncheck("nim")'


def run(lab, index):
    output = lab.output(index)
    lab.command("notebook:run-cell")
    return output


def wait_until_it_holds(path, text):
    """For less time than JupyterLab's own autosave would need."""
    deadline = time.monotonic() + 30
    while text not in path.read_text("utf-8"):
        assert time.monotonic() < deadline, f"{path.name} was not saved."
        time.sleep(0.1)


def test_the_place_the_answer_the_correction_and_the_pass_are_there_next_time(browser, tmp_path):
    """The learner begins with an earlier edition, so that the second start brings a correction."""
    folder, lessons = tmp_path / "notebooks", lessons_as_they_are()
    with serve(tmp_path, as_a_learner=True) as server:
        place(folder, [(LESSON, corrected(lessons[LESSON], "A-misprint"))])
        lab = Lab(browser, *server)
        lab.open(LESSON)
        assert "A-misprint" in lab.cells()[0]["source"]
        index = lab.index_of('check("nim"')
        lab.rewrite(index, ANSWER)
        expect(run(lab, index)).to_contain_text("nim: passed")
    lab.context.close()
    assert "twice to skip" not in (tmp_path / "lab.log").read_text()
    (entry,) = entries(folder)
    assert (entry.source, entry.notebook) == (ANSWER, LESSON)
    assert entry.cell == json.loads(lessons[LESSON])["cells"][index]["id"]

    with serve(tmp_path, as_a_learner=True) as (address, token):
        lab = Lab(browser, address, token)
        page = lab.page
        page.goto(f"{address}/?token={token}")
        page.wait_for_function(f"window.jupyterapp && {PANEL}?.context?.isReady")
        assert page.evaluate(f"{PANEL}.context.path") == LESSON
        cells = [cell["source"] for cell in lab.cells()]
        assert "A-misprint" not in cells[0] and "was updated" in cells[1]
        assert cells[index + 1] == ANSWER

        page.get_by_role("button", name="Progress").click()
        expect(page.get_by_role("img", name="You have passed 1 of")).to_be_visible()
        lab.rewrite(3, 'review("nim")')
        run(lab, 3).get_by_role("link").click()
        page.wait_for_function(
            f"""{PANEL}.context.path.startsWith('review-')
                && {PANEL}.sessionContext.session?.kernel?.status == 'idle'"""
        )
        lab.rewrite(3, 'def nim(stones):\n    return stones\ncheck("nim")')
        lab.run_all()
        report = lab.output(3)
        while not report.locator("details[open] > summary", has_text="worked solution").count():
            report.locator("details:not([open]) > summary:visible").last.click()
        run(lab, 2)  # The kernel takes its requests in order.
        assert entries(folder)[-1].event == "solution"

        saved = folder / page.evaluate(f"{PANEL}.context.path")
        wait_until_it_holds(saved, "return stones")
        lab.rewrite(0, "A note of mine")
        page.evaluate("window.dispatchEvent(new Event('blur'))")
        wait_until_it_holds(saved, "A note of mine")
        lab.close()
