"""Write worksheets and their answer keys as files."""

from collections.abc import Iterable, Iterator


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
        yield "class-worksheets.html", document("the class's worksheets", sheets).encode()
        yield "class-answers.html", document("the class's answers", keys).encode()
