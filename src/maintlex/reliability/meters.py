"""One asset's meter, read through gaps, typing slips and resets."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import groupby, pairwise
from math import inf
from statistics import median_low
from typing import NamedTuple

# An order is dated when it is raised and read when it is done, so small falls are no reset.
_RESET_BELOW = 0.8
# A rise is not use if it triples the reading at ten times the usual pace, with a month to spare.
_LEAP_RATIO, _LEAP_PACE, _LEAP_DAYS = 3, 10, 30
_STEPS_FOR_A_PACE = 3


class Usage(NamedTuple):
    """`whole` is false if the meter shows only the first part of the span."""

    amount: float | None
    whole: bool = True
    note: str = ""


class Meter:
    def __init__(self, readings: Iterable[tuple[date, float]]) -> None:
        given = sorted(readings)
        taken = [reading for reading in given if reading[1] > 0]
        # An export writes 0 where nothing was read. A lone 0 at the start is a new asset's.
        by_day = groupby(given if given[1:] == taken else taken, lambda reading: reading[0])
        daily = [(day, median_low(value for _, value in group)) for day, group in by_day]
        kept: list[tuple[date, float]] = []
        for index, (day, value) in enumerate(daily):
            following = daily[index + 1][1] if index + 1 < len(daily) else None
            if not (kept and following and _is_slip(kept[-1][1], value, following)):
                kept.append((day, value))
        self._days = [day for day, _ in kept]
        self._values = [value for _, value in kept]
        # The last reading before each break, with what the meter did there.
        self._resets = dict(_breaks(kept))

    def usage(self, start: date, end: date) -> Usage:
        first, last = bisect_right(self._days, start) - 1, bisect_left(self._days, end)
        if first < 0 or start > self._days[-1] or self._is_lost(first, start):
            return Usage(None, note="no meter reading at its start")
        reset = next((index for index in self._resets if first <= index < last), None)
        note, whole = "", reset is None and last < len(self._days)
        if reset is not None:
            end = self._days[reset]
            note = f"cut short at {end}: the meter {self._resets[reset]}"
        elif not whole:
            end, note = self._days[-1], f"cut short at {self._days[-1]}: the last meter reading"
        elif (self._days[first], self._days[last]) != (start, end):
            note = "a meter reading is estimated from those either side"
        amount = round(self._at(end) - self._at(start), 6)
        if amount <= 0:
            return Usage(None, whole, note or "the meter did not advance")
        return Usage(amount, whole, note)

    def _is_lost(self, before: int, day: date) -> bool:
        return self._days[before] != day and before in self._resets

    def _at(self, day: date) -> float:
        after = bisect_left(self._days, day)
        if self._days[after] == day:
            return self._values[after]
        share = (day - self._days[after - 1]) / (self._days[after] - self._days[after - 1])
        return self._values[after - 1] + share * (self._values[after] - self._values[after - 1])


def read_meters(
    assets: Sequence[str], dates: Sequence[date | None], values: Sequence[float | None]
) -> dict[str, Meter]:
    readings: dict[str, list[tuple[date, float]]] = {asset: [] for asset in assets}
    for asset, day, value in zip(assets, dates, values, strict=True):
        if day and value is not None:
            readings[asset].append((day, value))
    return {asset: Meter(found) for asset, found in readings.items()}


def _breaks(readings: Sequence[tuple[date, float]]) -> Iterator[tuple[int, str]]:
    """A leap is another meter, or a slip in a first or last reading, which no neighbour shows."""
    steps = [((end - start).days, a, b) for (start, a), (end, b) in pairwise(readings)]
    paces = [(after - before) / days for days, before, after in steps if after > before]
    fastest = _LEAP_PACE * median_low(paces) if len(paces) >= _STEPS_FOR_A_PACE else inf
    for index, (days, before, after) in enumerate(steps):
        if _falls(before, after):
            yield index, "went back"
        elif after > _LEAP_RATIO * before and after - before > fastest * (days + _LEAP_DAYS):
            yield index, "leapt"


def _falls(before: float, after: float) -> bool:
    return after < _RESET_BELOW * before


def _is_slip(before: float, value: float, after: float) -> bool:
    """Tell a reading that its neighbours, which agree with each other, both show to be wrong."""
    return before <= after and (_falls(before, value) or _falls(value, after))
