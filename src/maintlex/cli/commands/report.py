"""`maintlex report`."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from maintlex.cli import analysis_options, options
from maintlex.cli.progress import note, row_progress, show_notes
from maintlex.core.errors import InputError

_GUESSED = "Default: a column with a usual name. Give none to do without."


def register(app: typer.Typer) -> None:
    app.command()(report)


def report(
    source: options.Input,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The HTML file.")],
    columns: options.Columns = None,
    asset: Annotated[
        str | None, typer.Option(metavar="COLUMN", help=f"The equipment. {_GUESSED}")
    ] = None,
    date: Annotated[
        str | None, typer.Option(metavar="COLUMN", help=f"The order's date. {_GUESSED}")
    ] = None,
    cost: Annotated[
        str | None, typer.Option(metavar="COLUMN", help=f"The order's cost. {_GUESSED}")
    ] = None,
    order_number: Annotated[
        str | None, typer.Option(metavar="COLUMN", help=f"The order's number. {_GUESSED}")
    ] = None,
    colour_by: Annotated[
        list[str] | None,
        typer.Option(
            "--colour-by",
            "--color-by",
            metavar="COLUMN",
            help="Another column to colour the map and filter by. Repeat it for more.",
        ),
    ] = None,
    rows: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Also write every row with its cluster and labels."),
    ] = None,
    title: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Default: the input's name.")
    ] = None,
    clusters: Annotated[
        int | None,
        typer.Option(
            "--clusters", "-k", metavar="K", min=1, max=500, help="Default: chosen from the data."
        ),
    ] = None,
    repeat_days: Annotated[
        int, typer.Option(metavar="N", min=1, help="A fault that is back this soon is a repeat.")
    ] = 30,
    taxonomy: analysis_options.Taxonomy = "general",
    model: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="Take the faults from a model that 'label --learn' saved."
        ),
    ] = None,
    glossaries: options.Glossaries = None,
    encoder: analysis_options.Encoder = "minilm",
    cache: analysis_options.Cache = None,
    seed: analysis_options.Seed = 0,
    clean_model: analysis_options.CleanModel = None,
    date_order: options.DateOrder = None,
    decimal: options.Decimal = None,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
    formula_guard: options.FormulaGuard = True,
) -> None:
    """Write one offline page that shows what fails, where and how often.

    \b
    Examples:
      maintlex report orders.xlsx -o report.html
      maintlex report orders.csv --asset Tag --date Raised --rows clusters.xlsx -o report.html
    """
    from maintlex.core.extras import require_extra

    require_extra("report", "sklearn", "jinja2", "plotly")
    from maintlex.core.outputs import atomic_file, refuse_overwrite
    from maintlex.labels.classifier import Classifier
    from maintlex.labels.labeller import Labeller
    from maintlex.labels.sources import replayable
    from maintlex.report.export import added_columns, rows_with_findings
    from maintlex.report.findings import analyse_orders
    from maintlex.report.orders import read_orders
    from maintlex.report.page import render_report
    from maintlex.similarity.embedding_cache import with_cache
    from maintlex.similarity.encoders import load_encoder
    from maintlex.tables import open_table, write_table

    if output.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"End the name {output} in .html. For a table of the rows, add --rows.")
    refuse_overwrite([output, rows, cache], [source, Path(taxonomy), *map(Path, glossaries or ())])
    labeller = Labeller.load(taxonomy, glossary=glossaries or (), clean_model=clean_model)
    classifier = Classifier.load(model, clean_model) if model else None

    with open_table(source, encoding=encoding, sheet=sheet) as table, ExitStack() as stack:
        draft = stack.enter_context(atomic_file(output))
        texts, batches = table.text_columns(columns), replayable(table)
        named = {"order number": order_number, "asset": asset, "date": date, "cost": cost}
        orders = read_orders(table, batches(), texts, named, colour_by or (), date_order, decimal)
        if rows:
            headings = [*table.columns, *map(table.new_column, added_columns(orders))]
            writer = stack.enter_context(
                write_table(rows, headings, source=table, formula_guard=formula_guard)
            )
        embedder = with_cache(load_encoder(encoder), cache)
        findings = analyse_orders(
            orders, labeller, embedder, classifier, clusters, seed, repeat_days, row_progress
        )
        if rows:
            writer.write_rows(rows_with_findings(batches(), orders, findings))
        title = title or source.stem.strip("-").replace("_", " ") or "Orders"
        method = {
            "Source": source.name,
            "Faults": f"the model {model.name}" if model else f"the taxonomy {Path(taxonomy).name}",
            "Encoder": Path(encoder).name,
            "Seed": str(seed),
        }
        page = render_report(orders, findings, title, method)
        draft.write_text(page, encoding="utf-8", errors="replace")
    show_notes(labeller.normaliser.glossary, table)
    count, found = len(orders.rows), len(findings.clusters)
    note(
        f"Wrote {output}: {count:,} row{'s' * (count != 1)} in {found} cluster{'s' * (found != 1)}."
    )
