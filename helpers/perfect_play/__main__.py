"""`python -m perfect_play` is the `perfect-play` command."""

import sys

from perfect_play.cli import main

if __name__ == "__main__":
    sys.exit(main())
