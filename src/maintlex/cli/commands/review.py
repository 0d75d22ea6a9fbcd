"""`maintlex review`."""

from pathlib import Path
from typing import Annotated

import typer

from maintlex.cli import options
from maintlex.cli.progress import note, row_progress, show_notes
from maintlex.core.errors import InputError
from maintlex.core.extras import require_extra


def register(app: typer.Typer) -> None:
    app.command()(review)


def review(
    source: options.Input,
    project: Annotated[
        Path,
        typer.Option(metavar="DIR", help="The folder for your decisions. Give it again to resume."),
    ],
    columns: options.Columns = None,
    glossaries: options.Glossaries = None,
    model: options.Model = None,
    port: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=65535, help="Default: the last one, or any free one."),
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
) -> None:
    """Settle the doubtful terms and texts on a page that only this computer can reach.

    The page exports a glossary and labelled texts, and builds a model for --model.

    Example: maintlex review orders.xlsx --project my-site
    """
    require_extra("review", "flask")
    import webbrowser
    from contextlib import closing
    from threading import Thread

    from maintlex.core.outputs import refuse_overwrite
    from maintlex.jobs.cleaning import open_input
    from maintlex.normalise.glossary import Glossary
    from maintlex.normalise.store import load_engine
    from maintlex.site.reading import counted_texts
    from maintlex.site.review.project import Project
    from maintlex.site.review.rows import Rows
    from maintlex.site.review.session import Session
    from maintlex.web.review.server import open_server

    outputs, given = Project.outputs(project), [model, *map(Path, glossaries or ())]
    for path in filter(None, given):
        if path.resolve() in map(Path.resolve, outputs):
            raise InputError(
                f"{path} is written by this project, which already holds its answers. "
                "Leave it out, or give a copy from another folder."
            )
    refuse_overwrite(outputs, [source, *given])
    glossary, engine = Glossary.load(glossaries or ()), load_engine(model)
    with (
        open_input(source, encoding, sheet, columns or ()) as table,
        row_progress("Reading", table) as advance,
    ):
        rows = Rows(source.name, counted_texts(table, columns, advance))
    show_notes(glossary, table)
    with closing(Project(project)) as opened:
        server, address = open_server(Session(rows, engine, glossary, opened), port)
        print(address, flush=True)
        note("Open that address. Each answer is saved as you give it. Press Ctrl+C to stop.")
        if browser:
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()
