"""Parquet files."""

import io
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cached_property
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from maintlex.core.errors import InputError
from maintlex.tables import limits
from maintlex.tables.cells import Cell
from maintlex.tables.readers.source import Source
from maintlex.tables.table import Batch, Table, cell_too_long


class ArrowColumn(Sequence[Cell]):
    """A column that becomes Python values only if someone looks at them."""

    def __init__(self, array: Any) -> None:
        self.array = array

    def __len__(self) -> int:
        return len(self.array)

    def __getitem__(self, position: Any) -> Any:
        return self._cells[position]

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._cells)

    @cached_property
    def _cells(self) -> list[Cell]:
        try:
            return list(self.array.to_pylist())
        except (ValueError, OverflowError):
            # Python has no nanoseconds and no year 10000.
            return list(self.array.cast(pa.string()).to_pylist())


def read_parquet(source: Source, cleanup: ExitStack) -> Table:
    with _reporting_damage(source):
        content = io.BytesIO(source.read_whole()) if source.zipped else source.path
        # Spark's INT96 timestamps run to the year 9999, and nanoseconds end in 2262.
        file = pq.ParquetFile(
            content, pre_buffer=False, buffer_size=1 << 20, coerce_int96_timestamp_unit="us"
        )
        cleanup.enter_context(file)
        schema = file.schema_arrow

    def read_batches(columns: list[str], size: int) -> Iterator[Batch]:
        count = 0
        with _reporting_damage(source):
            for group in file.iter_batches(size, use_threads=False):
                cells = dict(zip(columns, map(ArrowColumn, group.columns), strict=True))
                if group.nbytes > limits.CELL_LENGTH:
                    _check_lengths(source, group, count)
                yield Batch(cells, range(count + 1, count + 1 + group.num_rows))
                count += group.num_rows

    return Table(
        source.name,
        "parquet",
        list(schema.names),
        read_batches,
        lambda: int(file.metadata.num_rows),
        arrow_schema=schema,
    )


def _check_lengths(source: Source, group: Any, rows_before: int) -> None:
    import pyarrow.compute as pc

    for array in group.columns:
        if pa.types.is_string(array.type) or pa.types.is_large_string(array.type):
            position = pc.index(pc.greater(pc.utf8_length(array), limits.CELL_LENGTH), True).as_py()
            if position >= 0:
                raise cell_too_long(f"{source.name}, row {rows_before + position + 1}")


@contextmanager
def _reporting_damage(source: Source) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{source.name} is a damaged Parquet file. Export it again.") from error
