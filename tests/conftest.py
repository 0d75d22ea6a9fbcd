import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from maintlex import Normaliser

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def public_data():
    folder = os.environ.get("MAINTLEX_DATA")
    if not folder:
        pytest.skip("needs the public data sets: set MAINTLEX_DATA to their folder")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def normaliser():
    return Normaliser.load()


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = shutil.which("chromium") or shutil.which("chromium-browser")
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="session")
def run_maintlex():
    """Run the real command in a process of its own."""

    def run(*arguments, stdin="", env=None, cwd=None):
        return subprocess.run(
            [sys.executable, "-m", "maintlex", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            env={**os.environ, **(env or {})},
            cwd=cwd,
        )

    return run
