"""Which sheet of a workbook holds the table."""

import re
from collections.abc import Callable, Mapping, Sequence

from maintlex.tables.cells import Cell, cell_text, is_blank
from maintlex.tables.columns import is_heading, name_key
from maintlex.tables.readers.workbook.sheet import Sheet

Rows = Sequence[Sequence[Cell]]

_FEW_ROWS = 20
_GUIDE = re.compile(r"readme.*|about|cover(?:page|sheet)?|instructions?|legend|.*dictionary|help")


def best_first(tops: Mapping[Sheet, Rows], is_key_heading: Callable[[str], bool]) -> list[Sheet]:
    """Sort sheets by their first rows. A cover page or a guide to the columns often comes first."""
    texts = {
        sheet: [[cell_text(cell)[:100] for cell in row if not is_blank(cell)] for row in rows]
        for sheet, rows in tops.items()
    }
    names = {sheet: [set(map(name_key, row)) for row in rows] for sheet, rows in texts.items()}

    def rank(row: list[str]) -> int:
        """A header comes before a title such as `Summary` or `Notes`, and that before the rest."""
        return int(len(row) == 1) if any(map(is_key_heading, row)) else 2

    def is_guide(sheet: Sheet) -> bool:
        listed = {name_key(row[0]) for row in texts[sheet]}
        rows = (row for other in names if other != sheet for row in names[other][:3])
        explains = any(len(listed & row) >= max(2, len(row) / 2) for row in rows)
        return explains or _GUIDE.fullmatch(name_key(sheet.name)) is not None

    def is_all_words(sheet: Sheet) -> bool:
        figures = sum(any(re.search(r"^\S*\d", text) for text in row) for row in texts[sheet])
        return figures * 3 < len(texts[sheet])

    headings = {s: max(sum(map(is_heading, row)) for row in rows) for s, rows in texts.items()}

    def merit(sheet: Sheet) -> tuple[bool, int, bool, bool]:
        is_slight = headings[sheet] * 2 <= max(headings.values()) and len(texts[sheet]) < _FEW_ROWS
        return is_guide(sheet), min(map(rank, texts[sheet])), is_all_words(sheet), is_slight

    return sorted(tops, key=merit)
