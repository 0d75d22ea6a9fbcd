"""How the analysis commands take their texts from a table."""

from collections.abc import Callable, Iterable, Sequence

from maintlex.tables.cells import Cell, cell_text
from maintlex.tables.table import Batch, Table


def joined_texts(batch: Batch, columns: Sequence[str], as_typed: bool = False) -> list[str]:
    """Return one text for each row. Each column is a line, so no phrase runs across two.

    HTML markup is removed, unless the texts are wanted `as_typed`.
    """
    parts = [
        map(cell_text, batch.cells[name]) if as_typed else batch.texts(name) for name in columns
    ]
    if len(parts) == 1:
        return list(parts[0])
    return ["\n".join(filter(None, row)) for row in zip(*parts, strict=True)]


def replayable(table: Table) -> Callable[[], Iterable[Batch]]:
    """Return a source of the table's batches that works twice, even for standard input."""
    if table.rereadable:
        return table.batches
    held = list(table.batches())
    return lambda: held


def rows_at(batches: Iterable[Batch], positions: Sequence[int]) -> list[list[Cell]]:
    """Return the rows at `positions`, each as its number in the file and then its cells."""
    wanted = set(positions)
    rows = (row for batch in batches for row in zip(batch.rows, *batch.cells.values(), strict=True))
    found = {position: list(row) for position, row in enumerate(rows) if position in wanted}
    return [found[position] for position in positions]
