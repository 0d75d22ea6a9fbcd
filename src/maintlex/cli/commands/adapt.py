"""`maintlex adapt`."""

from pathlib import Path
from typing import Annotated

import typer

from maintlex.cli import options
from maintlex.cli.progress import note, row_progress, show_notes

_GUESSES_SHOWN = 20


def register(app: typer.Typer) -> None:
    app.command()(adapt)


def adapt(
    source: options.Input,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="The model folder to write.")
    ],
    columns: options.Columns = None,
    model: options.Model = None,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
) -> None:
    """Learn a site's words from its own unlabelled text, and write a model for --model.

    The model holds words and identifiers from the text, so keep it as private as the text.

    Example: maintlex adapt orders.xlsx -o site-model
    """
    from maintlex.core.outputs import atomic_folder, refuse_overwrite
    from maintlex.jobs.cleaning import open_input
    from maintlex.normalise.store import MANIFEST, load_engine, write_engine
    from maintlex.site import teaching
    from maintlex.site.reading import counted_texts
    from maintlex.site.survey import Survey

    refuse_overwrite([output], [source, model])
    engine = load_engine(model)
    with atomic_folder(output, MANIFEST) as draft:
        with (
            open_input(source, encoding, sheet, columns or ()) as table,
            row_progress("Counting", table) as advance,
        ):
            survey = Survey(counted_texts(table, columns, advance))
        adapted = teaching.adapt(engine, survey)
        write_engine(adapted.engine, draft)
    show_notes(table)
    if guesses := [f"{key} = {target}" for key, target in adapted.guesses.items()]:
        more = len(guesses) - _GUESSES_SHOWN
        note(f"Inferred: {', '.join(guesses[:_GUESSES_SHOWN])}{f' and {more} more' * (more > 0)}.")
    note(f"Learnt from {adapted.texts:,} passages. Use it with --model {output}")
