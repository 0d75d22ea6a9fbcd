import csv

import pytest

from maintlex.analysis import Labeller
from maintlex.analysis.encoders import load_encoder
from maintlex.cli import build_app


@pytest.fixture(scope="session")
def labeller():
    return Labeller.load()


@pytest.fixture(scope="session")
def minilm():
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
