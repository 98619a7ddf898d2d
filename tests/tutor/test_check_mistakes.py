"""Right attempts pass however they are written, and a mistake is named only when it is sure."""

import pytest

from perfect_play.course.catalogue import all_exercises
from support.attempts.right import RIGHT, SETS
from support.attempts.verdicts import check
from support.attempts.wrong import NAMED, slip

EXERCISES = all_exercises()


@pytest.mark.slow
@pytest.mark.parametrize("style", RIGHT)
def test_a_right_attempt_passes(style):
    report = check(style.partition(":")[0], RIGHT[style])
    assert (report.status, report.mistake) == ("passed", None), report


def test_every_mistake_is_tried_in_two_forms():
    names = {mistake.name for exercise in EXERCISES.values() for mistake in exercise.mistakes}
    assert all(len(NAMED[name]) >= 2 for name in names)


@pytest.mark.parametrize(
    ("mistake", "index", "example", "expected"),
    [
        ("no-negation", 1, (1, 1), True),
        ("strict-reach", 0, (2, 2), True),
        ("remaining-key", 0, (4, 9), False),
        ("remaining-key", 1, (5, 11), False),
        ("no-zero-guard", 0, (1, 0), True),
        ("no-pool-guard", 0, (1, 2), False),
        ("fixed-start", 0, ([[1, 2], [0], [0]],), 2),
        ("shared-items", 1, ([1, 1, 1, 3], 3), False),
        ("no-return", 1, (0,), False),
    ],
)
def test_the_example_is_the_smallest(mistake, index, example, expected):
    report = check(*NAMED[mistake][index])
    assert (report.example, report.expected) == (example, expected)


@pytest.mark.parametrize(
    ("mistake", "index", "args", "right"),
    [
        ("greedy", 1, ([1, 1, 3, 2],), True),
        ("tie-loses", 0, ([1, 1],), True),
        ("parity", 0, ([1, 0, 1, 2],), 2),
        ("parity", 2, ([1, 3, 1],), False),
        ("no-remainder-check", 0, ([1, 1, 3], 3), False),
        ("no-backtracking", 0, ([1, 2, 2, 3, 3, 5, 5, 5, 7], 3), True),
        (
            "memo-on-cycles",
            0,
            ([[1, 7], [0], [5, 8], [4, 6], [3], [2], [3, 7], [0, 6, 8], [2, 7]],),
            10,
        ),
    ],
)
def test_well_known_witnesses_are_among_the_inputs(mistake, index, args, right):
    exercise = EXERCISES[NAMED[mistake][index][0]]
    assert args in exercise.inputs.small() + exercise.inputs.known()
    assert exercise.reference(*args) == right


def test_a_large_failure_is_shrunk():
    def margin(row):
        return EXERCISES["row_margin"].reference(row) + (len(row) > 6)

    assert len(check("row_margin", margin).example[0]) == 7


@pytest.mark.parametrize(
    ("mistake", "index", "length"),
    [("no-negation", 3, 2), ("fill-order", 0, 3), ("tie-loses", 0, 2)],
)
def test_a_short_row_tells_its_values_from_its_indices(mistake, index, length):
    report = check(*NAMED[mistake][index])
    (row,) = report.example
    assert len(row) == length < min(row)
    assert report.expected == EXERCISES[report.exercise].reference(row) != report.got


def test_the_positions_said_to_share_a_key_do():
    source = slip(EXERCISES["bug_3"].starter, "key = remaining", "key = (len(pool), remaining)")
    report = check("bug_3", source)
    (_, a, _), (_, b, _) = report.finding.facts["positions"]
    assert report.mistake == "remaining-key" and a["pool"] != b["pool"]
    assert (len(a["pool"]), a["remaining"]) == (len(b["pool"]), b["remaining"])


def test_a_bad_key_that_is_not_what_remains_has_the_general_name():
    source = slip(EXERCISES["bug_3"].starter, "key = remaining", "key = len(pool)")
    assert check("bug_3", source).mistake == "key-collision"


@pytest.mark.parametrize(
    ("source", "fits", "does_not"),
    [
        (slip(EXERCISES["bug_5"].starter, "is None", "is False"), "is None", "in memo"),
        (NAMED["unknown-as-loss"][2][1], "in memo", "is None"),
    ],
)
def test_the_advice_on_half_a_cache_fits_its_container(source, fits, does_not):
    text = " ".join(repr(check("can_i_win", "from functools import cache\n" + source)).split())
    assert fits in text and does_not not in text


def test_a_bad_key_is_named_when_counting_nodes():
    changes = ("pool not in", "remaining not in", "[pool]", "[remaining]")
    report = check("count_nodes", slip(EXERCISES["count_nodes"].solution, *changes))
    assert report.mistake == "remaining-key" and "mixes up two positions" in repr(report)


@pytest.mark.parametrize("index", [0, 1, 3])
def test_a_shared_cache_is_named_even_when_it_is_warm(index):
    namespace = {}
    exec(NAMED["shared-cache"][index][1], namespace)
    attempt = namespace["can_i_win"]
    assert not attempt(10, 11)
    for args in EXERCISES["can_i_win"].inputs.small():
        attempt(*args)
    first, second = check("can_i_win", attempt), check("can_i_win", attempt)
    assert first.mistake == "shared-cache" and repr(first) == repr(second)


def test_a_missing_guard_does_not_hide_another_mistake():
    no_guard = ("n * (n + 1) // 2 < total", "False")
    report = check("can_i_win", slip(SETS, *no_guard, "pick >= remaining", "pick > remaining"))
    assert (report.mistake, report.example) == ("strict-reach", (2, 2))


@pytest.mark.slow
def test_an_unpruned_search_for_groups_is_too_slow():
    attempt = slip(RIGHT["equal_subsets: group by group"], "nums[0] > share", "False")
    assert check("equal_subsets", attempt).status == "too slow"
