import pytest

from support.course import lessons


@pytest.fixture(autouse=True, scope="module")
def every_taught_function_is_tested(request):
    """The tests in a test_taught_*.py must run every function that its lessons teach."""
    span = lessons.tested_by(request.path)
    option = request.config.option
    is_part = option.keyword or option.markexpr or getattr(option, "quick", False)
    if not span or is_part or option.lf or any("::" in name for name in request.config.args):
        yield
        return
    with lessons.not_yet_called(span) as waiting:
        yield
    assert not waiting, f"No test runs these taught functions: {sorted(waiting.values())}"
