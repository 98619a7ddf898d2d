"""Processor time in the sandbox, whose own clocks all tell the time on the wall."""

import time
from collections.abc import Callable

ASK_EVERY = 0.002  # seconds


def use_processor_time(ask: Callable[[], float]) -> None:
    """Make `time.thread_time` the host's. To ask is slow, so an answer serves for a short while."""
    wall = time.monotonic
    asked_at, answer = wall(), ask()

    def thread_time() -> float:
        nonlocal asked_at, answer
        if wall() - asked_at > ASK_EVERY:
            asked_at, answer = wall(), ask()
        return answer

    vars(time).update(thread_time=thread_time, process_time=thread_time)
