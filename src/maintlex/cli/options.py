"""Arguments and options that mean the same in every command."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

Input = Annotated[
    Path,
    Argument(
        metavar="INPUT",
        help="A table (CSV, Excel, SAP list, Parquet, JSON Lines), plain lines, or - for "
        "standard input.",
        show_default=False,
    ),
]
_OUTPUT_HELP = "The file to write. Its ending names the format: .csv, .xlsx, .parquet, .jsonl."
Output = Annotated[
    Path | None,
    Option("--output", "-o", metavar="FILE", help=f"{_OUTPUT_HELP} Default: standard output."),
]
RequiredOutput = Annotated[Path, Option("--output", "-o", metavar="FILE", help=_OUTPUT_HELP)]
Columns = Annotated[
    list[str] | None,
    Option(
        "--column",
        "-c",
        metavar="COLUMN",
        help="A column that holds text. Repeat it for more. Default: the obvious one.",
    ),
]
Encoding = Annotated[
    str | None,
    Option(
        "--encoding",
        metavar="NAME",
        help="The input's encoding, if it is not UTF-8, UTF-16 or Windows-1252.",
    ),
]
Sheet = Annotated[
    str | None,
    Option(
        "--sheet",
        metavar="NAME",
        help="The sheet, by name or number. Default: the first with a text column.",
    ),
]
Glossaries = Annotated[
    list[str] | None,
    Option(
        "--glossary",
        metavar="NAME_OR_FILE",
        help="Your terms, or a built-in glossary such as condition-monitoring. Repeat it for "
        "more; later ones win.",
    ),
]
Model = Annotated[
    Path | None,
    Option("--model", metavar="DIR", help="A model folder. Default: the shipped model."),
]
Masks = Annotated[
    list[str] | None,
    Option(
        "--mask",
        metavar="KINDS",
        help="What to mask: all, none, or some of id,sensitive,num,date. Repeat it for more. "
        "Default: all.",
    ),
]
FormulaGuard = Annotated[
    bool,
    Option(
        "--formula-guard/--no-formula-guard",
        help="In CSV and TSV, put an apostrophe before text that Excel would run as a formula.",
    ),
]
Workers = Annotated[
    int | None,
    Option(
        "--workers",
        metavar="N",
        min=1,
        max=61,  # The most that Windows can wait for.
        help="How many processes to use. Default: one for each core, up to 3, on big files.",
    ),
]
DateOrder = Annotated[
    Literal["day-first", "month-first"] | None,
    Option("--date-order", help="How to read 03/02/2025, if no date in the column settles it."),
]
Decimal = Annotated[
    Literal["point", "comma"] | None,
    Option("--decimal", help="The decimal mark in 1.234, if no amount in the column settles it."),
]
