"""The checkout's own virtual environment, made on first use."""

import os
import subprocess
import sys
import venv
from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / ".venv"
PYTHON = FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(*command: str | Path, cwd: Path | None = ROOT) -> None:
    """Run a command, and stop with its exit status if it fails."""
    if status := subprocess.run(command, cwd=cwd).returncode:
        sys.exit(status)


def install(*requirement: str) -> None:
    """Install with pip, unless that was done since `pyproject.toml` last changed."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("maintlex needs Python 3.11 or later.")
    wanted = " ".join(requirement).encode() + (ROOT / "pyproject.toml").read_bytes()
    receipt = FOLDER / f"installed-{sha256(wanted).hexdigest()[:16]}"
    if receipt.exists():
        return
    print(f"Installing {requirement[-1]} in {FOLDER} ...", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(FOLDER, with_pip=True)
    run(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *requirement)
    receipt.touch()
