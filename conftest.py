"""Which tests a run takes, in what order, on what kernels. It is here to reach the notebooks."""

import gc
import sys
import tempfile
from functools import partialmethod
from pathlib import Path

import pytest
from jupyter_client.manager import KernelManager

from perfect_play.delivery.files import lessons_in

ROOT = Path(__file__).resolve().parent
LONG = ("install", "browser", "slow")
RUN_LESSONS = tuple(f"tests/course/test_{name}" for name in ("clicks", "lessons", "taught"))


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help=f"skip tests marked {', '.join(LONG)}")
    parser.addoption("--renew-transcript", action="store_true", help="store what the tutor says")


def pytest_configure(config):
    """Jupyter picks a kernel's TCP ports a second before it binds them, and another worker may take
    one in between. So kernels get Unix sockets, whose paths must be short."""
    if sys.platform == "linux":
        sockets = tempfile.TemporaryDirectory(dir="/tmp")
        config.add_cleanup(sockets.cleanup)
        KernelManager.__init__ = partialmethod(
            KernelManager.__init__, transport="ipc", ip=f"{sockets.name}/kernel"
        )


def pytest_ignore_collect(collection_path):
    """A learner's own notebooks, and their copies of the lessons, are no tests."""
    if collection_path.suffix == ".ipynb" and collection_path not in lessons_in(ROOT / "notebooks"):
        return True
    return None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    ranks = {}
    for item in items:
        if item.path.is_relative_to(ROOT / "tests" / "browser"):
            item.add_marker("browser")
        if item.path.suffix == ".ipynb":
            item.add_marker("slow")
        ranks[item.path] = min(_rank(item), ranks.get(item.path, len(LONG)))
    # The longest files start first, so that the workers finish together. Each keeps its own order.
    items.sort(key=lambda item: ranks[item.path])
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[item for item in items if _rank(item) < len(LONG)])
        items[:] = [item for item in items if _rank(item) == len(LONG)]


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_make_scheduler(config, log):
    """One worker takes a whole file, and all the files that share the lessons run in process."""
    from xdist.scheduler import LoadFileScheduling

    class Scheduling(LoadFileScheduling):
        def _split_scope(self, nodeid):
            return "lessons" if nodeid.startswith(RUN_LESSONS) else super()._split_scope(nodeid)

    return Scheduling(config, log)


def pytest_collection_finish():
    gc.freeze()  # Every full collection would otherwise go through all the modules and tests.


def _rank(item):
    marked = (rank for rank, marker in enumerate(LONG) if item.get_closest_marker(marker))
    return next(marked, len(LONG))
