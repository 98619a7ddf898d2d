import pytest
from hypothesis import given
from hypothesis import strategies as st

from perfect_play import parse_row

FORMS = [
    "1,5,2", "1 5 2", "1\t5\t2",
    "1;5;2", "1\r\n5\r\n2\r\n", "1,\n5,\n2,\n", " [1, 5, 2] ", "(1,5,2)",
    "{1, 5, 2}", "<1 5 2>", '"1,5,2"', "'[1,5,2]'", "['1', '5', '2']", '"1"," 5","2"', "`[1,5,2]`",
    "nums = [1,5,2]", "Input: piles = [1,5,2]", "Example 1: Input: nums = [1,5,2]", "[1,5,2,]",
    "row: list[int] = [1, 5, 2]",
    "int[] nums = {1, 5, 2};", "１，５，２", "【1、5、2】", "（1；5；2）",
    "输入：nums = [1,5,2]",
    "“1, 5, 2”", "\ufeff1,\u00a05,\u202f2", "1\u30005\u30002", "+1 05 2",
]  # fmt: skip


@pytest.mark.parametrize("text", FORMS)
def test_forms_that_people_type(text):
    assert parse_row(text) == [1, 5, 2]


def test_signs_order_and_repeats_are_kept():
    assert parse_row("{3, −1, 3, -2}") == [3, -1, 3, -2]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("1, five, 2", "“five”"),
        ("1 and 2", "“and”"),
        ("1.5, 2", "“1.5”"),
        ("1/2", "“1/2”"),
        ("½", "“½”"),
        ("5²", "“5²”"),
        ("1e3", "“1e3”"),
        ("1_000", "“1_000”"),
        ("1-5", "“1-5” looks like a range"),
        ("1..5", "“1..5” looks like a range"),
        ("1, 2, ..., 9", "“...” looks like a range"),
        ("1 - 5", "“-”"),
        ("[1, [5, 2]]", "“[5, 2]” is nested"),
        ("[[1, 5, 2]]", "nested"),
        ("[1, 5", "brackets"),
        ("nums = [1,5], k = 2", "k = 2"),
        ("1,,2", "missing after “1”"),
        ("1,000, 5", "“000”"),
        ("9" * 5000, "too long"),
        ("", "empty"),
        ("nums = []", "empty"),
    ],
)
def test_the_part_at_fault_is_named(text, named):
    with pytest.raises(ValueError) as error:
        parse_row(text)
    assert named in str(error.value)


@given(st.lists(st.integers(), min_size=1))
def test_a_printed_row_reads_back(row):
    assert parse_row(str(row)) == parse_row(str(tuple(row))) == row


@given(st.text("0123456789,;-[](){}'\"= a\n", max_size=14))
def test_any_text_gives_a_row_or_a_value_error(text):
    try:
        row = parse_row(text)
    except ValueError as error:
        assert str(error).endswith(".")
    else:
        assert row and all(str(abs(number)) in text for number in row)
