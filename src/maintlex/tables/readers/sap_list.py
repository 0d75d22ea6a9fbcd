"""SAP's "unconverted" list: fixed-width cells between pipes, page after page."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from maintlex.core.errors import InputError
from maintlex.tables.readers.grid import table_from_grid
from maintlex.tables.readers.source import TextFile
from maintlex.tables.readers.tally import RowTally
from maintlex.tables.table import Record, Table

_RULE = re.compile(r"[|+]?---[-|+]*")


def is_sap_list(text: TextFile) -> bool:
    lines = [line.strip() for line in text.head]
    return any(map(_RULE.fullmatch, lines)) and any(map(_is_framed, lines))


def read_sap_list(text: TextFile) -> Table:
    framed = [
        (number, _borders(line))
        for number, line in enumerate(map(str.strip, text.head), 1)
        if _is_framed(line)
    ]
    # A small box of statistics may stand above the list, which is the widest thing on the page.
    counts = Counter(len(borders) for _, borders in framed)
    first, borders = next(
        (number, borders)
        for number, borders in framed
        if not any(_outgrows(other, borders, counts) for _, other in framed[:30])
    )
    notes: list[str] = []
    table = table_from_grid(
        text.name, "SAP list", lambda: _records(text, first, borders, notes), notes
    )
    table.dialect = text.dialect()
    table.estimate_rows = text.count_lines
    return table


def _outgrows(other: list[int], borders: list[int], counts: Counter[int]) -> bool:
    is_another_box = not set(borders[:-1]) <= set(other) and len(other) > len(borders)
    return is_another_box and counts[len(other)] > 1 and other[-1] != borders[-1]


def _is_framed(line: str) -> bool:
    return len(line) > 2 and line[0] == line[-1] == "|" and not _RULE.fullmatch(line)


def _borders(line: str) -> list[int]:
    return [match.start() for match in re.finditer(r"\|", line)]


def _records(text: TextFile, first: int, borders: list[int], notes: list[str]) -> Iterator[Record]:
    skipped = RowTally("line")
    ruled = True
    for number, line in enumerate(map(str.strip, text.lines()), 1):
        if not line:
            continue
        if _RULE.fullmatch(line):
            ruled = True
        elif number < first or ("|" not in line and ruled):
            # Page titles stand outside the frame. Loose text inside it is a broken row.
            skipped.add("title", number)
        elif _is_framed(line) and line.count("|") == len(borders):
            ruled = False
            yield number, [cell.strip() for cell in line[1:-1].split("|")]
        elif len(line) == borders[-1] + 1 and all(line[border] == "|" for border in borders):
            ruled = False
            yield number, [line[left + 1 : right].strip() for left, right in pairwise(borders)]
        else:
            raise InputError(
                f"{text.name}, line {number}: its cells do not line up with the header in line "
                f"{first}. Mend the line, or export the list as a spreadsheet."
            )
    skipped.tell(notes)
