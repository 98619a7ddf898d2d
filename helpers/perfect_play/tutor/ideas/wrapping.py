"""`negative-index`: a read below 0 came round to the end of a list, and spoiled the answer."""

import ast
from math import inf
from typing import Any

from perfect_play.recording.sites import Site
from perfect_play.recording.trace import Access
from perfect_play.tutor.ideas.lab import Lab, code
from perfect_play.tutor.result import Finding
from perfect_play.tutor.watching import line_words, place_at

NEUTRAL = (0, True, inf, -inf)  # Each leaves some sum, verdict, minimum or maximum as it was.


def _wraps(access: Access) -> bool:
    """Did an index come out negative? One that is written so, such as `row[-1]`, is meant to be."""
    if access.kind != "read" or not access.from_end or not access.site:
        return False
    subscript = ast.parse(access.site.cell, mode="eval").body
    return isinstance(subscript, ast.Subscript) and not isinstance(subscript.slice, ast.UnaryOp)


def _instead(site: Site, value: Any) -> Any:
    def meddler(access: Access) -> Any:
        if not access.site or access.site.owner != site.owner or not _wraps(access):
            return access.value
        return [value] * len(access.value) if type(access.value) is list else value

    return meddler


def negative_index(lab: Lab) -> Finding | None:
    """With nothing to find at such reads, every failing input that is tried comes out right."""
    examples = lab.examples(4)
    wrapped = [[a for a in lab.trace(args).accesses if _wraps(a)] for args in examples[:1]]
    for read in {a.site.owner: a for reads in wrapped for a in reads[::-1] if a.site}.values():
        assert read.site
        for meddler in (_instead(read.site, value) for value in NEUTRAL):
            if all(lab.is_right(args, lab.experiment(args, meddler)) for args in examples):
                return _finding(lab, read, read.site)
    return None


def _finding(lab: Lab, read: Access, site: Site) -> Finding:
    place = place_at(site)
    words = (
        f"In {line_words(place)}, the index of `{site.cell}` comes to {read.from_end}. Python "
        f"counts that from the end, and finds {code(read.value)}. With such reads left out, your "
        "code gets this input right."
        " Which test should keep the index from going below 0?"
    )
    return Finding(lab.on(lab.examples(4)[0]), "An index goes below 0.", words, place)
