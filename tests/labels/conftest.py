import pytest

from maintlex.analysis import Labeller


@pytest.fixture(scope="session")
def labeller():
    return Labeller.load()
