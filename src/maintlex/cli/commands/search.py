"""`maintlex search`."""

import sys
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import typer

from maintlex import jobs
from maintlex.cli import flags
from maintlex.cli.flags import flag
from maintlex.cli.progress import run
from maintlex.cli.registry import Commands
from maintlex.tables import Cell, cell_text
from maintlex.tables.readers import STANDARD_STREAM

_COLUMNS_ON_SCREEN = 8


def register(commands: Commands) -> None:
    commands.add(
        search,
        jobs.search,
        query=partial(typer.Argument, metavar="QUERY", help="The problem, in any shorthand."),
        top=flag("N", "How many orders to give.", "--top", "-n"),
        only_asset=flag("NAME", "Search only this asset's orders. Repeat it for more."),
        since=flag("DATE", "Search only the orders from this day on.", "--since", "--from"),
        until=flag("DATE", "Search only the orders up to this day.", "--until", "--to"),
    )


def search(output: flags.OutputOrScreen = STANDARD_STREAM, **options: Any) -> None:
    """Find the past orders that are most like a query, whatever shorthand either uses.

    \b
    Examples:
      maintlex search orders.xlsx "hyd cyl leaking"
      maintlex search orders.xlsx "hose burst" --only-asset TK4412 --from 2024-07-01
      maintlex search orders.csv "engine will not start" -n 50 --cache orders.cache -o found.xlsx
    """
    if output != STANDARD_STREAM or not sys.stdout.isatty():
        run(jobs.search, output=output, **options)
    elif hits := run(jobs.search, **options).hits:
        _show(hits)


def _show(hits: Sequence[Mapping[str, Cell]]) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    def plain(cell: str) -> Text:
        # Neither Rich's markup nor the terminal's escape codes may come from a cell.
        return Text("".join(c if c.isprintable() else " " for c in cell[:300]), overflow="fold")

    headings = list(hits[0])[:_COLUMNS_ON_SCREEN]
    table = Table(box=None)
    for heading in headings:
        table.add_column(plain(heading))
    for hit in hits:
        table.add_row(*(plain(cell_text(hit[heading])) for heading in headings))
    Console().print(table)
