import re

import pytest

from support.course import lessons


@pytest.fixture(autouse=True, scope="module")
def every_taught_function_is_tested(request):
    """The tests in test_taught_AA_to_BB.py must run every function that those lessons teach."""
    span = re.fullmatch(r"test_taught_(\d\d)_to_(\d\d)\.py", request.path.name)
    option = request.config.option
    is_part = option.keyword or option.markexpr or getattr(option, "quick", False)
    if not span or is_part or option.lf or any("::" in name for name in request.config.args):
        yield
        return
    with lessons.not_yet_called(range(int(span[1]), int(span[2]) + 1)) as waiting:
        yield
    assert not waiting, f"No test runs these taught functions: {sorted(waiting.values())}"
