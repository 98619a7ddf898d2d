"""How soon a check shows its verdict, and how long the whole report takes."""

import time
from collections.abc import Callable
from unittest.mock import patch

from perfect_play.tutor.live import Live
from perfect_play.tutor.reports import Report


def timed(check: Callable[[], Report]) -> tuple[Report, float, float]:
    """The report, and the processor seconds until the verdict and until the end."""
    began, moments = time.process_time(), []
    with patch.object(Live, "show", lambda *_: moments.append(time.process_time() - began)):
        report = check()
    moments.append(time.process_time() - began)
    return report, moments[0], moments[-1]
