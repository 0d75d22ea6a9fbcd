import csv

import pytest

from maintlex.cli import build_app


@pytest.fixture(scope="session")
def make_report(tmp_path_factory):
    """Write rows under a header, and report on them in this process. Return the page's path."""

    def make(header, rows, *options, encoder="tfidf"):
        folder = tmp_path_factory.mktemp("report")
        with (folder / "orders.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([header, *rows])
        arguments = [folder / "orders.csv", "-c", "Text", "-o", folder / "report.html"]
        arguments += ["--rows", folder / "rows.csv", "--encoder", encoder, *options]
        build_app()(["report", *map(str, arguments)], standalone_mode=False)
        return folder / "report.html"

    return make
