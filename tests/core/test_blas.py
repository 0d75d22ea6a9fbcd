import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from maintlex import Normaliser
from maintlex.analysis import Labeller
from maintlex.normalise.ranker.network import Committee
from maintlex.tagging.network import Network


def numpy_threads():
    return {each["num_threads"] for each in threadpool_info() if "numpy" in each["filepath"]}


@pytest.mark.parametrize(("model", "method"), [(Committee, "scores"), (Network, "links")])
def test_the_models_use_one_thread_and_give_the_others_back(model, method, monkeypatch):
    during, work = set(), getattr(model, method)

    def watched(*arguments):
        during.update(numpy_threads())
        return work(*arguments)

    monkeypatch.setattr(model, method, watched)
    with threadpool_limits(2, "blas"):
        if numpy_threads() != {2}:
            pytest.skip("This NumPy's threads cannot be set.")
        Normaliser.load().clean("HYD PMP LEAKNG")
        Labeller.load().label(["hose on boom cyl blown"])
        assert (during, numpy_threads()) == ({1}, {2})
