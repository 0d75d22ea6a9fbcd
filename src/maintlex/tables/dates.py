"""A column of dates, however an export spells them."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime, timedelta
from typing import Literal, get_args

from maintlex.core.errors import InputError, option
from maintlex.tables.cells import Cell, cell_text, is_placeholder
from maintlex.tables.table import add_note

DateOrder = Literal["day-first", "month-first", "year-first"]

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
# For no date, SAP writes 00.00.0000, and Excel shows its zero as day 0 of January 1900.
_UNSET = re.compile(
    r"(?:0[0.,:/ -]*|(?:0?0[./ -](?:0?1|jan\w*)|(?:0?1|jan\w*)[./ -]0?0,?)[./ -](?:19)?00"
    r"|1900[./-]0?1[./-]0?0)(?:[ t][0:.]+)?(?: 12:00(?::00)? am)?|12:00:00 am"
)
_SHORT = re.compile(r"\s*(\d\d)[./-](?:\d\d?|([^\W\d_]+))[./-](\d\d)(?![\d./-])")
_SERIAL = re.compile(r"[1-7]\d{4}(?:[.,]\d+)?")
_EXCEL_EPOCH = date(1899, 12, 30)
# So many different values in one place of a date show it to be the day.
_CLEAR = 6
_today = date.today


def read_dates(
    cells: Sequence[Cell],
    *,
    column: str,
    rows: Sequence[int],
    order: str | None = None,
    notes: list[str] | None = None,
) -> list[date | None]:
    """Read a whole column. One date such as 28/02/2025 settles the order for all of them."""
    if order not in (None, *get_args(DateOrder)):
        raise InputError(f"Unknown date order {order!r}. Use day-first, month-first or year-first.")
    texts = [cell_text(cell.date() if isinstance(cell, datetime) else cell) for cell in cells]
    readings = {text: _readings(text) for text in dict.fromkeys(texts) if not _is_unset(text)}

    def place(text: str) -> str:
        return f"{text[:40]!r} in row {rows[texts.index(text)]} of column {column!r}"

    if order is None:
        order = _year_first_order(readings, place, [] if notes is None else notes)
    if order == "year-first":
        days = {text: _year_first(text) for text in readings}
        if wrong := next((text for text, day in days.items() if day is None), None):
            raise InputError(f"{place(wrong)} is not a date with its year first. Mend or empty it.")
        return list(map(days.get, texts))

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


def is_date(cell: Cell) -> bool:
    text = cell_text(cell)
    return not _is_unset(text) and any((*_readings(text), _year_first(text)))


def _is_unset(text: str) -> bool:
    return is_placeholder(text) or _UNSET.fullmatch(text[:100].strip().lower()) is not None


def _year_first_order(
    readings: Mapping[str, tuple[date | None, date | None]],
    place: Callable[[str], str],
    notes: list[str],
) -> str | None:
    """Weigh up dates such as 24/11/30. Orders fall on many days of the month, but in few years."""
    short = [match for text in readings if (match := _SHORT.match(text))]
    days = [_year_first(text) for text in readings] if short else []
    firsts, lasts = ({match[part] for match in short} for part in (1, 3))
    if not short or None in days or len(firsts) >= max(_CLEAR, 2 * len(lasts)):
        return None
    example = next((match.string for match in short if match[1] != match[3]), None)
    if example is None:
        return None
    if len(lasts) >= max(_CLEAR, 3 * len(firsts)):
        add_note(notes, f"Read {place(example)} year first. If not, use {option('date_order')}.")
        return "year-first"
    horizon = _today() + timedelta(365)
    is_ahead = any((day or other or date.max) > horizon for day, other in readings.values())
    is_doubtful = is_ahead and max(filter(None, days)) <= horizon
    # Nearly everyone who writes 28-FEB-25 puts the day first.
    if short[0][2] and not is_doubtful:
        return None
    if is_doubtful or len(lasts) > len(firsts):
        raise InputError(
            f"{place(example)} could have its year first or last. "
            f"Add {option('date_order', 'year-first')}, day-first or month-first."
        )
    add_note(
        notes,
        f"Cannot tell if {place(example)} starts with its year, and took it that it does not. "
        f"If it does, use {option('date_order', 'year-first')}.",
    )
    return None


def _year_first(text: str) -> date | None:
    parts = _parts(text)
    if len(parts) == 3 and parts[0].isdecimal() and len(parts[2]) <= 2:
        return _date(*parts)
    day_first, month_first = _readings(text)
    return day_first if day_first == month_first else None


def _parts(text: str) -> list[str]:
    text = " ".join(text[:100].lower().split())
    parts = _PART.findall(_ORDINAL.sub("", _WEEKDAY.sub("", _TIME.sub("", text))))
    return [part for part in parts if part not in ("年", "月", "日", "de")]


def _readings(text: str) -> tuple[date | None, date | None]:
    """Return the date if the day comes first, and the date if the month does."""
    if _SERIAL.fullmatch(text.strip()):
        day = _EXCEL_EPOCH + timedelta(int(text.strip()[:5]))
        return day, day
    parts = _parts(text)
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
