"""Makes docs/images/report.png from made-up orders. It needs playwright, and chromium on PATH."""

import shutil
import tempfile
from pathlib import Path

from made_up_orders import write_orders
from playwright.sync_api import sync_playwright
from report_speed import measured

IMAGE = Path(__file__).parents[1] / "docs" / "images" / "report.png"

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        source, report = Path(scratch) / "orders.csv", Path(scratch) / "report.html"
        write_orders(source, 2_400)
        measured("report", source, "-o", report, "--title", "Example plant (made-up orders)")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1240, "height": 900}, device_scale_factor=0.8)
        page.goto(report.as_uri())
        page.add_style_tag(
            content="footer, main > :nth-child(n + 4):not(:has(#life)), button.more,"
            ":is(#components, #fits) tr:nth-child(n + 5) { display: none }"
        )
        page.screenshot(path=IMAGE, full_page=True)
