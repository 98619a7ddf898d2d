"""Write worksheets and their answer keys as files."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from perfect_play.delivery import DeliveryError
from perfect_play.delivery.copying import Outcome, place

MOST_SHEETS = 500  # Their class files come to 70 MB.
CLASS_SHEETS, CLASS_KEYS = "class-worksheets.html", "class-answers.html"


def write_worksheets(folder: Path, seeds: range) -> Outcome:
    """Write these sheets, unless the folder's class files would lose some that they hold."""
    for path in (folder / CLASS_SHEETS, folder / CLASS_KEYS):
        if len(seeds) > 1 and path.is_file():
            held = re.findall(rb"<h1>Perfect Play: worksheet (-?\d+)", path.read_bytes())
            if lost := [seed for seed in map(int, held) if seed not in seeds]:
                raise DeliveryError(
                    f"Nothing was written: {path} holds {len(held)} sheets, and would lose "
                    f"{len(lost)} of them. Choose another folder, or move the class files away."
                )
    return place(folder, worksheet_files(seeds))


def worksheet_files(seeds: Iterable[int]) -> Iterator[tuple[str, bytes]]:
    """(file name, content) of each seed's sheet and key, and then of a whole class's, to print."""
    from perfect_play.course.worksheets import articles, document

    sheets, keys = [], []
    for seed in seeds:
        sheet, key = articles(seed)
        sheets.append(sheet)
        keys.append(key)
        yield f"worksheet-{seed}.html", document(f"worksheet {seed}", [sheet]).encode()
        yield (
            f"worksheet-{seed}-answers.html",
            document(f"worksheet {seed}, answers", [key]).encode(),
        )
    if len(sheets) > 1:
        yield CLASS_SHEETS, document("the class's worksheets", sheets).encode()
        yield CLASS_KEYS, document("the class's answers", keys).encode()
