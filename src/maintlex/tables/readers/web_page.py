"""An HTML table, alone or inside MHTML, as web systems export it under the name `.xls`."""

import re
from collections.abc import Callable, Iterable, Iterator

from maintlex.core.errors import InputError
from maintlex.tables import limits
from maintlex.tables.html_text import LenientParser
from maintlex.tables.readers.grid import table_from_grid
from maintlex.tables.readers.source import TextFile, choose_encoding, wrong_encoding
from maintlex.tables.table import Record, Table

_START = re.compile(r"\s*<(?:!doctype|html|table|head|body|meta|style|\?xml|!--|div|h\d)", re.I)
_ARCHIVE = re.compile(r"^content-type:\s*multipart/related", re.IGNORECASE | re.MULTILINE)
_SPACES = re.compile(r"[ \t]*[\r\n][ \t\r\n]*")
_BLOCK = 65_536


class _Row(list[str]):
    def __init__(self) -> None:
        # The cells that reach further down, and how many rows each covers.
        self.spans: dict[int, int] = {}


def is_web_page(text: TextFile) -> bool:
    start = "".join(text.head[:30])[:5000]
    if text.source.ending in (".htm", ".html", ".mht", ".mhtml") or _is_archive(text):
        return True
    return bool(_START.match(start)) and (text.source.ending == ".xls" or "<table" in start.lower())


def read_web_page(text: TextFile) -> Table:
    read_markup: Callable[[], Iterable[str]] = text.blocks
    if _is_archive(text):
        page = _page_in_archive(text)
        read_markup = lambda: (page[at : at + _BLOCK] for at in range(0, len(page), _BLOCK))  # noqa: E731

    # Pages put their heading in a small table of its own. The orders are in the widest one.
    shapes: dict[int, tuple[int, int]] = {}
    for owner, cells in _rows(text, read_markup()):
        width, height = shapes.get(owner, (0, 0))
        shapes[owner] = max(width, len(cells)), height + 1
    if not shapes:
        raise InputError(f"{text.name} holds no HTML table. Save it from Excel as .xlsx or .csv.")
    main = max(shapes, key=lambda owner: shapes[owner][0] * shapes[owner][1])
    # A long list may be split into one table for each page.
    wanted = {owner for owner, (width, _) in shapes.items() if width == shapes[main][0]}

    merges: dict[int, dict[int, int]] = {}

    def records() -> Iterator[Record]:
        rows = (row for owner, row in _rows(text, read_markup()) if owner in wanted)
        for number, row in enumerate(rows, 1):
            if row.spans:
                merges[number] = {column: number + down - 1 for column, down in row.spans.items()}
            yield number, row

    others = len(shapes) - len(wanted)
    notes = [f"Skipped {others} smaller table{'s' * (others > 1)} on the page."] if others else []
    table = table_from_grid(text.name, "web page", records, notes, merges)
    table.estimate_rows = lambda: sum(shapes[owner][1] for owner in wanted)
    return table


def _is_archive(text: TextFile) -> bool:
    start = "".join(text.head[:12])[:5000]
    return "mime-version:" in start.lower() and _ARCHIVE.search(start) is not None


def _page_in_archive(text: TextFile) -> str:
    from email import message_from_bytes

    pages = [
        (content, part.get_content_charset())
        for part in message_from_bytes(text.source.read_whole().lstrip(b"\xef\xbb\xbf \r\n")).walk()
        if part.get_content_type() == "text/html"
        and isinstance(content := part.get_payload(decode=True), bytes)
    ]
    content, declared = max(
        pages, key=lambda page: page[0].lower().count(b"<td"), default=(b"", "")
    )
    encoding = choose_encoding(text.name, content, text.named_encoding or declared or None)
    text.guess = None if text.named_encoding or declared else encoding
    try:
        return content.decode(encoding)
    except UnicodeError as error:
        raise wrong_encoding(str(text.name), encoding) from error


def _rows(text: TextFile, markup: Iterable[str]) -> Iterator[tuple[int, _Row]]:
    """Yield each row with the number of the table that it belongs to."""
    parser = _TableParser()
    for block in markup:
        parser.feed(block)
        if len(parser.rawdata) > limits.LINE_LENGTH:
            raise InputError(f"{text.name} has a tag that never ends. Export it again.")
        yield from parser.finished
        parser.finished.clear()
    parser.close()
    if parser.tables:
        raise InputError(f"{text.name} stops in the middle of its table. Export it again.")
    yield from parser.finished


class _OpenTable:
    def __init__(self, number: int) -> None:
        self.number = number
        self.row: _Row | None = None
        self.cell: list[str] | None = None
        self.span = (1, 1)
        # For each column, how many more rows a cell from above covers.
        self.covered: dict[int, int] = {}

    def end_cell(self) -> None:
        if self.cell is None or self.row is None:
            return
        while self.covered.get(len(self.row)):
            self.row.append("")
        across, down = self.span
        for offset in range(min(across, limits.COLUMNS + 1 - len(self.row)) if down > 1 else 0):
            self.covered[len(self.row) + offset] = down
        if down > 1:
            self.row.spans[len(self.row)] = down
        self.row.append("".join(self.cell).replace("\xa0", " ").strip())
        self.row += [""] * min(across - 1, limits.COLUMNS + 1 - len(self.row))
        self.cell = None

    def end_row(self) -> _Row | None:
        self.end_cell()
        row, self.row = self.row, None
        if row is not None:
            self.covered = {column: left - 1 for column, left in self.covered.items() if left > 1}
        return row


class _TableParser(LenientParser):
    def __init__(self) -> None:
        super().__init__()
        self.finished: list[tuple[int, _Row]] = []
        self.tables: list[_OpenTable] = []
        self._count = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "table":
            self._count += 1
            self.tables.append(_OpenTable(self._count))
        elif not self.tables:
            return
        table = self.tables[-1]
        if tag == "tr":
            self._end_row()
            table.row = _Row()
        elif tag in ("td", "th"):
            table.end_cell()
            table.row, table.cell = table.row or _Row(), []
            table.span = _span(dict(attrs).get("colspan")), _span(dict(attrs).get("rowspan"))
        elif tag in ("br", "p", "div", "li") and table.cell:
            table.cell.append("\n")

    def handle_endtag(self, tag: str) -> None:
        if not self.tables:
            return
        if tag in ("td", "th"):
            self.tables[-1].end_cell()
        elif tag in ("tr", "table"):
            self._end_row()
            if tag == "table":
                self.tables.pop()

    def handle_data(self, data: str) -> None:
        if self.tables and self.tables[-1].cell is not None and not self.cdata_elem:
            self.tables[-1].cell.append(_SPACES.sub(" ", data) if "\n" in data else data)

    def _end_row(self) -> None:
        if row := self.tables[-1].end_row():
            self.finished.append((self.tables[-1].number, row))
            # A table inside a cell is part of that cell's text.
            if len(self.tables) == 2 and self.tables[0].cell is not None and self.tables[0].row:
                self.tables[0].cell.append("\n" + " ".join(self.finished.pop()[1]))


def _span(value: str | None) -> int:
    return max(1, int(value)) if value and value.isdecimal() and len(value) < 6 else 1
