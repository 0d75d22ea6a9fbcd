"""`maintlex search`."""

import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from maintlex.cli import analysis_options, options
from maintlex.cli.progress import note, row_progress, show_notes

_COLUMNS_ON_SCREEN = 8


def register(app: typer.Typer) -> None:
    app.command()(search)


def search(
    source: options.Input,
    query: Annotated[str, typer.Argument(metavar="QUERY", help="The problem, in any shorthand.")],
    output: options.Output = None,
    columns: options.Columns = None,
    top: Annotated[
        int, typer.Option("--top", "-n", metavar="N", min=1, help="How many orders to give.")
    ] = 10,
    glossaries: options.Glossaries = None,
    encoder: analysis_options.Encoder = "minilm",
    cache: analysis_options.Cache = None,
    clean_model: analysis_options.CleanModel = None,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
    formula_guard: options.FormulaGuard = True,
) -> None:
    """Find the past orders that are most like a query, whatever shorthand either uses.

    \b
    Examples:
      maintlex search orders.xlsx "hyd cyl leaking"
      maintlex search orders.csv "engine will not start" -n 50 --cache orders.cache -o found.xlsx
    """
    from maintlex.core.outputs import refuse_overwrite
    from maintlex.labels.sources import joined_texts, replayable, rows_at
    from maintlex.normalise.normaliser import Normaliser
    from maintlex.similarity.embedding_cache import with_cache
    from maintlex.similarity.encoders import load_encoder
    from maintlex.similarity.search import nearest_texts
    from maintlex.tables import cell_text, open_table, write_table

    refuse_overwrite([output, cache], [source, *map(Path, glossaries or ())])
    normaliser = Normaliser.load(clean_model, glossary=glossaries or ())
    with open_table(source, encoding=encoding, sheet=sheet) as table, ExitStack() as stack:
        chosen, batches = table.text_columns(columns), replayable(table)
        headings = [table.new_column("similarity"), table.new_column("row"), *table.columns]
        writing = write_table(
            output, headings, source=table, formula_guard=formula_guard, all_rows=False
        )
        # A bad file name stops the run before the slow part; standard output waits for a result.
        writer = stack.enter_context(writing) if output else None
        texts = [sys.intern(text) for batch in batches() for text in joined_texts(batch, chosen)]
        embedder = with_cache(load_encoder(encoder), cache)
        with row_progress("Searching", table) as advance:
            hits = nearest_texts(query, texts, normaliser, embedder, top, advance)
        found = rows_at(batches(), [hit.position for hit in hits])
        rows = [[round(hit.similarity, 3), *row] for hit, row in zip(hits, found, strict=True)]
        if output is None and sys.stdout.isatty():
            shown = list(dict.fromkeys([*headings[:2], *chosen, *headings]))[:_COLUMNS_ON_SCREEN]
            _show(shown, [[cell_text(row[headings.index(n)]) for n in shown] for row in rows])
        else:
            (writer or stack.enter_context(writing)).write_rows(rows)
    show_notes(normaliser.glossary, table)
    if not hits:
        note("No order is like the query.")


def _show(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    def plain(cell: str) -> Text:
        # Neither Rich's markup nor the terminal's escape codes may come from a cell.
        return Text("".join(c if c.isprintable() else " " for c in cell[:300]), overflow="fold")

    table = Table(box=None)
    for heading in headings:
        table.add_column(plain(heading))
    for row in rows:
        table.add_row(*map(plain, row))
    Console().print(table)
