from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from maintlex.cli import options

VaultFile = Annotated[
    Path,
    Option(
        "--vault",
        metavar="FILE",
        help="The vault that 'anonymise' wrote. The passphrase comes from a prompt or "
        "MAINTLEX_PASSPHRASE.",
    ),
]
Renamed = Annotated[
    list[str] | None,
    Option("--column", "-c", metavar="COLUMN", help="An anonymised text column that was renamed."),
]


def register(app: Typer) -> None:
    app.command()(restore)


def restore(
    source: options.Input,
    output: options.RequiredOutput,
    vault: VaultFile,
    columns: Renamed = None,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
    formula_guard: options.FormulaGuard = True,
) -> None:
    """Put the real values back into an anonymised file.

    Rows may have been sorted or removed, and columns added.

    \b
    Example:
      maintlex restore returned.xlsx -o restored.xlsx --vault site.vault
    """
    from maintlex.cli.passphrase import open_vault
    from maintlex.cli.progress import note, row_progress, show_notes
    from maintlex.core.outputs import refuse_overwrite
    from maintlex.privacy.restore import restore_table
    from maintlex.tables import open_table

    refuse_overwrite([output], [vault])
    with open_table(source, encoding, sheet) as table:
        ledger = open_vault(vault).ledger
        with row_progress("Restoring", table) as advance:
            notes = restore_table(table, output, ledger, columns or (), formula_guard, advance)
    show_notes(table)
    for message in notes:
        note(message)
