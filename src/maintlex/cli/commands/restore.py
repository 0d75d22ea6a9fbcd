"""`maintlex restore`."""

from functools import partial
from typing import Any

from maintlex import jobs
from maintlex.cli.flags import flag
from maintlex.cli.passphrase import ask_passphrase
from maintlex.cli.progress import run
from maintlex.cli.registry import Commands


def register(commands: Commands) -> None:
    commands.add(
        restore,
        jobs.restore,
        vault=flag(
            "FILE",
            "The vault that 'anonymise' wrote. The passphrase comes from a prompt or "
            "MAINTLEX_PASSPHRASE.",
        ),
        column=flag("COLUMN", "An anonymised text column that was renamed.", "--column", "-c"),
    )


def restore(**options: Any) -> None:
    """Put the real values back into an anonymised file.

    Rows may have been sorted or removed, and columns added.

    \b
    Example:
      maintlex restore returned.xlsx -o restored.xlsx --vault site.vault
    """
    run(
        jobs.restore,
        passphrase=partial(ask_passphrase, options["vault"], options["site"]),
        **options,
    )
