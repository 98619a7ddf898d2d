"""When two answers of whole programs are the same: word by word, as a judge reads them."""

from typing import Any

from perfect_play.runtime.values import plain, same, show


def words_of(answer: Any) -> list[str]:
    """A function's answer is read as it would be printed, and a list as its items.

    >>> words_of("2\\n5 7\\n"), words_of([2, (5, 7)])
    (['2', '5', '7'], ['2', '5', '7'])
    """
    answer = plain(answer)
    if type(answer) in (list, tuple):
        return [word for item in answer for word in words_of(item)]
    return (str(answer) if isinstance(answer, str | int | float) else show(answer)).split()


def same_words(got: Any, expected: Any, tolerance: float | None = None) -> bool:
    """Only with a tolerance may a number be spelled in two ways.

    >>> same_words("1 2\\n", "1\\n2"), same_words("2.0", "2"), same_words("2.0", "2", 1e-6)
    (True, False, True)
    """
    mine, right = words_of(got), words_of(expected)
    if tolerance is None or len(mine) != len(right):
        return mine == right
    return all(
        a == b or same(value_of(a), value_of(b), tolerance)
        for a, b in zip(mine, right, strict=True)
    )


def value_of(output: Any) -> Any:
    """The number that a program printed, if that is all that it printed.

    >>> value_of("7\\n"), value_of("0.5"), value_of("7 8")
    (7, 0.5, '7 8')
    """
    for kind in (int, float) if isinstance(output, str) else ():
        try:
            return kind(output)
        except ValueError:
            continue
    return output
