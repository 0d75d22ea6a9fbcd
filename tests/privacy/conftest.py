import csv

import pytest
from typer.testing import CliRunner

from maintlex.cli import build_app


@pytest.fixture(scope="session")
def write_csv():
    def write(path, rows):
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
        return path

    return write


@pytest.fixture(scope="session")
def read_csv():
    def read(path):
        with path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    return read


@pytest.fixture(scope="session")
def command():
    """Run a command in this process, which loads the word lists only once. Return its notes."""
    app = build_app()

    def run(*arguments, passphrase="correct horse"):
        result = CliRunner().invoke(
            app,
            list(map(str, arguments)),
            env={"MAINTLEX_PASSPHRASE": passphrase},
            catch_exceptions=False,
        )
        assert result.exit_code == 0, result.output
        return result.stderr

    return run


@pytest.fixture
def export(tmp_path, write_csv):
    return write_csv(
        tmp_path / "export.csv",
        [
            ["Order", "Date", "Functional location", "Equipment", "Description", "Entered by"],
            ["004401", "2025-01-06", "1000-PU", "TK4412", "TK4412 C/O POS 7 TYRE", "Brown, Mark"],
            ["004402", "2025-01-07", "1000-PU-104", "BIGRED", "big red leaking", "Derek Okafor"],
            ["004403", "2025-01-08", "1000-PU-105", "TK4412", "", "Derek Okafor"],
            ["004404", "2025-01-09", "", "", "brown says tk4412 is ok, bigred is not", ""],
            ["004405", "2025-01-10", "1000-CV", "CV220", "DEREK OKAFOR greased it 8th Dec", "n/a"],
        ],
    )
