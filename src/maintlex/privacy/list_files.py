"""Read the lists of values to deny or allow."""

import re
from pathlib import Path

from maintlex.core.errors import InputError
from maintlex.privacy.marks import marked, read_marks
from maintlex.privacy.values import value_key
from maintlex.tables import Cell, cell_text, open_table
from maintlex.tables.readers.source import TextFile
from maintlex.tables.readers.workbook.others import other_sheets

_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")


def read_values(path: Path, mark: str) -> list[str]:
    """Read each line of a text file, each cell of a workbook, or a check's values with `mark`."""
    if not path.is_file():
        raise InputError(f"{path} is not a file. Give a list with one value on each line.")
    if (marks := read_marks(path)) is not None:
        return marked(marks, mark)
    if path.suffix.lower() in _WORKBOOKS:
        values = list(map(cell_text, _workbook_cells(path)))
    elif path.suffix.lower() == ".parquet":
        with open_table(path) as table:
            values = [cell_text(cell) for cells in table.read().cells.values() for cell in cells]
    else:
        # A list saved from a spreadsheet may have several columns.
        values = [part for line in _lines(path) for part in (line, *re.split("[,;\t]", line))]
    return sorted({value.strip() for value in values if value_key(value)})


def _workbook_cells(path: Path) -> list[Cell]:
    """Every cell of every sheet. Read as a table, a list would lose what passes for a title."""
    with path.open("rb") as file:
        try:
            return [cell for sheet in other_sheets(file) for row in sheet.rows() for cell in row]
        except Exception as error:  # The library has a class for each way of being damaged.
            raise InputError(
                f"{path} is damaged, has a password or is not a workbook. Save the list as text, "
                "with one value on each line."
            ) from error


def _lines(path: Path) -> list[str]:
    lines = list(TextFile.beside_input(path).lines())
    if any("\0" in line for line in lines):
        raise InputError(f"{path} is not a list. Save it as text, with one value on each line.")
    return lines
