import pytest

from maintlex.normalise.baselines import MostFrequentReplacement
from maintlex.normalise.corpus.labelled import LabelledText
from maintlex.normalise.store import write_engine


@pytest.fixture(scope="session")
def small_model(tmp_path_factory):
    """A model whose every answer is known, and which loads at once."""
    targets = {"REPL": "replace", "HYD": "hydraulic", "TK1": "<id>", "7": "<num>"}
    text = LabelledText((*targets, "ENG", "INE"), (*targets.values(), "engine", ""))
    folder = tmp_path_factory.mktemp("model")
    write_engine(MostFrequentReplacement.train([text]), folder)
    return folder


@pytest.fixture
def clean(run_maintlex, small_model, tmp_path):
    def run(*arguments, **options):
        return run_maintlex("clean", *arguments, "--model", small_model, cwd=tmp_path, **options)

    return run
