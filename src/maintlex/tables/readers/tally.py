"""Counts rows, to tell the user of them in one note."""

from maintlex.tables.table import add_note


class RowTally:
    def __init__(self, unit: str, action: str = "Skipped", advice: str = "") -> None:
        self.unit, self.action, self.advice = unit, action, advice
        self.counts: dict[str, int] = {}
        self.first: dict[str, list[int]] = {}

    def add(self, kind: str, number: int) -> None:
        self.counts[kind] = self.counts.get(kind, 0) + 1
        if self.counts[kind] <= 5:
            self.first.setdefault(kind, []).append(number)

    def tell(self, notes: list[str]) -> None:
        for kind, count in self.counts.items():
            places = ", ".join(map(str, self.first[kind])) + ", ..." * (count > 5)
            plural = "s" * (count > 1)
            rows = f"{count:,} {kind}".strip() + f" row{plural} ({self.unit}{plural} {places})"
            add_note(notes, f"{self.action} {rows}. {self.advice}".strip())
