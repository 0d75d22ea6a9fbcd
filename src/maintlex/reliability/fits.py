"""What one component's lives can bear: a fit with its caveats, or the reason for none."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from maintlex.reliability.policy import Advice, ChangeCosts, advise
from maintlex.reliability.weibull import Estimate, Floats, Weibull, fit_weibull

METHOD = "likelihood ratio"
CONFIDENCE = 0.95
LEAST_FAILURES = 3
_FEW_FAILURES = 10
_STEEPEST_SHAPE = 50
_WIDEST_BOUNDS = 100  # The high bound over the low.


@dataclass(frozen=True)
class Fit:
    """An estimate is None where the lives cannot bear it, and `notes` then says why.

    `median` is the observed one (Kaplan-Meier). `points` are for a probability plot: each time at
    which something failed, with its median rank.
    """

    failures: int
    suspensions: int
    notes: tuple[str, ...] = ()
    points: tuple[tuple[float, float], ...] = ()
    median: float | None = None
    weibull: Weibull | None = None
    shape: Estimate | None = None
    scale: Estimate | None = None
    b10: Estimate | None = None
    mean: Estimate | None = None
    advice: Advice | None = None


def fit_lives(
    lives: Sequence[float],
    failed: Sequence[bool],
    counts: Sequence[int] | None = None,
    *,
    confidence: float = CONFIDENCE,
    costs: ChangeCosts | None = None,
    least_failures: int = LEAST_FAILURES,
) -> Fit:
    """Fit lives that ended in failure, among others that did not. It never raises for its data."""
    ages = np.asarray(lives, dtype=float)
    weights = np.ones(len(ages)) if counts is None else np.asarray(counts, dtype=float)
    usable = np.isfinite(ages) & (ages > 0)
    notes = []
    if left_out := int(weights[~usable].sum()):
        notes.append(f"left out {left_out:,} with a life that is not above zero")
    usable &= weights > 0
    times, place = np.unique(ages[usable], return_inverse=True)
    ended = np.bincount(place, weights[usable]).astype(float)
    failures = np.bincount(place, (weights * np.asarray(failed, dtype=bool))[usable]).astype(float)
    total = int(failures.sum())
    fit = Fit(total, int(ended.sum()) - total, points=plotting_positions(times, failures, ended))

    if reason := _why_no_fit(failures, least_failures):
        return replace(fit, notes=(reason, *notes))
    weibull = fit_weibull(times, failures, ended, confidence)
    if weibull.shape.value > _STEEPEST_SHAPE:
        reason = "no fit: the failures are at almost one age, as planned changes would be"
        return replace(fit, notes=(reason, *notes))

    median = _observed_median(times, failures, ended)
    if total < _FEW_FAILURES:
        notes.append(f"only {total} failures: go by the bounds")
    if median is None:
        notes.append("most have not failed, so scale and mean are extrapolated")
    estimates = {"scale": weibull.scale, "B10": weibull.age_at(0.1), "mean": weibull.mean}
    # The scale is half of the fit, so it stands whenever it can be written down.
    vague = [name for name, each in estimates.items() if not _bears(each, name == "scale")]
    if vague:
        notes.append(f"no {' or '.join(vague)}: the bounds are over {_WIDEST_BOUNDS:,} times apart")
    scale, b10, mean = (None if name in vague else each for name, each in estimates.items())
    return replace(
        fit,
        notes=tuple(notes),
        median=median,
        weibull=weibull,
        shape=weibull.shape,
        scale=scale,
        b10=b10,
        mean=mean,
        advice=advise(weibull, total, times[-1], costs),
    )


def plotting_positions(
    times: Floats, failures: Floats, ended: Floats
) -> tuple[tuple[float, float], ...]:
    """Return Johnson's adjusted ranks, as Benard's median ranks, at the times of failures.

    Failures at one time share a point, at the last of their ranks, and come before suspensions.
    """
    size, running = ended.sum(), _running(ended)
    ranks = (size + 1) * (1 - np.cumprod(1 - failures / (running + 1)))
    shares = (ranks - 0.3) / (size + 0.4)
    return tuple(zip(times[failures > 0].tolist(), shares[failures > 0].tolist(), strict=True))


def _why_no_fit(failures: Floats, least: int) -> str | None:
    if (total := int(failures.sum())) < least:
        return f"too few failures to fit: {total}, and it takes {least}"
    if np.count_nonzero(failures) == 1:
        return "no fit: every failure is at the same age"
    return None


def _observed_median(times: Floats, failures: Floats, ended: Floats) -> float | None:
    halved = times[np.cumprod(1 - failures / _running(ended)) <= 0.5 + 1e-12]
    return float(halved[0]) if len(halved) else None


def _running(ended: Floats) -> Floats:
    return np.cumsum(ended[::-1])[::-1]


def _bears(estimate: Estimate, however_wide: bool) -> bool:
    _, low, high = estimate
    return low > 0 and math.isfinite(high) and (however_wide or high < low * _WIDEST_BOUNDS)
