"""Write worksheets and their answer keys as files."""

from collections.abc import Iterable, Iterator


def worksheet_files(seeds: Iterable[int]) -> Iterator[tuple[str, bytes]]:
    """For each seed, the sheet and then its key, as (file name, content)."""
    from perfect_play.course.worksheets import worksheet

    for seed in seeds:
        sheet, key = worksheet(seed)
        yield f"worksheet-{seed}.html", sheet.encode()
        yield f"worksheet-{seed}-answers.html", key.encode()
