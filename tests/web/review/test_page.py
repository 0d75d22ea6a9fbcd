import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from maintlex import Normaliser
from maintlex.normalise.corpus.norm import read_norm

FROM_ANOTHER_PAGE = """async ([api, key]) => {
  const body = JSON.stringify({key: "qxv", target: "changed"});
  const headers = {"Content-Type": "application/json", "X-Review-Key": key};
  const read = (options) => fetch(api, {method: "POST", body, ...options})
    .then((response) => response.text(), () => "");
  return [await read({headers}), await read({}), await read({headers, mode: "no-cors"})];
}"""


@pytest.fixture
def start(texts, tmp_path):
    """Start the real command, and return its process and the address that it prints."""
    (tmp_path / "orders.txt").write_text("\n".join(texts), encoding="utf-8")
    command = [sys.executable, "-m", "maintlex", "review", "orders.txt", "--project", "site"]
    started = []

    def run():
        process = subprocess.Popen(
            [*command, "--no-browser"], cwd=tmp_path, stdout=subprocess.PIPE, text=True
        )
        started.append(process)
        return process, process.stdout.readline().strip()

    yield run
    for process in started:
        process.kill()
        process.communicate()


@pytest.fixture
def page(browser):
    page, errors = browser.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    assert errors == []


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        page.wait_for_selector("body[aria-busy=false]")


def shows(page, selector, text):
    expect(page.locator(selector)).to_contain_text(text, timeout=60_000)


def test_a_review_by_keyboard_survives_a_kill(start, page, tmp_path):
    process, address = start()
    page.goto(address)
    shows(page, "#term", "QXV")
    press(page, "e")
    page.keyboard.type("quench valve")
    press(page, "Enter")
    shows(page, "#term", "ZKT")
    press(page, "2", "k")
    expect(page.locator("#examples .own")).to_have_count(1)
    press(page, "s")
    shows(page, "#term", "VRB")

    process.kill()
    process.wait()
    press(page, "i")
    shows(page, "#message", "has stopped")
    assert start()[1] == address
    page.reload()
    shows(page, "#answers", "3 answers")
    press(page, "u")
    shows(page, "#term", "ZKT")
    press(page, "i", "n", "a")
    shows(page, "#recent", "skipped")
    shows(page, "#answers", "5 answers")

    press(page, "/")
    page.keyboard.type("wind screen")
    page.click("#found-texts button:has-text('fix the')")
    for box, target in enumerate(["re pair", "", "wind", "screen", "now"]):
        page.locator("#tokens input").nth(box).fill(target)
    page.get_by_label("Merge screen").click()
    shows(page, "#preview", "re pair windscreen now")
    page.keyboard.press("Enter")
    expect(page.locator("#editor")).to_be_hidden()

    page.click("#export")
    shows(page, "#message", "Wrote")
    labelled = read_norm(tmp_path / "site" / "labelled.norm")
    assert labelled[-1].targets == ("re pair", "", "windscreen", "", "now")
    page.click("#build")
    shows(page, "#message", "Built")
    assert (
        Normaliser.load(tmp_path / "site" / "model").clean("qxv on zkt") == "quench valve on <id>"
    )


def test_texts_stay_text_and_another_page_gets_nothing(start, page, browser, tmp_path):
    _, address = start()
    assert address.startswith("http://127.0.0.1:")
    origin, key = address.split("#")
    (tmp_path / "index.html").write_text(f'<iframe src="{address}"></iframe>')
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as mock:
        Thread(target=mock.serve_forever, daemon=True).start()
        other = browser.new_page()
        other.goto(f"http://127.0.0.1:{mock.server_port}/")
        assert other.evaluate(FROM_ANOTHER_PAGE, [f"{origin}api/decide", key]) == ["", "", ""]
        assert other.frames[1].locator("#term").count() == 0
        other.close()
        mock.shutdown()

    page.goto(origin)
    shows(page, "#message", "whole address")
    page.goto(address)
    shows(page, "#answers", "0 answers")
    page.fill("#search", "onload")
    shows(page, "#found-texts", "<svg onload")
    page.click("#found-terms button")
    shows(page, "#examples", "<svg onload")
    assert page.locator("svg").count() == 0

    # Enter, pressed before the results for the last letter have come.
    page.fill("#search", "qxv")
    shows(page, "#found-terms", "QXV")
    page.locator("#search").evaluate("box => { box.value = 'vrb'; }")
    page.keyboard.press("Enter")
    shows(page, "#term", "VRB")

    press(page, "l")
    shows(page, "#tokens", "QXV")
    page.keyboard.press("Enter")
    shows(page, "#editor-about", "1 text corrected")
