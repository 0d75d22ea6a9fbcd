import csv
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from hypothesis import settings

from maintlex import Normaliser
from maintlex.cli import build_app

collect_ignore = [] if os.name == "nt" else ["cli/clean/test_on_windows.py"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Only a test that fails waits this long, so it can allow for a very slow machine.
PATIENCE_SECONDS = 120


@pytest.fixture(scope="session")
def public_data():
    folder = os.environ.get("MAINTLEX_DATA")
    if not folder:
        pytest.skip("needs the public data sets: set MAINTLEX_DATA to their folder")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def normaliser():
    return Normaliser.load()


@pytest.fixture(scope="session")
def until():
    """Wait for a function to return something true, and return that."""

    def wait(condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (found := condition()):
            assert time.monotonic() < deadline, "It never came true."
            time.sleep(0.02)
        return found

    return wait


@pytest.fixture(scope="module")
def new_page():
    """Return a function that opens a tab of Chromium, with the options of a device."""
    from playwright.sync_api import expect, sync_playwright

    def open_tab(**device):
        page = browser.new_page(**device)
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        return page

    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        chromium = shutil.which("chromium") or shutil.which("chromium-browser")
        browser = playwright.chromium.launch(executable_path=chromium)
        yield open_tab


@pytest.fixture(scope="session")
def firefox(tmp_path_factory):
    """The installed Firefox, through Marionette, whose profile has updates and telemetry off.

    Playwright drives only its own build. `find_element` waits for its element to appear.
    """
    from marionette_driver.marionette import Marionette

    path = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    if not path:
        pytest.skip("needs Firefox: put it on PATH, or set FIREFOX to the program")
    folder = str(tmp_path_factory.mktemp("firefox"))
    driver = Marionette(
        bin=path,
        app="fxdesktop",
        port=0,
        headless=True,
        workspace=folder,
        gecko_log=folder,
        prefs={"network.dns.disabled": True, "network.proxy.type": 0},
    )
    driver.start_session()
    driver.timeout.implicit = PATIENCE_SECONDS
    yield driver
    driver.cleanup()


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


@pytest.fixture(scope="session")
def minilm():
    from maintlex.similarity.encoders import load_encoder

    return load_encoder()


@pytest.fixture
def table_from(tmp_path):
    """Run a command in this process, which spares importing scikit-learn, and read its table."""

    def run(*arguments):
        output = tmp_path / "out.csv"
        build_app()([*map(str, arguments), "-o", str(output)], standalone_mode=False)
        with output.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    return run
