"""Numbered stand-ins: `<id_7>`, the same number for the same value."""

import re
from collections import Counter
from collections.abc import Iterable

from maintlex.core.edits import MASK_KINDS
from maintlex.privacy.values import value_key
from maintlex.privacy.vault import Ledger

NUMBERED_TAG = re.compile(rf"<({'|'.join(MASK_KINDS)})_\d+>")
LEVEL = re.compile(r"[^-./\\_: ]+")


class NumberedStandIns:
    """Numbers values in the order in which they are met."""

    def __init__(self, ledger: Ledger) -> None:
        self._tags = ledger.numbered
        self._counts = Counter(key.partition(":")[0] for key in self._tags)
        self._spellings: dict[str, str | None] = {}

    def list_values(self, values: Iterable[str]) -> None:
        """Let `TK 4412` in a text count as the `TK4412` of a column, if only one value fits."""
        for value in values:
            key, spelling = value_key(value), _identity("id", value)
            if self._spellings.setdefault(key, spelling) != spelling:
                self._spellings[key] = None

    def add_location(self, value: str) -> None:
        """Give a functional location one tag for each level, so that its hierarchy shows."""
        tags: list[str] = []
        for level in LEVEL.finditer(value):
            key = f"id:{_identity('id', value[: level.end()])}"
            if key not in self._tags:
                self._tags[key] = "-".join([*tags[-1:], self._next_tag("id")])
            tags.append(self._tags[key])

    def stand_in(self, kind: str, value: str) -> str:
        identity = _identity(kind, value)
        if kind == "id" and f"id:{identity}" not in self._tags:
            identity = self._spellings.get(value_key(value)) or identity
        key = f"{kind}:{identity}"
        if key not in self._tags:
            self._tags[key] = self._next_tag(kind)
        return self._tags[key]

    def _next_tag(self, kind: str) -> str:
        self._counts[kind] += 1
        return f"<{kind}_{self._counts[kind]}>"


def _identity(kind: str, value: str) -> str:
    family, comma, given = value.partition(",")
    if kind == "sensitive" and comma and family.isalpha():
        value = f"{given} {family}"
    return " ".join(value.casefold().split())
