"""Sheets of .xlsx files, read as a stream."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import datetime, time
from itertools import repeat
from typing import IO, Any

from maintlex.tables.cells import Cell, shown_number
from maintlex.tables.readers.workbook.sheet import Sheet

SHEET_MEMBER = re.compile(r"xl/worksheets/[^/]+\.xml")
_NO_RESULT = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
_ESCAPE = re.compile("_x(00[01][0-9A-F])_")


def has_uncalculated_formula(archive: zipfile.ZipFile) -> bool:
    """Tell whether a program wrote formulas that no spreadsheet has since worked out."""
    for name in filter(SHEET_MEMBER.fullmatch, archive.namelist()):
        with archive.open(name) as member:
            tail = b""
            while block := member.read(1024**2):
                if _NO_RESULT.search(tail + block):
                    return True
                tail = block[-32:]
    return False


def xlsx_sheets(file: IO[bytes], cleanup: ExitStack, with_formulas: bool) -> list[Sheet]:
    # calamine is faster, but it holds the whole sheet and gives no number formats or error values.
    import openpyxl

    def load(results: bool) -> list[Any]:
        book = openpyxl.load_workbook(file, read_only=True, data_only=results, keep_links=False)
        cleanup.callback(book.close)
        return list(book.worksheets)

    def wrap(sheet: Any, formulas: Any) -> Sheet:
        def rows() -> Iterator[list[Cell]]:
            if formulas is None:
                return (list(map(_xlsx_cell, row)) for row in sheet.iter_rows())
            pairs = zip(sheet.iter_rows(), formulas.iter_rows(), strict=True)
            return (list(map(_result_or_formula, *pair)) for pair in pairs)

        height = sheet.max_row
        for view in filter(None, (sheet, formulas)):
            view.reset_dimensions()  # Some exporters state A1 whatever the size.
        return Sheet(sheet.title, sheet.sheet_state == "visible", rows, lambda: height)

    sheets = load(results=True)
    return list(map(wrap, sheets, load(results=False) if with_formulas else repeat(None)))


def _result_or_formula(result: Any, formula: Any) -> Cell:
    # An empty result of the type "str" is a formula that was worked out and gave no text.
    if result.value is None and result.data_type != "str" and isinstance(formula.value, str):
        return formula.value
    return _xlsx_cell(result)


def _xlsx_cell(cell: Any) -> Cell:
    value = cell.value
    if isinstance(value, str):
        return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), value) if "_x" in value else value
    if value is None or isinstance(value, bool):
        return value
    shown = cell.number_format
    if isinstance(value, datetime) and value.time() == time.min and "h" not in shown.lower():
        return value.date()
    if isinstance(value, int | float) and shown not in ("General", "@"):
        return shown_number(value, shown)
    return value
