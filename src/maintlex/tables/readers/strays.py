"""Leaves out a cell that was typed far to the right of the table."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from maintlex.tables.readers.header import filled
from maintlex.tables.readers.tally import RowTally
from maintlex.tables.table import Record

# So many empty columns end a table.
_GAP = 100


def without_stray_cells(
    read_records: Callable[[], Iterable[Record]], top: Sequence[Record], unit: str, notes: list[str]
) -> Callable[[], Iterable[Record]]:
    used = sorted({position for _, cells in top for position in filled(cells)})
    width = next((last for last, then in pairwise(used) if then - last > _GAP), used[-1]) + 1
    if sum(bool(filled(cells[width:])) for _, cells in top) > max(1, len(top) // 10):
        return read_records

    def records() -> Iterator[Record]:
        ignored = RowTally(unit, "Ignored a cell far to the right of the table in")
        for number, cells in read_records():
            if len(cells) > width + _GAP and not filled(cells[width : width + _GAP]):
                if any(cells[width:]):
                    ignored.add("", number)
                cells = cells[:width]
            yield number, cells
        ignored.tell(notes)

    return records
