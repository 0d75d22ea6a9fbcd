"""`maintlex terms`."""

from typing import Any

from maintlex import jobs
from maintlex.cli import flags
from maintlex.cli.flags import flag
from maintlex.cli.progress import run
from maintlex.cli.registry import Commands
from maintlex.tables.readers import STANDARD_STREAM


def register(commands: Commands) -> None:
    commands.add(terms, jobs.terms, top=flag("N", "How many terms to list."))


def terms(output: flags.OutputOrScreen = STANDARD_STREAM, **options: Any) -> None:
    """List the shorthand and jargon most worth defining, as a glossary to finish.

    Fill in the expansion column, and pass the file to --glossary. Terms that a glossary given
    here already defines are left out.

    Example: maintlex terms orders.xlsx -o terms.xlsx
    """
    run(jobs.terms, output=output, **options)
