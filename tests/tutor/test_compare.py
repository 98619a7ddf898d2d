"""`compare` as a stress tester for any problem."""

from itertools import accumulate, count

import numpy as np
import pytest

from perfect_play import compare
from perfect_play.runtime.guard import CodeError
from perfect_play.tutor import full_size


def words(report):
    return " ".join(repr(report).split())


def make(random, size):
    return ([random.randint(0, 9) for _ in range(size)],)


def test_made_inputs_give_a_small_failing_one():
    report = compare(lambda row: max(row[:3]), lambda row: max(row), make)
    assert report.status == "wrong" and len(report.example[0]) == 4
    assert report.expected == report.example[0][3] > report.got


def test_sizes_end_where_the_reference_grows_slow():
    def slow(n):
        return n if n < 2 else slow(n - 1) + slow(n - 2)

    def quick(n):
        return round(((1 + 5**0.5) / 2) ** n / 5**0.5)

    report = compare(quick, slow, lambda random, size: (size,))
    assert report.status == "passed" and "of sizes 1 to 25" in words(report)


def test_a_reference_that_is_only_slow_is_called_slow():
    def slow(n):
        return sum(1 for _ in range(10**n))

    with pytest.raises(CodeError, match=r"too slow for slow\(12\)") as raised:
        compare(slow, slow, [(1,), (12,)])
    assert "never ends" not in str(raised.value)


def first_best(row):
    return row.index(max(row))


def is_best(args, place):
    return args[0][place] == max(args[0])


def test_any_of_several_right_answers_is_accepted():
    def last_best(row):
        return max(range(len(row)), key=lambda place: (row[place], place))

    assert compare(last_best, first_best, make).status == "wrong"
    assert compare(last_best, first_best, make, accept=is_best).status == "passed"


@pytest.mark.parametrize("answer", [0, 99, None])
def test_an_answer_that_is_not_accepted_is_wrong(answer):
    report = compare(lambda row: answer, first_best, [([1, 5],)], accept=is_best)
    assert report.status == "wrong" and "is not accepted" in words(report)


def test_an_accept_that_refuses_the_reference_is_named():
    with pytest.raises(CodeError, match="refuses the reference's own answer"):
        compare(first_best, first_best, make, accept=lambda args, answer: False)


def test_full_size_needs_no_reference(monkeypatch):
    monkeypatch.setattr(full_size, "TURNS_ALONE", 3_000_000)
    monkeypatch.setattr(full_size, "PROFILE_SECONDS", 0.1)

    def slow(row):
        return max(sum(row[: i + 1]) for i in range(len(row)))

    def ones(random, size):
        return ([1] * size,)

    assert compare(lambda row: sum(row), slow, ones, full_size=2e5).full_size is True
    assert compare(slow, slow, ones, full_size=200_000).full_size is False
    assert compare(slow, slow, ones).full_size is None


@pytest.mark.parametrize(
    "inputs, options, message",
    [
        (lambda random, size: [size], {}, "must return a tuple"),
        (lambda size: ([size],), {}, "takes two arguments"),
        (lambda random, size: (random.sample(range(size), 2),), {}, "No input of size 1"),
        ([([1],)], {"full_size": 9}, "needs a function"),
        (make, {"full_size": 0}, "whole number"),
        (make, {"accept": lambda answer: True}, "takes two arguments"),
    ],
)
def test_a_bad_request_names_its_cause(inputs, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        compare(first_best, first_best, inputs, **options)


class Box:
    def __init__(self, value):
        self.value = value

    def __repr__(self):
        return "Box"


def test_inputs_that_look_alike_have_answers_of_their_own():
    one, other = np.zeros(1001, int), np.zeros(1001, int)
    one[500], other[500] = 2, 1
    assert compare(lambda a: 1, lambda a: a.sum(), [(one,), (other,)]).status == "wrong"
    assert compare(np.sum, np.sum, [(one,), (other,)]).status == "passed"
    boxes = [(Box(1),), (Box(2),)]
    assert compare(lambda box: box.value, lambda box: box.value, boxes).status == "passed"
    assert compare(lambda box: 2, lambda box: box.value, boxes).status == "wrong"


def test_answers_of_the_readers_own_class_are_compared_by_what_they_hold():
    assert compare(lambda n: Box(n), lambda n: Box(n), [(1,), (2,)]).status == "passed"
    assert compare(lambda n: Box(1), lambda n: Box(n), [(1,), (2,)]).status == "wrong"


def test_a_wrong_function_of_arrays_gets_a_report():
    def total(array):
        return array[1:].sum()

    report = compare(total, np.sum, [(np.array([1, 2]),), (np.array([3, 4]),)])
    assert (report.status, report.expected, report.got) == ("wrong", 3, 2)


def test_generators_may_be_arguments_and_answers():
    def sums(numbers):
        yield from accumulate(numbers)

    def inputs():
        return [((n for n in range(size)),) for size in range(1, 5)]

    assert compare(lambda numbers: list(accumulate(numbers)), sums, inputs()).status == "passed"
    assert compare(sums, sums, inputs()).status == "passed"
    assert compare(lambda numbers: count(), sums, inputs()).status == "wrong"
