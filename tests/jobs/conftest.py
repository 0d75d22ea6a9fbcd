import shutil
from pathlib import Path

import pytest

from maintlex import jobs

EXAMPLE = Path(__file__).parents[2] / "examples" / "work_orders.csv"
PASSPHRASE = "correct horse"


@pytest.fixture(scope="session")
def inputs(tmp_path_factory):
    """The example export, and an anonymised copy with its vault."""
    folder = tmp_path_factory.mktemp("inputs")
    shutil.copy(EXAMPLE, folder / "in.csv")
    (folder / "deny.txt").write_text("pulley\n")
    jobs.anonymise(
        folder / "in.csv",
        folder / "shared.csv",
        style="numbered",
        vault=folder / "site.vault",
        passphrase=PASSPHRASE,
    )
    return folder


@pytest.fixture
def enter_folder(inputs, tmp_path, monkeypatch):
    """Work in a new copy of the inputs. Return a function that reads every file there."""
    monkeypatch.setenv("MAINTLEX_PASSPHRASE", PASSPHRASE)

    def enter(name="work"):
        folder = shutil.copytree(inputs, tmp_path / name)
        monkeypatch.chdir(folder)
        return lambda: {
            path.relative_to(folder): path.is_file() and path.read_bytes()
            for path in folder.rglob("*")
        }

    return enter
