"""Walk a lesson's slides by real key presses, and say what is wrong with each."""

from itertools import cycle
from typing import NamedTuple

from support.browser.lab import PANEL, WIDE

NARROW = {"width": 1024, "height": 768}
FORWARD, BACK = ("ArrowRight", "Space", "PageDown"), ("ArrowLeft", "Shift+Space", "PageUp")
SMALLEST_TEXT, SMALLEST_LABEL = 16, 12  # pixels

SHOWN = f"""{PANEL}.content.widgets.flatMap(
    (cell, index) => cell.hasClass('perfect-play-shown') ? [index] : [])"""

# JupyterLab builds the cells below the window when it is idle, and draws their Markdown after that.
BUILT = f"""{PANEL}.content.widgets.every(cell => !cell.isPlaceholder()
    && (cell.model.type != 'markdown' || cell.node.querySelector('.jp-RenderedMarkdown *')))"""

# Questions are measured with every explanation open. Widgets draw a moment after their cell shows.
MEASURE = """async () => {
    const cells = [...document.querySelectorAll('.jp-Cell.perfect-play-shown')];
    const all = selector => cells.flatMap(cell => [...cell.querySelectorAll(selector)]);
    const within = selector => all(selector).filter(node => node.checkVisibility());
    const frame = () => new Promise(requestAnimationFrame);
    const drawn = panel => panel.querySelector('svg, img, button');
    do await frame(); while (!all('.perfect-play').every(drawn));
    all('.perfect-play-question details').forEach(details => { details.open = true; });
    await Promise.all(within('img').map(image => image.decode()));
    const boxes = [...cells, ...within('img, svg, table, button, [role=status]')]
        .map(node => node.getBoundingClientRect());
    const size = node => parseFloat(getComputedStyle(node).fontSize);
    const scrollers = within('.cm-scroller, .jp-OutputArea-output, .jp-RenderedMarkdown');
    const scale = image => {
        const box = image.getBoundingClientRect();
        return Math.min(box.width / image.naturalWidth, box.height / image.naturalHeight)
            * image.naturalWidth / (image.getAttribute('width') ?? image.naturalWidth);
    };
    return {
        heading: within('h1, h2, h3')[0]?.innerText,
        over: Math.max(...boxes.flatMap(
            box => [-box.top, box.bottom - innerHeight, box.right - innerWidth])),
        clipped: Math.max(0, ...scrollers.map(node => node.scrollWidth - node.clientWidth),
            ...within('.perfect-play').map(node => node.scrollHeight - node.clientHeight)),
        text: Math.min(99, ...within('p, td, summary, .cm-line, pre, .jupyter-button').map(size)),
        label: Math.min(99, ...all('svg text').map(text => size(text) * text.getScreenCTM().a)),
        still: Math.min(9, ...within('img').map(scale)),
    };
}"""


class Stop(NamedTuple):
    """A slide as it showed: the screen's width, the indices of its cells, and what was wrong."""

    width: int
    cells: list[int]
    faults: list[str]


def slides_of(cells):
    """The indices of the cells on each slide, as the lesson's metadata has them."""
    slides = []
    for index, cell in enumerate(cells):
        kind = cell["metadata"].get("slideshow", {}).get("slide_type")
        if kind == "slide" or (kind != "skip" and not slides):
            slides.append([index])
        elif kind != "skip":
            slides[-1].append(index)
    return slides


def present(lab):
    """Let the lesson load, since keys at a test's pace would outrun it, and press Present."""
    lab.page.wait_for_function(BUILT, polling=50)
    toolbar = lab.page.locator(".jp-NotebookPanel-toolbar:visible")
    toolbar.get_by_role("button", name="Present").click()
    lab.page.locator(".perfect-play-shown").first.wait_for()


def press(lab, key):
    """Press a key, and give the indices of the cells that show afterwards."""
    lab.page.keyboard.press(key)
    return lab.page.evaluate(SHOWN)


def faults(lab):
    """What is wrong with the slide that shows."""
    slide = lab.page.evaluate(MEASURE)
    checks = {
        "no heading": not slide["heading"],
        f"{slide['over']:.0f} px over the edge": slide["over"] > 1,
        f"{slide['clipped']} px clipped": slide["clipped"] > 2,
        f"text of {slide['text']:.0f} px": slide["text"] < SMALLEST_TEXT,
        f"labels of {slide['label']:.1f} px": slide["label"] < SMALLEST_LABEL,
        f"a picture shrunk to {slide['still']:.0%}": slide["still"] < 0.85,
    }
    return [fault for fault, found in checks.items() if found]


def walk(lab):
    """Present: forward on a wide screen, and back on a narrow one, with each key in turn."""
    slides = slides_of(lab.cells())
    present(lab)
    shown = lab.page.evaluate(SHOWN)
    for size, keys, order in ((WIDE, FORWARD, slides), (NARROW, BACK, slides[::-1])):
        lab.page.set_viewport_size(size)
        for slide, key in zip(order, cycle(keys)):
            assert shown == slide, f"cells {shown} show in place of {slide}"
            yield Stop(size["width"], slide, faults(lab))
            shown = press(lab, key)
    lab.page.keyboard.press("Escape")
    lab.page.locator(".perfect-play-slides").wait_for(state="detached")
    lab.page.set_viewport_size(WIDE)
