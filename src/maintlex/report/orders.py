"""Reads the columns that a report needs: text, and any asset, date and cost."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from typing import Any

from maintlex.analysis.codes import read_codes
from maintlex.analysis.sources import joined_texts
from maintlex.errors import InputError
from maintlex.tables import Batch, Table, cell_text, read_amounts, read_dates

# The page holds every row, and a browser cannot open much more than this.
MAX_ROWS = 2_000_000
MAX_CHARACTERS = 150_000_000

_USUAL_NAMES = {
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
    """Work orders by column. `headings` has the column behind each of asset, date and cost."""

    rows: Sequence[int]
    texts: Sequence[str]
    assets: Sequence[str] | None = None
    dates: Sequence[date | None] | None = None
    costs: Sequence[float | None] | None = None
    categories: Mapping[str, Sequence[str]] = field(default_factory=dict)
    headings: Mapping[str, str] = field(default_factory=dict)


def read_orders(
    table: Table,
    batches: Iterable[Batch],
    text_columns: Sequence[str],
    named: Mapping[str, str | None],
    categories: Sequence[str] = (),
    date_order: str | None = None,
    decimal: str | None = None,
) -> Orders:
    """`named` has the user's choice for asset, date and cost: a column, "none", or None to look."""
    headings = {}
    for role, name in named.items():
        if name is None:
            if found := table.find_column(_USUAL_NAMES[role]):
                headings[role] = found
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
                raise InputError(f"Column {name!r} is empty. Choose another with --{role}.")
        except InputError as error:
            if named[role] is not None:
                raise
            # The column was only our guess, so the rest of the report still stands.
            table.notes.append(f"The report has no {role}s: {error}")
            del headings[role]
            return None
        if named[role] is None:
            table.notes.append(f"Took the {role} from column {name!r}. Use --{role} for another.")
        return values

    return Orders(
        rows,
        texts,
        read("asset", codes),
        read("date", partial(read_dates, order=date_order)),
        read("cost", partial(read_amounts, decimal=decimal)),
        {name: codes(cells[name]) for name in categories},
        headings,
    )
