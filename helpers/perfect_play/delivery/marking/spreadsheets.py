"""CSV that Excel, Canvas and Moodle all read."""

import csv
import io
import re
from collections.abc import Iterable


def as_csv(header: Iterable[str], rows: Iterable[Iterable[str]]) -> bytes:
    """In UTF-8, with the byte order mark by which Excel knows that."""
    text = io.StringIO()
    csv.writer(text).writerow(header)
    # Quoted, so that no other separator can begin a formula in the middle of a name.
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(rows)
    return text.getvalue().encode("utf-8-sig", "backslashreplace")


def as_text(field: str) -> str:
    """
    >>> as_text("=1+1"), as_text("-2.5"), as_text("-")
    ("'=1+1", '-2.5', '-')
    """
    is_formula = field.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{field}" if is_formula and not re.fullmatch(r"-[\d.,]*%?", field) else field


def number(points: float) -> str:
    """
    >>> number(3.0), number(10 / 3), number(100)
    ('3', '3.33', '100')
    """
    return f"{points:.2f}".rstrip("0").rstrip(".")


def in_points(points: float) -> str:
    return f"{number(points)} point{'' if points == 1 else 's'}"
