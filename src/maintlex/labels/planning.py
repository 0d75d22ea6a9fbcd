"""Whether an order is planned or corrective: by its order type, or else by its text."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import compress

from maintlex.core.errors import option
from maintlex.labels.label import Label, WorkKind
from maintlex.tables.codes import is_code
from maintlex.tables.columns import list_names, name_key
from maintlex.text.tokens import fold

# Corrective comes first, since `unplanned` and `planned corrective` are both that.
_USUAL: dict[WorkKind, re.Pattern[str]] = {
    "corrective": re.compile(
        r"^(?:pm01|cm|em|bd|bm|corr?)$|\b(?:un|non|not)\W?(?:plan|sched|routine)"
        r"|\b(?:correct|break ?down|emergen|reactive|repair|fault|failure|defect"
        r"|call ?out|follow.?up)"
    ),
    "planned": re.compile(
        r"^(?:pm02|p?pm|pdm|cbm|prev|insp|cal)$"
        r"|\b(?:prevent|predict|planned|scheduled|routine|periodic|inspect|calibrat|statutory)"
    ),
}
_MOST_TYPES = 1_000
# Planned orders seldom state a fault. So many of them, and most stating one, is a misreading.
_ENOUGH_ORDERS = 10


class WorkKinds:
    """Reads orders a batch at a time, and afterwards says how it read each type.

    If the user names the `planned` types, every other type is corrective.
    """

    def __init__(self, planned: Sequence[str] = ()) -> None:
        names = (name.strip() for given in planned for name in (given, *given.split(",")))
        self._planned = {name_key(name) or name for name in names if name}
        self._given = list(planned)
        self._kinds: dict[str, WorkKind] = {}
        self._orders: Counter[str] = Counter()
        self._faults: Counter[str] = Counter()

    def read_labels(self, types: Sequence[str], labels: Sequence[Label]) -> list[WorkKind]:
        said = [label.work_kind for label in labels]
        return self.read(types, said, [label.symptom for label in labels])

    def read(
        self, types: Sequence[str], said: Sequence[WorkKind], symptoms: Sequence[str]
    ) -> list[WorkKind]:
        """Return each order's kind, given its type, the kind that it says and its symptom."""
        types = list(map(str.strip, types))
        faults, kinds = Counter(compress(types, symptoms)), {}
        for name, orders in Counter(types).items():
            if is_code(name):
                kinds[name] = self._kinds[name] if name in self._kinds else self._kind(name)
                if name in self._kinds or len(self._kinds) < _MOST_TYPES:
                    self._kinds[name] = kinds[name]
                    self._orders[name] += orders
                    self._faults[name] += faults[name]
        return [kinds.get(name) or own for name, own in zip(types, said, strict=True)]

    def notes(self) -> list[str]:
        notes = []
        types = [name for name, _ in self._orders.most_common()]
        if types:
            ways = {"planned": "as planned", "corrective": "as corrective", "": "by their text"}
            readings = [
                f"{list_names(own)} {way}"
                for kind, way in ways.items()
                if (own := [name for name in types if self._kinds[name] == kind])
            ]
            advice = f" Sites differ, so name your planned types with {option('planned_type')}."
            notes.append(f"Read the order types {'; '.join(readings)}.{advice * (not self._given)}")
        for name in types:
            orders, faults = self._orders[name], self._faults[name]
            if self._kinds[name] == "planned" and orders >= _ENOUGH_ORDERS and faults > orders / 2:
                notes.append(
                    f"Warning: {name!r} was read as planned, but {faults:,} of its {orders:,} "
                    "orders state a fault."
                )
        met = {name_key(name) or name for name in types}
        for given in self._given:
            parts = [given] if name_key(given) in met else map(str.strip, given.split(","))
            for name in parts:
                if name and (name_key(name) or name) not in met:
                    notes.append(
                        f"Warning: no order has the type {name!r}. Check {option('planned_type')} "
                        f"and {option('order_type')}."
                    )
        return notes

    def _kind(self, order_type: str) -> WorkKind:
        if self._planned:
            is_planned = (name_key(order_type) or order_type) in self._planned
            return "planned" if is_planned else "corrective"
        # `PM01 - Maintenance order` is read by its words, and failing that by its code.
        whole = re.sub(r"^pm\W+(?=\d)", "pm", fold(order_type))
        parts = whole, re.split(r"\s*[-:(–]|\s{2}", whole)[0], whole.split()[0]
        kinds = (kind for part in parts for kind, usual in _USUAL.items() if usual.search(part))
        return next(kinds, "")


def read_work_kinds(
    types: Sequence[str] | None, labels: Sequence[Label], planned: Sequence[str], notes: list[str]
) -> list[WorkKind]:
    """Return each order's kind, or "" if nothing shows it. `notes` gets how each type was read."""
    reader = WorkKinds(planned)
    kinds = reader.read_labels(types or [""] * len(labels), labels)
    notes += reader.notes()
    return kinds
