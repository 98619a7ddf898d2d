import doctest
import importlib
from pathlib import Path

import perfect_play


def test_the_examples_in_docstrings_hold():
    package, attempted = Path(perfect_play.__file__).parent, 0
    for path in package.rglob("*.py"):
        if ">>>" in path.read_text(encoding="utf-8"):
            name = ".".join(path.relative_to(package.parent).with_suffix("").parts)
            result = doctest.testmod(importlib.import_module(name))
            assert not result.failed, name
            attempted += result.attempted
    assert attempted > 20
