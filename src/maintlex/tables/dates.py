"""A column of dates, however an export spells them."""

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import Literal

from maintlex.core.errors import InputError, option
from maintlex.tables.cells import Cell, cell_text, is_placeholder

DateOrder = Literal["day-first", "month-first"]

_MONTH_NAMES = (
    "jan ene|feb fév fev|mar mär mrz|apr avr abr|may mai maj|jun juin"
    "|jul juil|aug aoû ago|sep set|oct okt out|nov|dec dez déc dic"
)
_MONTHS = {
    name: number
    for number, names in enumerate(_MONTH_NAMES.split("|"), 1)
    for name in names.split()
}
_TIME = re.compile(r"(?:t|,? |(?<=\d{4}):|-(?=\d\d\.\d\d\.\d\d))\d{1,2}(?::\d\d|\.\d\d\.\d\d\b).*")
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b(?: of)?")
_PART = re.compile(r"\d+|[^\W\d_]+")
_UNSET = re.compile(r"00[0./ -]*")  # SAP writes 00.00.0000 for no date.
_SERIAL = re.compile(r"[1-7]\d{4}(?:[.,]\d+)?")
_EXCEL_EPOCH = date(1899, 12, 30)


def read_dates(
    cells: Sequence[Cell], *, column: str, rows: Sequence[int], order: str | None = None
) -> list[date | None]:
    """Read a whole column. One date such as 28/02/2025 settles the order for all of them."""
    if order not in (None, "day-first", "month-first"):
        raise InputError(f"Unknown date order {order!r}. Use day-first or month-first.")
    texts = [cell_text(cell.date() if isinstance(cell, datetime) else cell) for cell in cells]
    readings = {text: _readings(text) for text in dict.fromkeys(texts) if not _is_unset(text)}

    def place(text: str) -> str:
        return f"{text[:40]!r} in row {rows[texts.index(text)]} of column {column!r}"

    proof: dict[str, str] = {}
    for text, (day_first, month_first) in readings.items():
        if day_first is None and month_first is None:
            raise InputError(f"{place(text)} is not a date. Write it as 2025-02-28, or empty it.")
        if day_first is None or month_first is None:
            proof.setdefault("day-first" if day_first else "month-first", text)
    if len(proof) == 2:
        raise InputError(
            f"{place(proof['day-first'])} is day-first, but {place(proof['month-first'])} is "
            "month-first. Write all the dates one way."
        )
    for shown, text in proof.items():
        if order not in (None, shown):
            raise InputError(f"{place(text)} is not {order}. Use {option('date_order', shown)}.")
        order = shown
    if order is None:
        for text, (day_first, month_first) in readings.items():
            if day_first != month_first:
                raise InputError(
                    f"{place(text)} could be day-first or month-first. "
                    f"Add {option('date_order', 'day-first')} or "
                    f"{option('date_order', 'month-first')}."
                )
    side = order == "month-first"
    return [readings[text][side] if text in readings else None for text in texts]


def _is_unset(text: str) -> bool:
    return is_placeholder(text) or _UNSET.fullmatch(text.strip()) is not None


def _readings(text: str) -> tuple[date | None, date | None]:
    """Return the date if the day comes first, and the date if the month does."""
    text = " ".join(text[:100].lower().split())
    if _SERIAL.fullmatch(text):
        day = _EXCEL_EPOCH + timedelta(int(text[:5]))
        return day, day
    parts = _PART.findall(_ORDINAL.sub("", _WEEKDAY.sub("", _TIME.sub("", text))))
    parts = [part for part in parts if part not in ("年", "月", "日", "de")]
    if len(parts) == 1 and len(parts[0]) in (8, 14):
        parts = [parts[0][:4], parts[0][4:6], parts[0][6:8]]
    if len(parts) != 3:
        return None, None
    first, second, third = parts
    if len(first) == 4 and first.isdecimal():
        settled = _date(first, second, third)
    elif first.isalpha():
        settled = _date(third, first, second)
    elif second.isalpha():
        settled = _date(third, second, first)
    else:
        return _date(third, second, first), _date(third, first, second)
    return settled, settled


def _date(year: str, month: str, day: str) -> date | None:
    try:
        number = _MONTHS.get(month[:4]) or _MONTHS.get(month[:3]) or int(month)
        if len(year) == 2:
            return date(datetime.strptime(year, "%y").year, number, int(day))
        return date(int(year), number, int(day)) if len(year) == 4 else None
    except (ValueError, OverflowError):
        return None
