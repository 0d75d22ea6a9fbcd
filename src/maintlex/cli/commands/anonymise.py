from pathlib import Path
from typing import Annotated, Literal

from typer import Option, Typer

from maintlex.cli import options
from maintlex.core.errors import InputError

Keep = Annotated[
    list[str] | None,
    Option("--keep", metavar="COLUMN", help="A column to write as it is. Repeat it for more."),
]
Pseudonymise = Annotated[
    list[str] | None,
    Option(
        "--pseudonymise",
        metavar="COLUMN",
        help="A column to write with a stand-in for each value. Repeat it for more.",
    ),
]
Style = Annotated[
    Literal["tags", "numbered", "surrogate"] | None,
    Option(
        "--style",
        help="tags: <id> (the default). numbered: <id_7>, the same number for the same value. "
        "surrogate: realistic stand-ins.",
    ),
]
VaultFile = Annotated[
    Path | None,
    Option(
        "--vault",
        metavar="FILE",
        help="Keep the stand-ins in this encrypted file, for 'restore' and for later exports. "
        "The passphrase comes from a prompt or MAINTLEX_PASSPHRASE.",
    ),
]
Deny = Annotated[
    list[Path] | None,
    Option("--deny", metavar="FILE", help="Values to mask wherever they occur, one on each line."),
]
Allow = Annotated[
    list[Path] | None,
    Option("--allow", metavar="FILE", help="Words that are safe to show, one on each line."),
]
Normalise = Annotated[
    bool,
    Option("--normalise/--no-normalise", help="Clean the text too, or leave its words as typed."),
]
Check = Annotated[
    Path | None,
    Option(
        "--check",
        metavar="FILE",
        help="Write a table for whoever signs off: counts, masked values and rare words that "
        "stayed. It holds real values, so do not send it.",
    ),
]


def register(app: Typer) -> None:
    app.command()(anonymise)


def anonymise(
    source: options.Input,
    output: options.RequiredOutput,
    columns: options.Columns = None,
    keep: Keep = None,
    pseudonymise: Pseudonymise = None,
    style: Style = None,
    vault: VaultFile = None,
    deny: Deny = None,
    allow: Allow = None,
    normalise: Normalise = True,
    check: Check = None,
    glossary: options.Glossaries = None,
    model: options.Model = None,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
    formula_guard: options.FormulaGuard = True,
    workers: options.Workers = None,
) -> None:
    """Write a file to hand to outsiders.

    Names, contact details, identifiers, numbers, dates and every word that is not known to be
    safe are masked. Only the text and the columns that you name are written. A labelled .norm
    corpus gets surrogates for its masked tokens, and keeps its labels.

    \b
    Example:
      maintlex anonymise orders.xlsx -o shared.csv --keep Date --pseudonymise Equipment \\
          --style numbered --vault site.vault --check check.xlsx
    """
    from maintlex.cli.passphrase import open_vault
    from maintlex.cli.progress import note, row_progress, show_notes
    from maintlex.core.outputs import refuse_overwrite
    from maintlex.normalise.glossary import Glossary
    from maintlex.privacy.export import Settings, anonymise_table
    from maintlex.privacy.list_files import read_values
    from maintlex.privacy.plan import ColumnPlan
    from maintlex.tables import open_table

    lists = [*(deny or ()), *(allow or ()), *map(Path, glossary or ())]
    refuse_overwrite([output, check, vault], [None if str(source) == "-" else source, *lists])
    denied: list[str] = []
    for path in deny or ():
        if not (values := read_values(path)):
            note(f"Warning: the list {path} is empty, so it denies nothing.")
        denied += values

    if source.suffix.lower() == ".norm":
        from maintlex.privacy.corpus_release import obfuscate_corpus

        unused = columns or keep or pseudonymise or allow or glossary or model
        if output.suffix.lower() != ".norm" or unused or style not in (None, "surrogate"):
            raise InputError(
                "A labelled corpus is written to a .norm file, with surrogates. Its only other "
                "options are --vault, --deny and --check."
            )
        opened = open_vault(vault, create=True) if vault else None
        notes = obfuscate_corpus(source, output, denied, opened, check)
    else:
        if vault and style in (None, "tags") and not pseudonymise:
            raise InputError(
                "Plain tags cannot be restored, so a vault would stay empty. Add --style numbered "
                "or --style surrogate, or leave out --vault."
            )
        terms = Glossary.load(glossary) if glossary else None
        allowed = [value for path in allow or () for value in read_values(path)]
        settings = Settings(
            style or "tags", denied, allowed, normalise, terms, model, workers, formula_guard
        )
        with open_table(source, encoding, sheet) as table:
            plan = ColumnPlan.of(table, columns or (), keep or (), pseudonymise or ())
            opened = open_vault(vault, create=True) if vault else None
            notes = anonymise_table(
                table, output, plan, settings, opened, check, lambda step: row_progress(step, table)
            )
        show_notes(terms, table)
        if vault and settings.style == "tags":
            notes.append("Tags cannot be restored. The vault holds the pseudonymised columns only.")
        elif not vault and settings.style != "tags":
            notes.append("There is no --vault, so these stand-ins cannot be restored or repeated.")
    for message in notes:
        note(message)
    if check:
        note(f"{check} holds real values. Read it before you send {output}, and do not send it.")
