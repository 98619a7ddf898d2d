"""A lesson's names and its prose, for the tests of what it teaches."""

import re
from types import SimpleNamespace

from support.course import lessons


def lesson(number):
    return SimpleNamespace(**lessons.run(number)[0])


def prose(number):
    cells = lessons.notebook(number).cells
    return "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def says(number, *phrases):
    for phrase in phrases:
        assert phrase.replace("-", "−") in prose(number).replace("-", "−")


def table_under(number, heading):
    """The body of the first table after a heading, as the whole numbers in each of its cells."""
    table = re.search(r"(^\|.*\n?)+", prose(number).split(f"# {heading}\n")[1], re.M)[0]
    lines = [line.split("|")[1:-1] for line in table.replace("−", "-").splitlines()[2:]]
    return [[list(map(int, re.findall(r"-?\d+", cell))) for cell in line] for line in lines]
