"""What every job returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from maintlex.tables import Cell


@dataclass(frozen=True)
class Summary:
    """`rows` counts the input's rows, and `notes` are the lines that the command prints.

    `counts` holds the job's own figures. `hits` are the rows that `search` found, or the first
    page of `anonymise`'s check. Only `life` has `fits`.
    """

    rows: int
    notes: Sequence[str]
    counts: Mapping[str, int] = field(default_factory=dict)
    hits: Sequence[Mapping[str, Cell]] = ()
    fits: Sequence[Mapping[str, Cell]] = ()

    def __str__(self) -> str:
        return "\n".join(self.notes)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
