"""How far ERR would move on another sample of texts, found by resampling whole texts."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from maintlex.research.evaluation.scores import Outcome, Score, tally

RESAMPLES = 1000
SEED = 0


class Comparison(NamedTuple):
    """One ERR less another, with a 95% interval and a two-sided p-value for no difference."""

    difference: float
    interval: tuple[float, float]
    p_value: float


def err_interval(results: Iterable[Outcome]) -> tuple[float, float]:
    """Return the 95% percentile interval."""
    return _interval(_resampled(_counts_by_text(results)))


def compare(first: Iterable[Outcome], second: Iterable[Outcome]) -> Comparison:
    """Run a paired bootstrap on two engines' outcomes for the same texts."""
    ours, theirs = _counts_by_text(first), _counts_by_text(second)
    observed = _err(ours) - _err(theirs)
    differences = _resampled(ours) - _resampled(theirs)  # One seed draws the same texts for both.
    as_far_by_chance = int(np.sum(np.abs(differences - observed) >= abs(observed)))
    return Comparison(observed, _interval(differences), (as_far_by_chance + 1) / (RESAMPLES + 1))


def _counts_by_text(results: Iterable[Outcome]) -> NDArray[np.int64]:
    return np.array([tally(tokens) for _, tokens in groupby(results, lambda each: each.text)])


def _resampled(counts: NDArray[np.int64]) -> NDArray[np.float64]:
    chance = np.random.default_rng(SEED)
    draws = (chance.integers(len(counts), size=len(counts)) for _ in range(RESAMPLES))
    return np.array([_err(counts[draw]) for draw in draws])


def _err(counts: NDArray[np.int64]) -> float:
    return Score(*counts.sum(axis=0).tolist()).err


def _interval(values: NDArray[np.float64]) -> tuple[float, float]:
    low, high = np.percentile(values, [2.5, 97.5]).tolist()
    return low, high
