"""CSV, TSV, JSON and plain lines."""

import gzip
import io
import json
import math
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from itertools import compress, repeat
from pathlib import Path
from typing import IO

from maintlex.core.outputs import atomic_file
from maintlex.tables.cells import Cell, SparseColumn, SpeltFloat, cell_text, has_leading_zeros
from maintlex.tables.table import Dialect
from maintlex.tables.writers.base import Plan, TableWriter

_FORMULA = re.compile(r"[\t\r]|\s*[-=+@＝＋－＠]")
_ANY_FORMULA = re.compile(rf"\0(?:{_FORMULA.pattern})")
_SIGNED_NUMBER = re.compile(r"[-+][\d.,]*")
_LINE_BREAK = re.compile(r"[\r\n]+")
_encode = json.JSONEncoder(ensure_ascii=False, default=cell_text).encode


@contextmanager
def open_text_output(path: Path | None) -> Iterator[IO[str]]:
    """Yield standard output, or a file that appears only when it is complete. Both are UTF-8."""
    if path is None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        yield sys.stdout
        return
    with atomic_file(path) as draft:
        zipped = path.suffix.lower() == ".gz"
        raw = gzip.GzipFile(draft, "wb", compresslevel=4, mtime=0) if zipped else draft.open("wb")
        with io.TextIOWrapper(raw, encoding="utf-8", newline="") as file:
            yield file


def guard_formula(text: str) -> str:
    """Put an apostrophe before a text that a spreadsheet would run."""
    return f"'{text}" if _FORMULA.match(text) and not _SIGNED_NUMBER.fullmatch(text) else text


def unguard_formula(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text, 1) else text


class DelimitedWriter(TableWriter):
    def __init__(self, plan: Plan, file: IO[str], dialect: Dialect, formula_guard: bool) -> None:
        super().__init__(plan)
        self._file = file
        self._dialect = dialect
        # A cell that was already in such a file is no more dangerous than it was.
        form = "tsv" if dialect.separator == "\t" else "csv"
        untouched = plan.carried if plan.source and plan.source.form == form else ()
        self._guarded = [formula_guard and name not in untouched for name in plan.columns]
        if dialect.byte_order_mark:
            file.write("\ufeff")
        self._write([[heading] for heading in plan.headings])

    def _write(self, columns: Sequence[Sequence[Cell]]) -> None:
        separator, _, line_end = self._dialect
        self._file.write(line_end.join([*csv_records(columns, separator, self._guarded), ""]))
        self._file.flush()


def csv_records(
    columns: Iterable[Sequence[Cell]], separator: str, guarded: Sequence[bool]
) -> list[str]:
    """Return what the csv module would write, which takes five times as long over it."""
    fields = map(_fields, columns, repeat(separator), guarded)
    records = list(map(separator.join, zip(*fields, strict=True)))
    if len(guarded) == 1:  # A reader would skip an empty line.
        return [record or '""' for record in records]
    return records


def _fields(cells: Sequence[Cell], separator: str, guarded: bool) -> Sequence[str]:
    """One look at a whole column clears most of them."""
    try:
        texts, whole = cells, "\0".join(["", *cells])
    except TypeError:
        texts = [cell if isinstance(cell, str) else _typed(cell, separator) for cell in cells]
        whole = "\0".join(["", *texts])
    if guarded and _ANY_FORMULA.search(whole):
        texts = list(texts)
        for at in compress(range(len(texts)), map(_FORMULA.match, texts)):
            if isinstance(cells[at], str):
                texts[at] = guard_formula(texts[at])
    if not any(mark in whole for mark in (separator, *'"\r\n')):
        return texts
    return [
        '"' + text.replace('"', '""') + '"'
        if separator in text or '"' in text or "\n" in text or "\r" in text
        else text
        for text in texts
    ]


def _typed(cell: Cell, separator: str) -> str:
    # Where Excel separates with semicolons, it reads 0.97 as a date or as text.
    if separator == ";" and isinstance(cell, float | Decimal):
        return cell_text(cell).replace(".", ",")
    return cell_text(cell)


class LinesWriter(TableWriter):
    def __init__(self, plan: Plan, file: IO[str]) -> None:
        super().__init__(plan)
        self._file = file

    def _write(self, columns: Sequence[Sequence[Cell]]) -> None:
        self._file.write("".join(f"{_LINE_BREAK.sub(' ', cell_text(c))}\n" for c in columns[0]))
        self._file.flush()


class JsonWriter(TableWriter):
    """Writes one object on each line, and `as_list` makes the lines one JSON list."""

    def __init__(self, plan: Plan, file: IO[str], as_list: bool) -> None:
        super().__init__(plan)
        self._file = file
        self._as_list = as_list
        self._started = False

    def _write(self, columns: Sequence[Sequence[Cell]]) -> None:
        members = map(_members, self.plan.columns, columns)
        for row in zip(*members, strict=True):
            line = "{" + ", ".join(filter(None, row)) + "}"
            if self._as_list:
                self._file.write(f"{',' if self._started else '['}\n{line}")
                self._started = True
            else:
                self._file.write(f"{line}\n")
        self._file.flush()

    def finish(self) -> None:
        if self._as_list:
            self._file.write("\n]\n" if self._started else "[]\n")


def _members(name: str, cells: Sequence[Cell]) -> list[str]:
    key = _encode(name)
    absent = cells.absent if isinstance(cells, SparseColumn) else ()
    return ["" if n in absent else f"{key}: {_json_value(cell)}" for n, cell in enumerate(cells)]


def _json_value(cell: Cell) -> str:
    if isinstance(cell, SpeltFloat | Decimal):
        return cell_text(cell)
    if isinstance(cell, float) and not math.isfinite(cell):
        return "null" if math.isnan(cell) else _encode(str(cell))
    return _encode(cell_text(cell) if has_leading_zeros(cell) else cell)
