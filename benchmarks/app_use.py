"""Use the app in Chromium as an engineer would, and measure its processes.

    python benchmarks/app_use.py              # the excavator export, as a workbook
    python benchmarks/app_use.py --rows 200000

The big workbook is made as in scale.py. Time and memory are those of the server and its jobs
together, without the browser. The excavator export is also cleaned by the command, to compare.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread

import psutil
from playwright.sync_api import Page, sync_playwright
from public_data import data_folder
from scale import real_texts, run_command, varied_texts, write_export

from maintlex.tables import open_table, write_table

LINKS = {"clean": "#clean-download", "report": "#report-download", "lives": "#life-output"}


@contextmanager
def open_app(folder: Path, **look: object) -> Iterator[tuple[Page, psutil.Process]]:
    command = [sys.executable, "-m", "maintlex", "app", "--site", folder / "site", "--no-browser"]
    server = psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    try:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(**look)
            page.set_default_timeout(0)
            page.goto(server.stdout.readline())
            page.wait_for_selector("#welcome")
            yield page, server
    finally:
        server.terminate()
        server.wait()


@contextmanager
def measured(name: str, server: psutil.Process) -> Iterator[None]:
    before = sum(server.cpu_times()[:2])
    cpu, peaks, ended = {}, [0], Event()

    def sample() -> None:
        while not ended.wait(0.1):
            with suppress(psutil.NoSuchProcess):
                family = [server, *server.children(recursive=True)]
                peaks.append(sum(member.memory_info().rss for member in family))
                cpu.update({member.pid: sum(member.cpu_times()[:2]) for member in family})

    sampler, started = Thread(target=sample, daemon=True), time.perf_counter()
    sampler.start()
    yield
    ended.set()
    sampler.join()
    show(name, time.perf_counter() - started, sum(cpu.values()) - before, max(peaks))


def show(name: str, seconds: float, cpu_seconds: float, peak_bytes: int) -> None:
    print(f"{name}: {seconds:.1f} s, {cpu_seconds:.1f} s of CPU, {peak_bytes / 1e6:.0f} MB")


def click_and_download(page: Page, button: str, link: str) -> None:
    page.click(button)
    ended = page.wait_for_selector(f"{link}[href], .run .error:visible")
    if not ended.get_attribute("href"):
        sys.exit(ended.text_content())
    with page.expect_download() as download:
        ended.click()
    download.value.path()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int)
    parser.add_argument("--view", action="append", choices=LINKS)
    arguments = parser.parse_args()
    rows = arguments.rows
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        source, book = data_folder() / "excavator" / "excavator_raw.csv", folder / "orders.xlsx"
        if rows:
            write_export(source := folder / "orders.csv", varied_texts(real_texts(), 0), rows)
        with open_table(source) as table, write_table(book, table.columns) as writer:
            for batch in table.batches():
                writer.write(batch.cells)
        with open_app(folder) as (page, server):
            for view in arguments.view or LINKS:
                with measured(f"From the drop to the download of {view}, in two clicks", server):
                    with page.expect_response("**/upload/*"):
                        page.set_input_files("#picker", book)
                    page.wait_for_selector("#columns")
                    click_and_download(page, f"nav [data-view={view}]", LINKS[view])
        if not rows:
            site, output = str(folder / "site"), str(folder / "clean.xlsx")
            show("maintlex clean", *run_command(["clean", str(book), "-o", output, "--site", site]))


if __name__ == "__main__":
    main()
