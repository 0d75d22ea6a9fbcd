"""`maintlex terms`."""

from pathlib import Path
from typing import Annotated

import typer

from maintlex.cli import options
from maintlex.cli.progress import note, row_progress, show_notes


def register(app: typer.Typer) -> None:
    app.command()(terms)


def terms(
    source: options.Input,
    output: options.Output = None,
    columns: options.Columns = None,
    top: Annotated[int, typer.Option(metavar="N", min=1, help="How many terms to list.")] = 300,
    glossaries: options.Glossaries = None,
    model: options.Model = None,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
    formula_guard: options.FormulaGuard = True,
) -> None:
    """List the shorthand and jargon most worth defining, as a glossary to finish.

    Fill in the expansion column, and pass the file to --glossary. Terms that a glossary given
    here already defines are left out.

    Example: maintlex terms orders.xlsx -o terms.xlsx
    """
    from itertools import islice

    from maintlex.core.outputs import refuse_overwrite
    from maintlex.jobs.cleaning import open_input
    from maintlex.normalise.glossary import Glossary
    from maintlex.normalise.store import load_engine
    from maintlex.site.questions import Questioner
    from maintlex.site.reading import counted_texts
    from maintlex.site.survey import Survey
    from maintlex.site.term_list import TermRow, is_defined, refuse_to_lose_definitions, term_rows
    from maintlex.tables import write_table

    output = None if output == Path("-") else output
    refuse_overwrite([output], [source, *map(Path, glossaries or ())])
    glossary, engine = Glossary.load(glossaries or ()), load_engine(model)
    with (
        write_table(output, TermRow._fields, formula_guard=formula_guard) as writer,
        open_input(source, encoding, sheet, columns or ()) as table,
        row_progress("Counting", table) as advance,
    ):
        survey = Survey(counted_texts(table, columns, advance))
        found = term_rows(survey, Questioner(survey, engine).ranked())
        rows = list(islice((row for row in found if not is_defined(row.term, glossary)), top))
        if output:
            refuse_to_lose_definitions(output, rows)
        writer.write_rows(rows)
    show_notes(glossary, table)
    note(f"Listed {len(rows):,} terms from {survey.rows:,} texts.")
    if output:
        note(f"Fill in the expansion column of {output}, then pass it to --glossary.")
