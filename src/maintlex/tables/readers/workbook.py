"""Excel and OpenDocument workbooks."""

import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime, time
from functools import cache
from itertools import islice
from typing import IO, Any, NamedTuple

from maintlex.errors import InputError
from maintlex.tables import limits
from maintlex.tables.cells import Cell, is_blank, shown_number
from maintlex.tables.columns import list_names
from maintlex.tables.readers.grid import table_from_grid
from maintlex.tables.readers.source import Source, too_big_to_parse
from maintlex.tables.table import SAMPLE_ROWS, Record, Table

_ESCAPE = re.compile("_x(00[01][0-9A-F])_")


class _Sheet(NamedTuple):
    name: str
    visible: bool
    rows: Callable[[], Iterator[list[Cell]]]
    height: Callable[[], int | None]


def read_workbook(source: Source, wanted: str | None, cleanup: ExitStack) -> Table:
    file = io.BytesIO(source.read_whole()) if source.zipped else source.path.open("rb")
    cleanup.enter_context(file)
    with _reporting_damage(source):
        sheets = _open_sheets(source, file, cleanup)

    def records(sheet: _Sheet) -> Iterator[Record]:
        rows = enumerate(sheet.rows(), 1)
        while True:
            with _reporting_damage(source):
                group = list(islice(rows, SAMPLE_ROWS))
            if not group:
                return
            yield from group

    def has_cells(sheet: _Sheet) -> bool:
        return any(not all(map(is_blank, cells)) for _, cells in records(sheet))

    notes = []
    if wanted is not None:
        chosen = _named_sheet(source, sheets, wanted)
    else:
        filled = [sheet for sheet in sheets if sheet.visible and has_cells(sheet)]
        if not filled:
            raise InputError(f"{source.name} is empty. Export it again, with a header row.")
        chosen, *others = filled
        if others:
            notes.append(
                f"Read sheet {chosen.name!r} only. Use --sheet for "
                f"{list_names([sheet.name for sheet in others])}."
            )
    table = table_from_grid(source.name, "workbook", lambda: records(chosen), notes)
    table.estimate_rows = chosen.height
    return table


@contextmanager
def _reporting_damage(source: Source) -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # About styles and extensions that we do not read.
            yield
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # The libraries raise all sorts, down to a Rust panic.
        if "password" in f"{type(error).__name__} {error}".lower():
            raise InputError(f"{source.name} has a password. Save a copy without one.") from error
        raise InputError(
            f"{source.name} is damaged or is not a workbook. Export it again, or open it in "
            "Excel and save a copy."
        ) from error


def _named_sheet(source: Source, sheets: list[_Sheet], wanted: str) -> _Sheet:
    for sheet in sheets:
        if sheet.name.strip().casefold() == wanted.strip().casefold():
            return sheet
    for number, sheet in enumerate(sheets, 1):
        if wanted.strip() == str(number):
            return sheet
    raise InputError(
        f"{source.name} has no sheet {wanted!r}. "
        f"Its sheets are {list_names([sheet.name for sheet in sheets])}."
    )


def _open_sheets(source: Source, file: IO[bytes], cleanup: ExitStack) -> list[_Sheet]:
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    if file.read(2) == b"PK":
        with zipfile.ZipFile(file) as archive:
            size = sum(member.file_size for member in archive.infolist())
            is_xlsx = "xl/workbook.xml" in archive.namelist()
        if size > limits.UNPACKED_WORKBOOK:
            raise InputError(
                f"{source.name} unpacks to {size / 1024**3:.1f} GB, and the limit is "
                f"{limits.UNPACKED_WORKBOOK // 1024**3} GB. Export it as CSV, which has none."
            )
        if is_xlsx:
            return _xlsx_sheets(file, cleanup)
    if size > limits.WHOLE_FILE:
        raise too_big_to_parse(source.name)
    file.seek(0)
    return _other_sheets(file)


def _xlsx_sheets(file: IO[bytes], cleanup: ExitStack) -> list[_Sheet]:
    # calamine is faster, but it holds the whole sheet and gives no number formats or error values.
    import openpyxl

    book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    cleanup.callback(book.close)

    def wrap(sheet: Any) -> _Sheet:
        height = sheet.max_row
        sheet.reset_dimensions()  # Some exporters state A1 whatever the size.
        return _Sheet(
            sheet.title,
            sheet.sheet_state == "visible",
            lambda: (list(map(_xlsx_cell, row)) for row in sheet.iter_rows()),
            lambda: height,
        )

    return list(map(wrap, book.worksheets))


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


def _other_sheets(file: IO[bytes]) -> list[_Sheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(file)

    def wrap(name: str, visible: bool) -> _Sheet:
        load = cache(lambda: book.get_sheet_by_name(name).to_python(skip_empty_area=False))
        return _Sheet(
            name,
            visible,
            lambda: (list(map(_calamine_cell, row)) for row in load()),
            lambda: len(load()),
        )

    return [
        wrap(sheet.name, sheet.visible == SheetVisibleEnum.Visible)
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet
    ]


def _calamine_cell(value: Cell) -> Cell:
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return int(value)
    return None if value == "" else value
