"""Gives a cell that is merged down over several orders to each of them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from maintlex.tables.cells import Cell, is_blank
from maintlex.tables.columns import names_amount
from maintlex.tables.table import Record

# For the row in which merged cells start: the position of each, and the last row that it covers.
Merges = Mapping[int, Mapping[int, int]]


def fill_merged(
    records: Iterable[Record], merges: Merges, headings: Sequence[str], margin: int
) -> Iterator[Record]:
    # An amount that covers three rows was spent once.
    shared = {n for n, heading in enumerate(headings) if not names_amount(heading)}
    covering: dict[int, tuple[int, Cell]] = {}
    for number, cells in records:
        if covering := {n: merged for n, merged in covering.items() if merged[0] >= number}:
            cells = [
                covering[n][1] if n in covering and is_blank(cell) else cell
                for n, cell in enumerate(cells)
            ]
        for position, last in merges.get(number, {}).items():
            if position - margin in shared:
                covering[position - margin] = last, cells[position - margin]
        yield number, cells
