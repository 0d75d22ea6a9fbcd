"""Finds faults that came back."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from itertools import groupby

from maintlex.labels.label import Label


def days_since_same_symptom(
    assets: Sequence[str], dates: Sequence[date | None], labels: Sequence[Label], window: int
) -> list[int]:
    """Return the days since each order's asset had its component and symptom, or 0 past `window`.

    Symptoms are the same if they are one kind of fault, as `leak` and `weeping` are. A left and a
    right cylinder differ, but an order that names no side or parent may mean either. Orders of one
    day do not repeat each other.
    """
    histories = defaultdict(list)
    for row, (asset, day, label) in enumerate(zip(assets, dates, labels, strict=True)):
        if asset and day and label.component and label.fault:
            histories[asset, label.component, label.fault].append((day.toordinal(), row))
    gaps = [0] * len(assets)
    for history in histories.values():
        last_seen: dict[tuple[str, str], int] = {}
        for today, entries in groupby(sorted(history), key=lambda entry: entry[0]):
            places = {row: (labels[row].parent, labels[row].position) for _, row in entries}
            last_seen = {place: day for place, day in last_seen.items() if today - day <= window}
            for row, place in places.items():
                days = (day for other, day in last_seen.items() if all(map(_agree, place, other)))
                gaps[row] = today - max(days, default=today)
            last_seen.update(dict.fromkeys(places.values(), today))
    return gaps


def _agree(one: str, other: str) -> bool:
    return one == other or not (one and other)
