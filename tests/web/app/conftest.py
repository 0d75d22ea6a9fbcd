import base64
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

DROP = """([name, content]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(atob(content), (c) => c.charCodeAt(0))], name));
  document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


@pytest.fixture
def example():
    return Path(__file__).parents[3] / "examples" / "work_orders.csv"


@pytest.fixture
def site(tmp_path):
    return tmp_path / "usine d'été"


@pytest.fixture
def start(site):
    """Start the real command, and return its process and the address that it prints."""
    started = []

    def run(*arguments, env=None):
        command = [sys.executable, "-m", "maintlex", "app", "--site", site]
        command += arguments if env else [*arguments, "--no-browser"]
        started.append(subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env))
        return started[-1], started[-1].stdout.readline().strip()

    yield run
    for process in started:
        process.kill()
        process.communicate()


@pytest.fixture
def app(start):
    return start()


@pytest.fixture
def page(new_page, app):
    """The app's page. It may raise no error, and ask for nothing but its own server."""
    page, errors, address = new_page(), [], app[1]
    origin = address.split("#")[0]
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda asked: asked.url.startswith(origin) or errors.append(asked.url))
    page.goto(address)
    expect(page.locator("#welcome")).to_be_visible()
    yield page
    page.close()
    assert errors == []


@pytest.fixture
def drop(page):
    def run(path):
        with page.expect_response("**/upload/*"):
            page.evaluate(DROP, [path.name, base64.b64encode(path.read_bytes()).decode()])
        expect(page.locator(".working:visible")).to_have_count(0)

    return run


@pytest.fixture
def download(page, tmp_path):
    def run(link):
        with page.expect_download() as started:
            page.click(f"{link}[href]")
        saved = tmp_path / "downloads" / started.value.suggested_filename
        started.value.save_as(saved)
        return saved

    return run
