"""Finds what would distort a report: totals among the orders, and dates far from the rest."""

from collections.abc import Sequence
from datetime import date
from math import isclose
from statistics import median_low

STRAY_YEARS = 20
# "No date" is written as 1899, 1900 or 9999, at times in most of the rows.
_REAL_YEARS = range(1901, 2200)


def find_totals(
    texts: Sequence[str], dates: Sequence[date | None] | None, costs: Sequence[float | None]
) -> set[int]:
    """Return the positions with no text or date, whose cost is the sum of the orders above.

    The sum runs from the top, or from the last such row.
    """
    totals = set()
    group = overall = 0.0
    for position, (text, cost) in enumerate(zip(texts, costs, strict=True)):
        if not cost:
            continue
        is_bare = not text.strip() and not (dates and dates[position])
        if is_bare and any(isclose(cost, total, abs_tol=0.011) for total in (group, overall)):
            totals.add(position)
            group = 0.0
        else:
            group += cost
            overall += cost
    return totals


def find_stray_dates(dates: Sequence[date | None]) -> set[int]:
    """Return the positions of placeholders and mistyped years, which would flatten the trend."""
    years = [day.year for day in dates if day and day.year in _REAL_YEARS]
    usual = median_low(years) if years else None
    return {
        position
        for position, day in enumerate(dates)
        if day and (usual is None or abs(day.year - usual) > STRAY_YEARS)
    }
