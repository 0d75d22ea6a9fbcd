"""Finds faults that came back."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from itertools import pairwise


def days_since_same_fault(
    assets: Sequence[str], dates: Sequence[date | None], faults: Sequence[str], window: int
) -> list[int]:
    """Return, for each row, the days since its asset last had its fault; 0 if not within `window`.

    Several orders on one day are taken as one event, and only the first can be a repeat.
    """
    histories = defaultdict(list)
    for row, (asset, day, fault) in enumerate(zip(assets, dates, faults, strict=True)):
        if asset and day and fault:
            histories[asset, fault].append((day.toordinal(), row))
    gaps = [0] * len(assets)
    for history in histories.values():
        for (earlier, _), (later, row) in pairwise(sorted(history)):
            if later - earlier <= window:
                gaps[row] = later - earlier
    return gaps
