"""A few kinds of block, and a page of them that shows itself as text or as HTML.

Colours are inherited or translucent, so a page reads in both themes, and every style is inline,
because an untrusted notebook drops style sheets.
"""

import re
import textwrap
from dataclasses import dataclass
from html import escape

RED, GREEN, AMBER, BLUE, GREY = "#d55e00", "#009e73", "#e69f00", "#0072b2", "#888888"


def _marked(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))


@dataclass(frozen=True)
class Words:
    """A paragraph, in which `backticks` mark code, after an optional lead in bold."""

    words: str
    lead: str = ""

    def text(self) -> str:
        paragraph = f"{self.lead} {self.words}".strip()
        return textwrap.fill(paragraph, 88, break_long_words=False, break_on_hyphens=False)

    def html(self) -> str:
        lead = f"<strong>{escape(self.lead)}</strong> " if self.lead else ""
        return f'<p style="margin:0.4em 0">{lead}{_marked(self.words)}</p>'


@dataclass(frozen=True)
class Code:
    """Lines shown exactly as they are."""

    source: str

    def text(self) -> str:
        return textwrap.indent(self.source.rstrip(), "    ")

    def html(self) -> str:
        style = "margin:0.4em 0;padding:0.5em;white-space:pre-wrap"
        tint = "background-color:rgba(128,128,128,0.12)"
        return f'<pre style="{style};{tint}">{escape(self.source.rstrip())}</pre>'


@dataclass(frozen=True)
class Table:
    """Rows of short texts under a header."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]

    def text(self) -> str:
        lines = (self.header, *self.rows)
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        padded = ("   ".join(map(str.ljust, line, widths)) for line in lines)
        return "\n".join(f"    {line.rstrip()}" for line in padded)

    def html(self) -> str:
        def line(tag: str, cells: tuple[str, ...]) -> str:
            start = f'<{tag} style="text-align:left">'
            return "<tr>" + "".join(f"{start}{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

        head, body = line("th", self.header), "".join(line("td", row) for row in self.rows)
        return f'<table style="margin:0.4em 0"><thead>{head}</thead><tbody>{body}</tbody></table>'


@dataclass(frozen=True)
class Section:
    """A part of a lesson that is worth reading again."""

    lesson: str
    heading: str

    @property
    def link(self) -> str:
        return f"{self.lesson}.ipynb#{self.heading.replace(' ', '-')}"

    def text(self) -> str:
        return f'Reread "{self.heading}" in {self.lesson}.ipynb.'

    def html(self) -> str:
        link = f'<a href="{escape(self.link)}">{escape(self.heading)}</a>'
        return f'<p style="margin:0.4em 0">Reread {link} in lesson {self.lesson[:2]}.</p>'


@dataclass(frozen=True)
class Fold:
    """Blocks that are shown on a click. Plain text cannot fold, and leaves a secret one out."""

    title: str
    blocks: tuple["Block", ...]
    secret: bool = False

    def text(self) -> str:
        inside = (textwrap.indent(block.text(), "  ") for block in self.blocks)
        return "" if self.secret else "\n".join([f"▸ {self.title}", *inside])

    def html(self) -> str:
        inside = "".join(block.html() for block in self.blocks)
        return (
            f'<details style="margin:0.4em 0"><summary>{_marked(self.title)}</summary>'
            f'<div style="margin-left:1.1em">{inside}</div></details>'
        )


Block = Words | Code | Table | Section | Fold


@dataclass(frozen=True, repr=False)
class Page:
    """Blocks beside a coloured bar. As the last value of a cell, it displays itself."""

    blocks: tuple[Block, ...]
    colour: str
    kind: str = "report"  # For the slide styles, which hide the code above a question.

    def __repr__(self) -> str:
        return "\n\n".join(filter(None, (block.text() for block in self.blocks)))

    def _repr_html_(self) -> str:
        style = f"border-left:4px solid {self.colour};padding:0.1em 0.9em;max-width:52em"
        body = "".join(block.html() for block in self.blocks)
        # The classes keep MathJax away from any dollar signs in what the learner wrote.
        classes = f"perfect-play-{self.kind} tex2jax_ignore mathjax_ignore"
        return f'<div class="{classes}" style="{style}">{body}</div>'
