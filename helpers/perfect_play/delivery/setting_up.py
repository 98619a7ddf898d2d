"""The end of `python course.py setup`: a learner's lessons, ready for any editor."""

import sys
from pathlib import Path

from perfect_play.delivery.console import run_command
from perfect_play.delivery.own_copy import prepare


def set_up(folder: Path) -> None:
    prepare(folder)
    print(
        "Installed. Start the course with: python course.py",
        f"Or, in VS Code, open the folder {folder.parent},",
        f"then a lesson in {folder.name}, and select the kernel .venv.",
        sep="\n",
    )


if __name__ == "__main__":
    sys.exit(run_command(lambda: set_up(Path(sys.argv[1]))))
