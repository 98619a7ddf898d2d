"""Write the course as linked HTML pages that need no network and no Python."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from urllib.parse import quote, unquote

import nbformat
from bs4 import BeautifulSoup
from nbconvert import HTMLExporter
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook
from pygments.formatters import HtmlFormatter

from perfect_play.delivery.copying import Outcome, place
from perfect_play.delivery.save_hook import strip_widgets
from perfect_play.delivery.worksheets import worksheet_files

COURSE = "Perfect Play"
WORKSHEET_SEED = 1
SMALLEST = 0.86  # of a picture's width: its 14-pixel labels stay at 12


@dataclass(frozen=True)
class Page:
    name: str
    title: str
    body: str


def export(folder: Path, lessons: Mapping[str, bytes]) -> Outcome:
    """Write the lessons with their stored outputs, one worksheet and an index."""
    return place(folder, _files(lessons))


def _files(lessons: Mapping[str, bytes]) -> Iterator[tuple[str, bytes]]:
    # The basic template is the cells alone. The others load MathJax and require.js from a CDN.
    exporter = HTMLExporter(
        template_name="basic",
        exclude_anchor_links=True,
        exclude_input_prompt=True,
        exclude_output_prompt=True,
    )
    pages = [_page(Path(name), text, exporter, lessons) for name, text in lessons.items()]
    sheet, key = worksheet_files([WORKSHEET_SEED])
    style = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    style += HtmlFormatter().get_style_defs(".highlight")

    for index, page in enumerate(pages):
        nav = _navigation(pages, index)
        yield page.name, _document(page.title, f"{nav}<main>{page.body}</main>{nav}", style)
    yield sheet
    yield key
    yield "index.html", _document(COURSE, _index(pages, sheet[0], key[0]), style)


def _page(file: Path, text: bytes, exporter: HTMLExporter, lesson_names: Collection[str]) -> Page:
    if file.suffix == ".md":
        notebook = new_notebook(cells=[new_markdown_cell(text.decode())])
    else:
        notebook = nbformat.reads(text.decode(), as_version=4)
    strip_widgets(notebook)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                output.data = {"text/html": _picture(output)}
    soup = BeautifulSoup(exporter.from_notebook_node(notebook)[0], "html.parser")

    for script in soup.select("script"):
        script.decompose()
    for image in soup.select("img[width]"):
        # On a narrow screen a picture opens whole, and a tap brings it to reading size.
        if (width := str(image["width"])).isdigit():
            image["style"], image["tabindex"] = f"--readable:{round(int(width) * SMALLEST)}px", "0"
            image.wrap(soup.new_tag("div", attrs={"class": "picture"}))
    for heading in soup.select("h1, h2, h3, h4, h5, h6"):
        heading["id"] = heading.get_text().replace(" ", "-")  # As JupyterLab names them.
    for link in soup.select("a[href]"):
        target, mark, fragment = str(link["href"]).removeprefix("./").partition("#")
        if unquote(target) in lesson_names:
            link["href"] = f"{target.rpartition('.')[0]}.html{mark}{fragment}"
    title = soup.h1.get_text() if soup.h1 else file.stem
    return Page(f"{file.stem}.html", title, str(soup))


def _picture(output: NotebookNode) -> str:
    """A PNG output as an <img>, with its caption for alt text."""
    png = "".join(output.data["image/png"].split())
    caption = escape(output.data.get("text/plain", ""))
    width = output.metadata.get("image/png", output.metadata).get("width")
    size = f' width="{escape(str(width))}"' if width else ""
    return f'<img src="data:image/png;base64,{png}" alt="{caption}"{size}>'


def _link(name: str, text: str, relation: str = "") -> str:
    rel = f' rel="{relation}"' if relation else ""
    return f'<a href="{quote(name)}"{rel}>{escape(text)}</a>'


def _navigation(pages: Sequence[Page], index: int) -> str:
    back = onward = "<span></span>"
    if index > 0:
        back = _link(pages[index - 1].name, f"← {pages[index - 1].title}", "prev")
    if index + 1 < len(pages):
        onward = _link(pages[index + 1].name, f"{pages[index + 1].title} →", "next")
    return f"<nav>{back}{_link('index.html', 'Contents')}{onward}</nav>"


def _index(pages: Sequence[Page], sheet: str, key: str) -> str:
    items = "".join(f"<li>{_link(page.name, page.title)}</li>" for page in pages)
    return (
        f"<main><h1>{COURSE}</h1>"
        "<p>Dynamic programming through two-player games. This copy is for reading: each widget "
        "is shown as a picture. To move the controls and check your answers, open the lessons in "
        "JupyterLab.</p>"
        f'<h2>Lessons</h2><ol class="lessons">{items}</ol>'
        f"<h2>On paper</h2><p>A {_link(sheet, 'worksheet')} to print, "
        f"and its {_link(key, 'answer key')}.</p></main>"
    )


def _document(title: str, body: str, style: str) -> bytes:
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>\n{style}\n</style>\n</head>\n"
        f"<body>{body}</body>\n</html>\n"
    ).encode()
