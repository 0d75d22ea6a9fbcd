"""Install what the tests need in .venv, then run ruff, mypy and pytest. Arguments go to pytest."""

import os
import shutil
import sys

from environment import PYTHON, install, run

DEBIAN_PACKAGES = {"chromium": "chromium", "java": "default-jre-headless"}


def install_programs() -> None:
    """The tests drive a real browser and a real Spark."""
    missing = [program for program in DEBIAN_PACKAGES if not shutil.which(program)]
    if missing and shutil.which("apt-get") and os.geteuid() == 0:
        run("apt-get", "update", "-qq")
        run(
            "apt-get",
            "install",
            "-qq",
            "--no-install-recommends",
            *map(DEBIAN_PACKAGES.get, missing),
        )
        return
    if "java" in missing:
        sys.exit("The Spark tests need Java 17 or later on PATH. Install it and run this again.")
    if "chromium" in missing:
        run(PYTHON, "-m", "playwright", "install", "chromium")


if __name__ == "__main__":
    # First and by itself, so that the extras do not pull in another build.
    install("torch==2.13.0")
    install("--editable", ".[dev]")
    install_programs()
    run(PYTHON, "-m", "ruff", "check")
    run(PYTHON, "-m", "ruff", "format", "--check")
    run(PYTHON, "-m", "mypy")
    run(PYTHON, "-m", "pytest", *sys.argv[1:])
