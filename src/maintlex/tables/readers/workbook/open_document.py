"""What calamine does not tell of an .ods file: its extent, and its merged cells."""

import zipfile
from xml.parsers import expat

from maintlex.core.errors import InputError
from maintlex.tables import limits
from maintlex.tables.readers.source import Source
from maintlex.tables.readers.workbook.sheet import Range


def survey_open_document(source: Source, archive: zipfile.ZipFile) -> dict[str, list[Range]]:
    """Return each sheet's merged cells, unless there are too many cells to hold."""
    survey, parser = _Survey(), expat.ParserCreate()
    parser.StartElementHandler = survey.start
    with archive.open("content.xml") as content:
        parser.ParseFile(content)
    if survey.cells > limits.OPEN_DOCUMENT_CELLS:
        raise InputError(
            f"{source.name} spans {survey.cells:,} cells, and the limit for its format is "
            f"{limits.OPEN_DOCUMENT_CELLS:,}. Export it as CSV, which has none."
        )
    return survey.merged


class _Survey:
    """Counts the cells up to the last value. One element may stand for a million rows."""

    def __init__(self) -> None:
        self.merged: dict[str, list[Range]] = {}
        self._ranges: list[Range] = []
        self._earlier = self._width = self._height = self._row = self._column = 0

    @property
    def cells(self) -> int:
        return self._earlier + self._width * self._height

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self._earlier = self.cells
            self._width = self._height = self._row = 0
            self._ranges = self.merged.setdefault(attributes.get("table:name", ""), [])
        elif tag == "table:table-row":
            self._row += int(attributes.get("table:number-rows-repeated", 1))
            self._column = 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            if (down := int(attributes.get("table:number-rows-spanned", 1))) > 1:
                self._ranges.append((self._row - 1, self._column, self._row + down - 2))
            self._column += int(attributes.get("table:number-columns-repeated", 1))
            if "office:value-type" in attributes:
                self._width, self._height = max(self._width, self._column), self._row
