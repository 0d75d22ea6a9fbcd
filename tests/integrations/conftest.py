import csv
import doctest
import re
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def example():
    return ROOT / "examples" / "work_orders.csv"


@pytest.fixture(scope="session")
def texts(example):
    with example.open(encoding="utf-8-sig", newline="") as file:
        return [row["Description"] for row in csv.DictReader(file)]


@pytest.fixture
def site_files(tmp_path):
    """A folder with a model, a glossary and a taxonomy that the shipped ones cannot pass for."""
    from maintlex.normalise.baselines import MostFrequentReplacement
    from maintlex.normalise.corpus.norm import read_norm
    from maintlex.normalise.store import write_engine

    folder = tmp_path / "site"
    (folder / "model").mkdir(parents=True)
    (folder / "site.norm").write_text("qq\twobbling\n\n")
    write_engine(MostFrequentReplacement.train(read_norm(folder / "site.norm")), folder / "model")
    (folder / "terms.csv").write_text("term,expansion\ngzm,grizzly motor\n")
    (folder / "taxonomy.toml").write_text('[faults.Wobble]\nen = ["wobbling"]\n')
    return folder


@pytest.fixture
def run_examples(monkeypatch, tmp_path):
    """Run the examples in one section of docs/python.md, beside a copy of examples/."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)

    def run(heading, **names):
        page = ROOT / "docs" / "python.md"
        section = page.read_text(encoding="utf-8").split(f"\n## {heading}\n")[1].split("\n## ")[0]
        examples = "\n".join(re.findall(r"```pycon\n(.*?)```", section, re.DOTALL))
        test = doctest.DocTestParser().get_doctest(examples, names, heading, str(page), 0)
        result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
        assert result.attempted and not result.failed

    return run
