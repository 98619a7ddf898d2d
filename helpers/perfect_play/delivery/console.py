"""What every command does about the terminal: unprintable names, expected errors and Ctrl-C."""

import io
import signal
import sys
from collections.abc import Callable

from perfect_play.delivery import DeliveryError


def run_command(command: Callable[[], None]) -> int:
    """Run a command and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A legacy code page cannot spell every folder's name.
            stream.reconfigure(errors="backslashreplace", line_buffering=True)
    # As an exception, SIGTERM lets a command end its child processes and tidy up.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        command()
    except DeliveryError as error:
        print(error, file=sys.stderr)
        return 1
    except OSError as error:
        name = error.filename
        print(f"Cannot use {name}: {error.strerror}." if name else error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Interrupted. Run the same command again to finish.", file=sys.stderr)
        return 130
    finally:
        signal.signal(signal.SIGTERM, before)
    return 0
