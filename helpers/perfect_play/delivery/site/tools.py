"""Running the programs that the build relies on."""

import subprocess
from pathlib import Path

from perfect_play.delivery import DeliveryError

HERE = Path(__file__).parent


def run(*command: str | Path, folder: Path, failure: str) -> None:
    """Run a program in a folder. If it fails, give its last words and then ours."""
    folder.mkdir(parents=True, exist_ok=True)
    done = subprocess.run(
        command,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )
    if done.returncode:
        said = [f"  {line[:200]}" for line in done.stdout.splitlines() if line.strip()]
        raise DeliveryError("\n".join([*said[-8:], failure]))
