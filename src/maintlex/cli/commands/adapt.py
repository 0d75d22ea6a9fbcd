"""`maintlex adapt`."""

from typing import Any

from maintlex import jobs
from maintlex.cli import flags
from maintlex.cli.progress import run
from maintlex.cli.registry import Commands


def register(commands: Commands) -> None:
    commands.add(adapt, jobs.adapt, output=flags.output("DIR", "The model folder to write."))


def adapt(**options: Any) -> None:
    """Learn a site's words from its own unlabelled text, and write a model for --model.

    The model holds words and identifiers from the text, so keep it as private as the text.

    Example: maintlex adapt orders.xlsx -o site-model
    """
    run(jobs.adapt, **options)
