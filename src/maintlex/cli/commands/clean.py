"""`maintlex clean`."""

from typing import Any

from maintlex import jobs
from maintlex.cli import flags
from maintlex.cli.flags import flag
from maintlex.cli.progress import run
from maintlex.cli.registry import Commands
from maintlex.tables.readers import STANDARD_STREAM


def register(commands: Commands) -> None:
    commands.add(
        clean,
        jobs.clean,
        changes=flag("FILE", "List every edit with its row, reason and confidence."),
        id_column=flag("COLUMN", "QuickGraph's external_id. Default: the row number."),
    )


def clean(output: flags.OutputOrScreen = STANDARD_STREAM, **options: Any) -> None:
    """Correct and mask work-order text, in a new column <column>_clean.

    Every row and column is kept. Plain lines give one clean line each. An output named .norm has
    one target for each token, and one named .json is for QuickGraph.

    \b
    Examples:
      maintlex clean orders.xlsx -o clean.xlsx
      maintlex clean orders.csv -c "Short text" --glossary site.csv --mask id -o clean.csv
      echo "TK4412 C/O U/S R/H HYD CYL" | maintlex clean -
    """
    run(jobs.clean, output=output, **options)
