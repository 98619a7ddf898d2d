"""Read a row of numbers as people type or paste it."""

import re

MAX_DIGITS = 1000

# Only these are converted. Full Unicode normalization would turn 5² into 52.
_PLAIN = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
    | dict(zip("、。【】〔〕《》「」『』“”‘’«»−", ',.[][]<>""""""\'\'""-', strict=True))
    | {"\ufeff": " ", "\u200b": " "}
)
_LABEL = re.compile(r"(?:[^\W\d][\w.]*(?:\[\w*\]|\s+[^\W\d]\w*)*(?: \d+)?\s*[:=]\s*)+")
_BRACKETS = {"[]", "()", "{}", "<>"}
_QUOTES = "\"'`"


def _unwrapped(text: str) -> str:
    """The text without a label, or the quotes and one pair of brackets that enclose it."""
    bracketed = False
    while True:
        text = text.strip().rstrip(",;").strip()
        inside = text[1:-1]
        if label := _LABEL.match(text):
            text = text[label.end() :]
        elif len(text) > 1 and text[0] == text[-1] in _QUOTES and text[0] not in inside:
            text = inside
        elif not bracketed and text[:1] + text[-1:] in _BRACKETS and not _stray_bracket(inside):
            text, bracketed = inside, True
        else:
            return text


def _stray_bracket(text: str) -> str:
    found = re.search(r"[\[({][^\[\](){}]*[\])}]|(?<!\S)\S*[\[\](){}]\S*", text)
    return found[0] if found else ""


def _quoted(part: str) -> str:
    return f"“{part if len(part) <= 30 else part[:30] + '…'}”"


def _number(part: str) -> int:
    if len(part) > MAX_DIGITS:
        raise ValueError(f"{_quoted(part)} is too long: a number has at most 1,000 digits.")
    if re.fullmatch(r"0\d\d", part):
        raise ValueError(f"{_quoted(part)} looks like part of a number: write 1000, not 1,000.")
    if re.fullmatch(r"[+-]?\d+", part):
        return int(part)
    if re.fullmatch(r"-?\d*(\.\.+|…|[-–—~:])-?\d*", part) and re.search(r"^-?\d|[.…]", part):
        raise ValueError(f"{_quoted(part)} looks like a range. Write out each number.")
    raise ValueError(f"{_quoted(part)} is not a whole number.")


def parse_row(text: str) -> list[int]:
    """The whole numbers in a typed row, in order. Nothing that is not understood is skipped.

    >>> parse_row("nums = [1, 5, 2]"), parse_row("1 5 −2")
    ([1, 5, 2], [1, 5, -2])
    """
    if not isinstance(text, str):
        raise TypeError(f"parse_row reads text, such as '1, 5, 2', not a {type(text).__name__}.")
    body = _unwrapped(text.translate(_PLAIN))
    if not body:
        raise ValueError("The row is empty. Type some numbers, such as 1, 5, 2.")
    if _stray_bracket(body):
        nested = _stray_bracket(body[1:-1]) if body[0] + body[-1] in _BRACKETS else ""
        raise ValueError(
            f"{_quoted(nested or body)} is nested or has brackets out of place. "
            "A row is one flat list, with nothing after it."
        )
    body = re.sub(r"([\"'`]) *([+-]?\d+) *\1", r" \2 ", body).strip()  # each number in quotes
    parts = re.split(r"\s*[,;]\s*|\s+", body)
    if "" in parts:
        before = parts[: parts.index("")]
        place = f"after {_quoted(before[-1])}" if before else "before the first separator"
        raise ValueError(f"A number is missing {place}.")
    return [_number(part) for part in parts]


def parse_number(text: str) -> int:
    """The one whole number that was typed."""
    numbers = parse_row(text) if text.strip() else []
    if len(numbers) != 1:
        raise ValueError(f"Give one number; {_quoted(text)} reads as {len(numbers)}.")
    return numbers[0]
