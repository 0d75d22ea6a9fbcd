"""Refuses a small workbook that would unpack to more than memory holds."""

import zipfile
from typing import IO
from xml.parsers import expat

from maintlex.core.errors import InputError
from maintlex.tables import limits
from maintlex.tables.readers.source import Source, too_big_to_parse
from maintlex.tables.readers.workbook.xlsx import SHEET_MEMBER


def check_unpacked_size(source: Source, archive: zipfile.ZipFile, packed: int) -> None:
    sizes = {member.filename: member.file_size for member in archive.infolist()}
    total = sum(sizes.values())
    limit = max(limits.SMALL_WORKBOOK, packed * limits.WORKBOOK_COMPRESSION)
    limit = min(limit, limits.UNPACKED_WORKBOOK)
    if total > limit:
        raise InputError(
            f"{source.name} unpacks to {total // 1024**2:,} MB, and the limit for a workbook of "
            f"its size is {limit // 1024**2:,} MB. Export it as CSV, which has none."
        )
    # Only the sheets of an .xlsx file are read as a stream.
    held = (size for name, size in sizes.items() if not SHEET_MEMBER.fullmatch(name))
    if sum(held) > limits.WHOLE_FILE:
        raise too_big_to_parse(source.name)
    if "content.xml" in sizes:
        with archive.open("content.xml") as content:
            cells = _OpenDocumentExtent().measure(content)
        if cells > limits.OPEN_DOCUMENT_CELLS:
            raise InputError(
                f"{source.name} spans {cells:,} cells, and the limit for its format is "
                f"{limits.OPEN_DOCUMENT_CELLS:,}. Export it as CSV, which has none."
            )


class _OpenDocumentExtent:
    """Counts the cells up to the last value. One element may stand for a million rows."""

    def __init__(self) -> None:
        self._cells = self._width = self._height = self._row = self._column = 0

    def measure(self, content: IO[bytes]) -> int:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.ParseFile(content)
        return self._cells + self._width * self._height

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self._cells += self._width * self._height
            self._width = self._height = self._row = 0
        elif tag == "table:table-row":
            self._row += int(attributes.get("table:number-rows-repeated", 1))
            self._column = 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            self._column += int(attributes.get("table:number-columns-repeated", 1))
            if "office:value-type" in attributes:
                self._width, self._height = max(self._width, self._column), self._row
