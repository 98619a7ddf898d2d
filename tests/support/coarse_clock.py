"""A pytest plugin that makes the clocks tick in 64ths of a second, as Windows' do:

    python course.py test -p support.coarse_clock tests/runtime tests/tutor

Put `ulimit -s 1024;` before that for a small stack too. Python 3.12.1 has a shallow limit on
recursion through C on every system.
"""

import sys
import time


def coarse(clock):
    return lambda: int(clock() * 64) / 64


assert "perfect_play.runtime.budget" not in sys.modules
time.thread_time, time.process_time = coarse(time.thread_time), coarse(time.process_time)
time.monotonic = coarse(time.monotonic)
