"""The two-parameter Weibull, by maximum likelihood, with likelihood-ratio bounds.

For a given shape the best scale has a closed form, so every search here has one dimension. The
bounds of any quantity are its least and greatest values on one contour of the likelihood.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_LEAST_SHAPE, _GREATEST_SHAPE = 1e-4, 1e4
_CONTOUR_SHAPES = 129


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


@dataclass(frozen=True, eq=False)
class Weibull:
    """A fit. The arrays hold its best point first, then the edge of its confidence region."""

    shapes: Floats
    log_scales: Floats

    @property
    def shape(self) -> Estimate:
        return _estimate(np.log(self.shapes))

    @property
    def scale(self) -> Estimate:
        return _estimate(self.log_scales)

    @property
    def mean(self) -> Estimate:
        return _estimate(self.log_scales + [math.lgamma(1 + 1 / shape) for shape in self.shapes])

    def age_at(self, share: float) -> Estimate:
        """Return the age by which `share` of the parts have failed: B10 for 0.1."""
        return _estimate(self.log_scales + math.log(-math.log1p(-share)) / self.shapes)


def fit_weibull(times: Floats, failures: Floats, counts: Floats, confidence: float) -> Weibull:
    """`counts` lives ended at each of the positive `times`, and `failures` of them failed.

    Some failure must come before the longest time, or the likelihood has no maximum.
    """
    # Measured from the longest time, no power overflows and the unit drops out.
    longest = math.log(times.max())
    logs = np.log(times) - longest
    failed = float(failures.sum())
    mean_log = float(failures @ logs) / failed

    def exposure(shape: float) -> float:
        return math.log(counts @ np.exp(shape * logs) / failed)

    def likelihood(shape: float) -> float:
        """The log-likelihood for each failure, at the best scale for this shape."""
        return math.log(shape) + shape * mean_log - exposure(shape)

    def slope(shape: float) -> float:
        weights = counts * np.exp(shape * logs)
        return 1 / shape + mean_log - float(weights @ logs / weights.sum())

    best = find_root(slope, _LEAST_SHAPE, _GREATEST_SHAPE)
    floor = likelihood(best) - NormalDist().inv_cdf((1 + confidence) / 2) ** 2 / (2 * failed)
    least = find_root(lambda shape: floor - likelihood(shape), _LEAST_SHAPE, best)
    greatest = find_root(lambda shape: likelihood(shape) - floor, best, _GREATEST_SHAPE)

    # The contour turns sharply at its ends, so the shapes crowd there.
    steps = (1 - np.cos(np.linspace(0, math.pi, _CONTOUR_SHAPES))) / 2
    shapes = least * (greatest / least) ** steps
    exposures = np.array([exposure(shape) for shape in shapes])
    slack = np.log(shapes) + shapes * mean_log - exposures - floor
    edges = [(exposures - shift) / shapes for shift in _shifts(slack)]
    return Weibull(
        np.concatenate([[best], shapes, shapes]),
        np.concatenate([[exposure(best) / best], *edges]) + longest,
    )


def find_root(falling: Callable[[float], float], low: float, high: float) -> float:
    """Return where a falling function of a positive number crosses zero, or the nearer end."""
    while high > low * (1 + 1e-11):
        middle = math.sqrt(low * high)
        low, high = (middle, high) if falling(middle) > 0 else (low, middle)
    return low


def _shifts(slack: Floats) -> Floats:
    """Solve exp(u) - u - 1 = slack on each side of zero, by Newton's method.

    The left side is the log-likelihood lost, for each failure, when the log of the cumulative
    hazard moves by u from its best value.
    """
    slack = np.maximum(slack, 1e-18)
    shifts: Floats = np.sqrt(2 * slack) * np.array([[-1], [1]])
    for _ in range(12):
        shifts -= (np.expm1(shifts) - shifts - slack) / np.expm1(shifts)
    return shifts


def _estimate(logs: Floats) -> Estimate:
    with np.errstate(over="ignore"):
        return Estimate(*np.exp([logs[0], logs.min(), logs.max()]).tolist())
