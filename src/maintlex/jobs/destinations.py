"""Where cleaned batches go: a table, a .norm corpus, QuickGraph's JSON or the change log."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from maintlex.jobs.groups import Writing
from maintlex.normalise.batches import CleanedColumn
from maintlex.normalise.corpus.labelled import LabelledText
from maintlex.normalise.corpus.norm import format_norm
from maintlex.tables import Batch, Table, cell_text, write_table
from maintlex.tables.readers.source import format_ending
from maintlex.tables.table import add_note
from maintlex.tables.writers.text import open_text_output

CHANGE_COLUMNS = (
    "row",
    "column",
    "start",
    "end",
    "original",
    "replacement",
    "reason",
    "confidence",
)


class CleanedBatch(NamedTuple):
    """A batch, with the texts and the result of each text column."""

    batch: Batch
    texts: Sequence[Sequence[str]]
    results: Sequence[CleanedColumn]


Destination = Callable[[CleanedBatch], None]


@contextmanager
def to_table(
    path: Path | None, table: Table, columns: Sequence[str], writing: Writing
) -> Iterator[Destination]:
    """Every column as it came, and a clean one for each of `columns`. Lines give only lines."""
    added = [table.new_column(f"{column}_clean") for column in columns]
    only_lines = table.form == "lines" and (path is None or format_ending(path) == ".txt")
    written = added if only_lines else [*table.columns, *added]
    with writing.open(path, written, source=table) as writer:

        def write(cleaned: CleanedBatch) -> None:
            cells = dict(cleaned.batch.cells)
            for column, name, result in zip(columns, added, cleaned.results, strict=True):
                pairs = zip(cells[column], result.texts, strict=True)
                cells[name] = [None if cell is None else text for cell, text in pairs]
            writer.write(cells)

        yield write


@contextmanager
def to_norm(path: Path | None, table: Table) -> Iterator[Destination]:
    with open_text_output(path) as file:

        def write(cleaned: CleanedBatch) -> None:
            for text, targets in zip(cleaned.texts[0], cleaned.results[0].targets, strict=True):
                if targets:
                    file.write(format_norm(LabelledText(tuple(text.split()), tuple(targets))))
                else:
                    add_note(table.notes, "Left out the empty texts, which .norm cannot hold.")

        yield write


@contextmanager
def to_quickgraph(path: Path, table: Table, id_column: str | None) -> Iterator[Destination]:
    """Only the clean text goes in, since what was masked must not reach the annotation tool."""
    add_note(table.notes, "Wrote QuickGraph's JSON. To keep every column, write .jsonl.")
    with write_table(path, ["original", "tokens", "external_id"]) as writer:

        def write(cleaned: CleanedBatch) -> None:
            ids = cleaned.batch.cells[id_column] if id_column else cleaned.batch.rows
            pairs = zip(map(str.split, cleaned.results[0].texts), ids, strict=True)
            rows = [(" ".join(tokens), tokens, cell_text(id_)) for tokens, id_ in pairs if tokens]
            if len(rows) < len(cleaned.batch):
                add_note(table.notes, "Left out the empty texts, which have nothing to annotate.")
            writer.write_rows(rows)

        yield write


@contextmanager
def to_change_log(
    path: Path, table: Table, columns: Sequence[str], writing: Writing
) -> Iterator[Destination]:
    with writing.open(
        path, CHANGE_COLUMNS, source=table, replaced=CHANGE_COLUMNS, all_rows=False
    ) as writer:

        def write(cleaned: CleanedBatch) -> None:
            writer.write_rows(
                (row, column, *change)
                for position, row in enumerate(cleaned.batch.rows)
                for column, result in zip(columns, cleaned.results, strict=True)
                for change in result.changes[position]
            )

        yield write
