"""`maintlex life`."""

from collections.abc import Mapping, Sequence
from typing import Any

from maintlex import jobs
from maintlex.cli import flags
from maintlex.cli.flags import flag
from maintlex.cli.progress import run
from maintlex.cli.registry import Commands
from maintlex.tables import Cell
from maintlex.tables.readers import STANDARD_STREAM

_ROWS_ON_SCREEN = 20
_NAME_WIDTH = 28
_READY = "In a ready table of lives:"


def register(commands: Commands) -> None:
    commands.add(
        life,
        jobs.life,
        output=flags.output("LIVES", "A table of the lives: .csv, .xlsx, .parquet or .jsonl."),
        fits=flag("FITS", "A table of each component's cost, Weibull fit and bounds."),
        unplaced=flag(
            "FILE", "A table of the orders that could not be placed. Default: beside LIVES."
        ),
        time=flag("COLUMN", f"{_READY} the life. Default: a column with a usual name."),
        failed=flag("COLUMN", f"{_READY} 1 or F for a failure, 0 or S for a suspension."),
        count=flag("COLUMN", f"{_READY} how many lives a row stands for."),
    )


def life(**options: Any) -> None:
    """Say which components fail, what they cost and how long they last.

    Finds each replacement in an export, the lives between them, and a Weibull fit for each
    component. A ready table of times and failed flags is fitted as it is.

    \b
    Examples:
      maintlex life orders.xlsx -o lives.xlsx --fits fits.xlsx
      maintlex life orders.csv --meter Hours --corrections corrections.xlsx -o lives.csv
      maintlex life times.csv --planned-cost 4000 --failure-cost 25000
    """
    fits = run(jobs.life, **options).fits
    if fits and STANDARD_STREAM not in (options[name] for name in ("output", "fits", "unplaced")):
        print(*_table(fits), sep="\n")


def _table(fits: Sequence[Mapping[str, Cell]]) -> list[str]:
    shown = fits[:_ROWS_ON_SCREEN]
    columns = {
        "component": [_name(fit) for fit in shown],
        "cost": [_number(fit["cost"], 0) for fit in shown],
        "failed": [_number(fit["failures"], 0) for fit in shown],
        "susp.": [_number(fit["suspensions"], 0) for fit in shown],
        "shape (bounds)": [_shape(fit) for fit in shown],
        **{
            name: [_number(fit[name.lower()]) for fit in shown] for name in ("scale", "B10", "mean")
        },
    }
    padded = [
        [(str.ljust if name == "component" else str.rjust)(cell, width) for cell in (name, *cells)]
        for name, cells in columns.items()
        if (width := max(map(len, cells)) and max(map(len, [name, *cells])))
    ]
    verdicts = ["", *map(_verdict, shown)]
    lines = ["  ".join(cells).rstrip() for cells in zip(*padded, verdicts, strict=True)]
    if fitted := next((fit for fit in shown if fit["shape"]), None):
        unit = f"Lives are in {_plain(fitted['unit'])}. " if fitted["unit"] else ""
        lines.append(f"{unit}Bounds: {fitted['bounds']}.")
    if any(verdict.endswith("*") for verdict in verdicts):
        lines.append("* Read its note in the table of fits before you rely on it.")
    if len(fits) > len(shown):
        lines.append(f"The table of fits has {len(fits) - len(shown):,} more components.")
    return lines


def _name(fit: Mapping[str, Cell]) -> str:
    return _plain(" on ".join(filter(None, (fit["component"], fit["parent"]))))[:_NAME_WIDTH]


def _plain(text: str) -> str:
    """The terminal's escape codes may not come from a cell."""
    return "".join(character if character.isprintable() else " " for character in text)


def _number(value: float | None, decimals: int | None = None) -> str:
    if value is None:
        return ""
    return f"{value:,.0f}" if decimals == 0 or 100 <= value < 1e12 else f"{value:.3g}"


def _shape(fit: Mapping[str, Cell]) -> str:
    if fit["shape"] is None:
        return ""
    return f"{fit['shape']:.2f} ({fit['shape_low']:.2f}-{fit['shape_high']:.2f})"


def _verdict(fit: Mapping[str, Cell]) -> str:
    if fit["shape"] is None:
        reason: str = fit["note"].partition(";")[0]
        return reason.partition(",")[0].removesuffix(f": {fit['failures']}")
    advice = fit["advice"].partition(":")[0]
    if fit["replace_at"]:
        advice = f"replace at {_number(fit['replace_at'])}, to save {fit['saving']:.0%}"
    return advice + " *" * bool(fit["note"])
