"""Finds the table in a grid of cells: the header, and the titles and totals around the rows."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from maintlex.core.errors import InputError
from maintlex.tables.cells import Cell, cell_text, is_blank
from maintlex.tables.columns import TOTAL_LABELS, is_text_name
from maintlex.tables.table import SAMPLE_ROWS, Record, Table, add_note, batch_reader

_MOST_TITLE_ROWS = 30
_VALUE = re.compile(r"[-+($€£ ]*\d[\d.,:/' T-]*[)%$€£]?")
_STARS = frozenset("*" * count for count in range(1, 6))
_TOTALS = _STARS | {f"{word}{colon}" for word in TOTAL_LABELS for colon in ("", ":")}
_UNIT = re.compile(r"[A-Z]{0,3}[$€£¥₹]|[A-Z]{3}|%|kr|h|hrs?|hours|km|\(\D{1,12}\)|\[\D{1,12}\]")
_CODE_FENCE = "```"
_MAXIMO_ACTIONS = ("", "add", "addchange", "change", "delete", "replace", "sync")
_PAGE_NUMBER = re.compile(r"\d+\s*$")
_DIGITS = re.compile(r"\d+")
# Joining files leaves the byte-order mark of each before its header, and its quotation marks.
_MARKED = re.compile('\ufeff"?(.*?)"?')


class RowTally:
    """Counts the rows that are skipped or mended, to tell the user."""

    def __init__(self, unit: str, action: str = "Skipped", advice: str = "") -> None:
        self.unit, self.action, self.advice = unit, action, advice
        self.counts: dict[str, int] = {}
        self.first: dict[str, list[int]] = {}

    def add(self, kind: str, number: int) -> None:
        self.counts[kind] = self.counts.get(kind, 0) + 1
        if self.counts[kind] <= 5:
            self.first.setdefault(kind, []).append(number)

    def tell(self, notes: list[str]) -> None:
        for kind, count in self.counts.items():
            places = ", ".join(map(str, self.first[kind])) + ", ..." * (count > 5)
            plural = "s" * (count > 1)
            rows = f"{count:,} {kind} row{plural} ({self.unit}{plural} {places})"
            add_note(notes, f"{self.action} {rows}. {self.advice}".strip())


def table_from_grid(
    path: Path,
    form: str,
    read_records: Callable[[], Iterable[Record]],
    notes: list[str] | None = None,
) -> Table:
    """Return the table that lies in the records, which `read_records` gives anew each time."""
    notes = [] if notes is None else notes
    top = list(islice(filter(lambda record: _filled(record[1]), read_records()), SAMPLE_ROWS))
    if not top:
        raise InputError(f"{path} is empty. Export it again, with a header row.")
    position = _find_header([cells for _, cells in top])
    header_number, header = top[position]
    below = [cells for _, cells in top[position + 1 :]]
    layout = _Layout(
        path=path,
        form=form,
        header_number=header_number,
        headings=[cell_text(cell).strip() for cell in header],
        titles={_title_key(cells) for _, cells in top[:position]},
    )
    if _is_data(header, below):
        raise InputError(
            f"{layout.place(header_number)} looks like data. Put a row of column names above it."
        )
    if len(below) > 1 and _is_units(below[0], below[1], len(header)):
        layout.units_number = top[position + 1][0]
    if form == "workbook":
        # A sheet has no separators to get wrong, so a cell beyond the header is one more column.
        width = max(max(_filled(cells)) + 1 for _, cells in top[position:])
        layout.headings = [*layout.headings, *[""] * width][:width]
    elif len(below) > 1 and all(len(row) == len(header) + 1 and not row[-1] for row in below):
        layout.trailing = 1

    # Lists often start in the second column. Only a look at every row shows that it is unused.
    margin = min(_filled(header))
    if margin and not any(_filled(cells[:margin]) for _, cells in layout.rows(read_records(), [])):
        layout.margin = margin
    reader = batch_reader(path, lambda: layout.rows(read_records(), notes))
    return Table(path, form, layout.headings[layout.margin :], reader, notes=notes)


@dataclass
class _Layout:
    path: Path
    form: str
    header_number: int
    headings: list[str]
    titles: set[tuple[str, ...]]
    margin: int = 0
    trailing: int = 0
    units_number: int | None = None

    @property
    def unit(self) -> str:
        return "row" if self.form in ("workbook", "web page") else "line"

    def place(self, number: int) -> str:
        return f"{self.path}, {self.unit} {number}"

    def rows(self, records: Iterable[Record], notes: list[str]) -> Iterator[Record]:
        """Yield the orders, each as wide as the table."""
        skipped = RowTally(self.unit)
        padded = RowTally(self.unit, "Added empty cells to", "A text may be broken over two lines.")
        width, margin = len(self.headings), self.margin
        # Nearly every row is cleared by its first cell alone.
        doubtful = {"", *_TOTALS}
        for heading in map(str.lower, self.headings):
            doubtful.update([heading, f"\ufeff{heading}", f'\ufeff"{heading}"'])
        doubtful.update(title[0].lower() for title in self.titles)
        for number, cells in records:
            if number <= self.header_number:
                if number < self.header_number and _filled(cells):
                    skipped.add("title", number)
                continue
            if number == self.units_number:
                skipped.add("units", number)
                continue
            if (
                len(cells) != width
                or cell_text(cells[margin]).strip().lower() in doubtful
                or (margin and any(cells[:margin]))
            ):
                # In a table of one column, an empty cell is an empty text.
                if not _filled(cells) and not (width == len(cells) == 1 and cells[0] is not None):
                    continue
                if kind := self._furniture(number, cells):
                    skipped.add(kind, number)
                    continue
                if len(cells) < width and self.form in ("csv", "tsv", "delimited"):
                    padded.add("short", number)
                cells = self._fit(number, cells)
            yield number, cells[margin:] if margin else cells
        skipped.tell(notes)
        padded.tell(notes)

    def _furniture(self, number: int, cells: Sequence[Cell]) -> str | None:
        if len(self.headings) == 1:
            return None
        label, *others = [cell_text(cells[position]).strip() for position in _filled(cells)]
        if marked := _MARKED.fullmatch(label):
            label = marked[1]
        named = list(filter(None, self.headings))
        if [label, *others] == named:
            return "repeated header"
        if len(others) + 1 == len(named) and sorted([label, *others]) == sorted(named):
            raise InputError(
                f"{self.place(number)}: the header comes again with its columns in another order. "
                "Export every part in the same layout."
            )
        if label == _CODE_FENCE and not others:
            return "code fence"
        if self.form == "SAP list":
            if label in _STARS and not is_blank(cells[0]):
                return "total"
            if _title_key(cells) in self.titles:
                return "title"
        has_gaps = len(others) + 1 < len(self.headings)
        if label.lower() in _TOTALS and others and has_gaps and all(map(_VALUE.fullmatch, others)):
            return "total"
        return None

    def _fit(self, number: int, cells: Sequence[Cell]) -> Sequence[Cell]:
        width = len(self.headings)
        if len(cells) <= width:
            return [*cells, *[None if self.form == "workbook" else ""] * (width - len(cells))]
        spare = self.form == "workbook" or len(cells) == width + self.trailing
        if spare and not _filled(cells[width:]):
            return cells[:width]
        quote = "Put quotation marks around a cell that holds the separator."
        advice = {
            "csv": quote,
            "delimited": quote,
            "tsv": "Remove any tab inside a cell.",
            "SAP list": "Remove any separator inside a cell.",
        }.get(self.form, "Name the extra column in the header.")
        raise InputError(
            f"{self.place(number)}: {len(cells)} cells, but the header has {width}. {advice}"
        )


def _filled(cells: Sequence[Cell]) -> list[int]:
    return [position for position, cell in enumerate(cells) if not is_blank(cell)]


def _title_key(cells: Sequence[Cell]) -> tuple[str, ...]:
    texts = [cell_text(cells[position]).strip() for position in _filled(cells)]
    return (texts[0], _PAGE_NUMBER.sub("", " ".join(texts[1:])))


def _is_value(cell: Cell) -> bool:
    return not is_blank(cell) and (not isinstance(cell, str) or bool(_VALUE.fullmatch(cell)))


def _names_text(cells: Sequence[Cell]) -> bool:
    return any(isinstance(cell, str) and is_text_name(cell[:100]) for cell in cells)


def _find_header(rows: Sequence[Sequence[Cell]]) -> int:
    """Return the position of the first row that is not a title."""
    tops = range(min(len(rows), _MOST_TITLE_ROWS))
    return next((top for top in tops if not _is_title(rows[top], rows[top + 1 :])), 0)


def _is_title(cells: Sequence[Cell], below: Sequence[Sequence[Cell]]) -> bool:
    """A row is a title only if a better header follows, so a stray wide row is still an error."""
    if not below:
        return False
    if _is_maximo_preamble(cells):
        return True
    texts = [cell_text(cells[position]).strip() for position in _filled(cells)]
    is_phrase = len(texts[0].split()) > min(len(texts), 2)
    is_caption = is_phrase or texts[0].endswith(":") or any(map(_is_value, cells))
    rivals = [row for row in below[:_MOST_TITLE_ROWS] if not any(map(_is_value, row))]
    wider = [row for row in rivals if len(_filled(row)) > len(texts)]
    if not _names_text(cells):
        as_wide = [row for row in rivals if len(_filled(row)) >= len(texts)]
        if any(map(_names_text, (as_wide if is_caption else wider)[:5])):
            return True
        if wider and any(map(_is_value, cells)):
            return True
    elif not any(map(_names_text, wider)):
        return False
    usual = sorted(len(_filled(row)) for row in below)[len(below) // 2]
    return len(texts) * 2 <= usual and any(len(_filled(row)) >= usual for row in wider)


def _is_units(cells: Sequence[Cell], first_order: Sequence[Cell], width: int) -> bool:
    """Tell whether a row holds only units, each above a number. An order would have a text too."""
    filled = _filled(cells)
    return len(filled) < width and all(
        _UNIT.fullmatch(cell_text(cells[position]).strip())
        and position < len(first_order)
        and _is_value(first_order[position])
        for position in filled
    )


def _is_maximo_preamble(cells: Sequence[Cell]) -> bool:
    """Recognise `system,interface,action,language`."""
    texts = [cell_text(cell).strip() for cell in cells]
    return (
        len(texts) >= 4
        and not any(texts[4:])
        and all(re.fullmatch(r"[\w-]+", text) and not is_text_name(text) for text in texts[:2])
        and texts[2].lower() in _MAXIMO_ACTIONS
        and re.fullmatch("[A-Z]{2}", texts[3]) is not None
    )


def _is_data(header: Sequence[Cell], below: Sequence[Sequence[Cell]]) -> bool:
    """Tell whether a row has numbers, dates or codes just where the rows under it have them."""
    if _names_text(header) or not below:
        return False
    if any(map(_are_like_codes, header, below[0])):
        return True
    values = [position for position, cell in enumerate(header) if _is_value(cell)]
    return bool(values) and values == [n for n, cell in enumerate(below[0]) if _is_value(cell)]


def _are_like_codes(first: Cell, second: Cell) -> bool:
    """Tell whether two cells differ at most in their digits, as `WO4001` and `WO4002` do."""
    shape, other = (_DIGITS.sub("0", cell_text(cell)) for cell in (first, second))
    return shape == other and "0" in shape and not _is_value(first)
