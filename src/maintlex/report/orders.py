"""Reads the columns that a report needs: text, and any order number, asset, date and cost."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from typing import Any, TypeVar

from maintlex.core.errors import InputError, option
from maintlex.labels.codes import read_codes
from maintlex.labels.sources import joined_texts
from maintlex.report.strays import STRAY_YEARS, find_stray_dates, find_totals
from maintlex.tables import Batch, Table, cell_text, read_amounts, read_dates

# The page holds every row, and a browser cannot open much more than this.
MAX_ROWS = 2_000_000
MAX_CHARACTERS = 150_000_000

_Value = TypeVar("_Value")

_USUAL_NAMES = {
    "order number": (
        "order", "order number", "order no", "work order", "work order number", "work order no",
        "work order id", "wo", "wo number", "wo no", "wonum", "aufnr", "auftrag", "notification",
    ),
    "asset": (
        "asset", "asset id", "asset number", "assetnum", "equipment", "equipment id",
        "equipment number", "equnr", "machine", "functional location", "functional loc.", "tplnr",
    ),
    "date": (
        "date", "order date", "event date", "report date", "reportdate", "reported date",
        "notif.date", "created on", "bsc start date", "bas. start date", "basic start date",
        "start date", "actstart", "datum",
    ),
    "cost": (
        "cost", "costs", "total cost", "actual cost", "total act.costs", "total actual costs",
        "acttotalcost", "kosten",
    ),
}  # fmt: skip


@dataclass(frozen=True)
class Orders:
    """Work orders by column.

    `headings` has the column behind each of order number, asset, date and cost. `totals` has the
    positions in the table of the rows that are left out.
    """

    rows: Sequence[int]
    texts: Sequence[str]
    numbers: Sequence[str] | None = None
    assets: Sequence[str] | None = None
    dates: Sequence[date | None] | None = None
    costs: Sequence[float | None] | None = None
    categories: Mapping[str, Sequence[str]] = field(default_factory=dict)
    headings: Mapping[str, str] = field(default_factory=dict)
    totals: Collection[int] = ()


def read_orders(
    table: Table,
    batches: Iterable[Batch],
    text_columns: Sequence[str],
    named: Mapping[str, str | None],
    categories: Sequence[str] = (),
    date_order: str | None = None,
    decimal: str | None = None,
) -> Orders:
    """`named` has the user's choice for each role: a column, "none", or None to look."""
    headings = {}
    for role, name in named.items():
        if name is None:
            if found := table.find_column(_USUAL_NAMES[role]):
                headings[role] = found
            elif len(table.columns) > len(text_columns):
                table.notes.append(f"Found no {role} column. Name one with {_option(role)}.")
        elif name.lower() != "none":
            headings[role] = table.column(name)
    categories = [table.column(name) for name in categories]

    rows: list[int] = []
    texts: list[str] = []
    cells: dict[str, list[Any]] = {name: [] for name in (*headings.values(), *categories)}
    distinct: dict[str, str] = {}
    characters = 0
    for batch in batches:
        rows += batch.rows
        for text in joined_texts(batch, text_columns, as_typed=True):
            characters += 0 if text in distinct else len(text)
            texts.append(distinct.setdefault(text, text))
        for name, column in cells.items():
            column += batch.cells[name]
        if len(rows) > MAX_ROWS or characters > MAX_CHARACTERS:
            raise InputError(
                f"{table.path} is too large for one report: the limits are {MAX_ROWS:,} rows and "
                f"{MAX_CHARACTERS:,} characters of distinct text. Split it by site or by year."
            )
    if not rows:
        raise InputError(f"{table.path} has no rows, so there is nothing to report.")

    def codes(values: Sequence[Any], **_: object) -> list[str]:
        return read_codes([cell_text(cell) for cell in values])

    def read(role: str, parse: Callable[..., list[Any]]) -> list[Any] | None:
        if role not in headings:
            return None
        name = headings[role]
        try:
            values = parse(cells[name], column=name, rows=rows)
            if all(value in (None, "") for value in values):
                raise InputError(f"Column {name!r} is empty. Choose another with {_option(role)}.")
        except InputError as error:
            if named[role] is not None:
                raise
            # The column was only our guess, so the rest of the report still stands.
            table.notes.append(f"The report has no {role}s: {error}")
            del headings[role]
            return None
        if named[role] is None:
            table.notes.append(
                f"Took the {role} from column {name!r}. Use {_option(role)} for another."
            )
        return values

    def believable_dates(values: Sequence[Any], **place: Any) -> list[date | None]:
        days = read_dates(values, order=date_order, **place)
        if strays := find_stray_dates(days):
            table.notes.append(
                f"Counted as undated, since the date is a placeholder or over {STRAY_YEARS} years "
                f"from the rest: {_name_rows(rows, strays)}."
            )
        return [None if position in strays else day for position, day in enumerate(days)]

    numbers = read("order number", lambda values, **_: [cell_text(v).strip() for v in values])
    assets = read("asset", codes)
    dates = read("date", believable_dates)
    costs = read("cost", partial(read_amounts, decimal=decimal))
    totals = find_totals(texts, dates, costs) if costs else set()
    if totals:
        table.notes.append(
            "Left out as a total, since it has no text and its cost is the sum of those above: "
            f"{_name_rows(rows, totals)}."
        )

    def kept(values: Sequence[_Value]) -> list[_Value]:
        return [value for position, value in enumerate(values) if position not in totals]

    return Orders(
        kept(rows),
        kept(texts),
        numbers and kept(numbers),
        assets and kept(assets),
        dates and kept(dates),
        costs and kept(costs),
        {name: kept(codes(cells[name])) for name in categories},
        headings,
        totals,
    )


def _option(role: str) -> str:
    return option(role.replace(" ", "_"))


def _name_rows(rows: Sequence[int], positions: Collection[int]) -> str:
    first = ", ".join(str(rows[position]) for position in sorted(positions)[:5])
    more = f" and {len(positions) - 5:,} more" if len(positions) > 5 else ""
    return f"row{'s' * (len(positions) > 1)} {first}{more}"
