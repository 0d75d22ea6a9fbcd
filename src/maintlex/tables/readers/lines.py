"""Plain lines: one text on each, with no header."""

import codecs
import io
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import cast

from maintlex.tables import limits
from maintlex.tables.readers.source import (
    TextFile,
    choose_encoding,
    encoding_notes,
    whole_characters,
    without_mark,
    wrong_encoding,
)
from maintlex.tables.table import Batch, Dialect, Table, batch_reader, cell_too_long

COLUMN = "text"
_BLOCK = 262_144
_PLAIN = Dialect(byte_order_mark=False, line_end="\n")


def read_lines(text: TextFile) -> Table:
    table = table_of_texts(text.name, lambda: (line.rstrip("\r\n") for line in text.lines()))
    table.dialect = text.dialect()
    table.estimate_rows = text.count_lines
    return table


def table_of_texts(path: Path, read_texts: Callable[[], Iterable[str]]) -> Table:
    reader = batch_reader(path, lambda: enumerate(zip(read_texts()), 1))
    return Table(path, "lines", [COLUMN], reader, dialect=_PLAIN)


def follow_standard_input(encoding: str | None) -> Table:
    """Return a table of lines that gives each as soon as it arrives, and can be read only once."""
    name = Path("standard input")
    notes: list[str] = []

    def read_batches(columns: list[str], size: int) -> Iterator[Batch]:
        count = 0
        for lines in _arriving_lines(name, encoding, notes):
            for start in range(0, len(lines), size):
                group = lines[start : start + size]
                yield Batch({COLUMN: group}, range(count + 1, count + 1 + len(group)))
                count += len(group)

    return Table(
        name, "lines", [COLUMN], read_batches, notes=notes, dialect=_PLAIN, rereadable=False
    )


def _arriving_lines(name: Path, encoding: str | None, notes: list[str]) -> Iterator[list[str]]:
    stream = cast(io.BufferedReader, sys.stdin.buffer)
    decoder: codecs.IncrementalDecoder | None = None
    rest, count, finished = "", 0, False
    while not finished:
        block = stream.read1(_BLOCK)
        finished = not block
        # The encoding stays open for as long as everything is ASCII.
        if decoder is None and (encoding or not block.isascii()):
            if not (encoding or block.endswith((b"\n", b"\n\0"))):
                block += stream.readline(limits.LINE_LENGTH)
            named, encoding = encoding, choose_encoding(name, whole_characters(block), encoding)
            notes += encoding_notes(name, None if named else encoding)
            decoder = codecs.getincrementaldecoder(without_mark(encoding))()
        try:
            rest += decoder.decode(block, finished) if decoder else block.decode("ascii")
        except UnicodeError as error:
            raise wrong_encoding(str(name), str(encoding)) from error
        *lines, rest = rest.split("\n")
        if finished and rest:
            lines.append(rest)
        for number, line in enumerate([*lines, rest], count + 1):
            if len(line) > limits.CELL_LENGTH:
                raise cell_too_long(f"{name}, line {number}")
        count += len(lines)
        yield [line.removesuffix("\r") for line in lines]
