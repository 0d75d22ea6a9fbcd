"""`maintlex clean`."""

from pathlib import Path
from typing import Annotated

import typer

from maintlex.cli import options
from maintlex.cli.progress import note, row_progress, show_notes


def register(app: typer.Typer) -> None:
    app.command()(clean)


def clean(
    source: options.Input,
    output: options.Output = None,
    columns: options.Columns = None,
    masks: options.Masks = None,
    glossaries: options.Glossaries = None,
    model: options.Model = None,
    changes: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="List every edit with its row, reason and confidence."),
    ] = None,
    id_column: Annotated[
        str | None,
        typer.Option(metavar="COLUMN", help="QuickGraph's external_id. Default: the row number."),
    ] = None,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
    formula_guard: options.FormulaGuard = True,
    workers: options.Workers = None,
) -> None:
    """Correct and mask work-order text, in a new column <column>_clean.

    Every row and column is kept. Plain lines give one clean line each. An output named .norm has
    one target for each token, and one named .json is for QuickGraph.

    \b
    Examples:
      maintlex clean orders.xlsx -o clean.xlsx
      maintlex clean orders.csv -c "Short text" --glossary site.csv --mask id -o clean.csv
      echo "TK4412 C/O U/S R/H HYD CYL" | maintlex clean -
    """
    from maintlex.core.outputs import refuse_overwrite
    from maintlex.jobs.cleaning import Settings, clean_table, open_input
    from maintlex.normalise.glossary import Glossary
    from maintlex.normalise.store import MANIFEST

    output = None if output == Path("-") else output
    inputs = [*map(Path, glossaries or ()), model and model / MANIFEST]
    refuse_overwrite([output, changes], inputs)
    glossary = Glossary.load(glossaries) if glossaries else None
    settings = Settings(
        output=output,
        changes=changes,
        columns=columns or (),
        id_column=id_column,
        model=model,
        glossary=glossary,
        mask=",".join(masks or ["all"]),
        formula_guard=formula_guard,
        workers=workers,
    )
    with (
        open_input(source, encoding, sheet, settings.columns) as table,
        row_progress("Cleaning", table) as advance,
    ):
        summary = clean_table(table, settings, advance)
    show_notes(glossary, table)
    if output or source != Path("-"):
        note(f"{summary} Wrote {output}." if output else str(summary))
