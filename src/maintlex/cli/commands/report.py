"""`maintlex report`."""

from typing import Any

from maintlex import jobs
from maintlex.cli import flags
from maintlex.cli.flags import flag
from maintlex.cli.progress import run
from maintlex.cli.registry import Commands


def register(commands: Commands) -> None:
    commands.add(
        report,
        jobs.report,
        output=flags.output("FILE", "The HTML file."),
        colour_by=flag(
            "COLUMN",
            "Another column to colour the map and filter by. Repeat it for more.",
            "--colour-by",
            "--color-by",
        ),
        rows=flag("FILE", "Also write every row with its cluster and labels."),
        title=flag("TEXT", "Default: the input's name."),
        clusters=flag("K", "Default: chosen from the data.", "--clusters", "-k"),
        repeat_days=flag("N", "A fault that is back this soon is a repeat."),
    )


def report(**options: Any) -> None:
    """Write one offline page that shows what fails, where and how often.

    \b
    Examples:
      maintlex report orders.xlsx -o report.html
      maintlex report orders.csv --asset Tag --date Raised --rows clusters.xlsx -o report.html
    """
    run(jobs.report, **options)
