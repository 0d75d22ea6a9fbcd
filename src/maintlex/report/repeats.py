"""Finds faults that came back."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date
from itertools import groupby


def days_since_same_fault(
    assets: Sequence[str],
    dates: Sequence[date | None],
    faults: Sequence[str],
    subjects: Sequence[Collection[str]],
    window: int,
) -> list[int]:
    """Return, for each row, the days since its asset last had its fault; 0 if not within `window`.

    A large machine leaks somewhere every week, so two orders must also share a word for what
    failed, unless one of them has none. Orders of one day do not repeat each other.
    """
    histories = defaultdict(list)
    for row, (asset, day, fault) in enumerate(zip(assets, dates, faults, strict=True)):
        if asset and day and fault:
            histories[asset, fault].append((day.toordinal(), row))
    gaps = [0] * len(assets)
    for history in histories.values():
        last_named: dict[str, int] = {}
        last_any = last_unnamed = -window
        for today, entries in groupby(sorted(history), key=lambda entry: entry[0]):
            rows = [row for _, row in entries]
            for row in rows:
                named = [last_named.get(word, last_unnamed) for word in subjects[row]]
                gap = today - (max(last_unnamed, *named) if named else last_any)
                gaps[row] = gap if gap <= window else 0
            for row in rows:
                last_named.update(dict.fromkeys(subjects[row], today))
                last_unnamed = last_unnamed if subjects[row] else today
            last_any = today
    return gaps
