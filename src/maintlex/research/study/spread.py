"""Summarises a measure over seeds, and compares each variant with the raw text."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from scipy.stats import t

FEWEST_FOR_INTERVAL = 3


def summarise(values: Sequence[float]) -> dict[str, Any]:
    """Return the mean, the deviation and the half-width of the mean's 95% interval."""
    count = len(values)
    deviation = float(np.std(values, ddof=1)) if count > 1 else None
    interval = None
    # Two values are equal too often by luck to support an interval.
    if deviation is not None and count >= FEWEST_FOR_INTERVAL:
        interval = float(t.ppf(0.975, count - 1) * deviation / count**0.5)
    return {"mean": float(np.mean(values)), "deviation": deviation, "interval": interval}


def compare(by_variant: Mapping[str, Sequence[float]]) -> dict[str, dict[str, Any]]:
    """Each variant has a value for each seed. The change from raw is taken seed by seed."""
    raw = np.array(by_variant["raw"])
    return {
        variant: {
            **summarise(values),
            "values": list(values),
            "change": None if variant == "raw" else summarise((np.array(values) - raw).tolist()),
        }
        for variant, values in by_variant.items()
    }
