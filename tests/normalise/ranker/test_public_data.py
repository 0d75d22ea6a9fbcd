"""Floors for the shipped model. The benchmarks give the exact figures."""

from importlib import import_module
from pathlib import Path

import pytest

from maintlex.normalise.corpus.norm import read_norm
from maintlex.normalise.store import SHIPPED_MODEL
from maintlex.research.evaluation.scores import score_engine


@pytest.fixture
def harm(public_data, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[3] / "benchmarks")
    return import_module("harm")


@pytest.mark.parametrize(
    ("part", "floor"),
    [("combined", 96.5), ("company_a", 96.6), ("company_b", 96.6), ("company_c", 92.4)],
)
def test_error_reduction_on_the_test_splits(normaliser, public_data, part, floor):
    gold = read_norm(public_data / "maintnorm" / part / "test.norm")
    assert score_engine(normaliser.engine, gold).err >= floor


def test_ordinary_words_of_aviation_reports_stay(normaliser, harm):
    lost, total = harm.lost_words(normaliser, harm.aviation_texts(), harm.is_ordinary_english)
    assert lost.total() / total <= 0.0015


def test_german_notes_keep_their_words(normaliser, harm):
    lost, total = harm.lost_words(normaliser, harm.german_texts(), lambda word: len(word) > 1)
    assert lost.total() / total <= 0.0015


def test_the_shipped_model_is_small():
    assert sum(path.stat().st_size for path in SHIPPED_MODEL.iterdir()) <= 5_000_000
