"""The marks that the person who signs off puts in a check, for the next run."""

from pathlib import Path

from maintlex.core.errors import InputError
from maintlex.tables import open_table

COLUMNS = ("section", "kind", "value", "mark", "count", "why", "column", "first_row", "example")
_READ = ("section", "value", "mark")
DENY, ALLOW = "deny", "allow"
_SEEN = "seen"
_MARKS = {DENY: DENY, "d": DENY, ALLOW: ALLOW, "a": ALLOW, _SEEN: _SEEN}


def read_marks(path: Path) -> dict[str, str] | None:
    """Return each marked value with its mark, or None if the file is not a check."""
    if not path.is_file():
        return None
    try:
        with open_table(path) as table:
            if not set(_READ) <= set(table.columns):
                return None
            rows = table.read()
    except InputError:
        return None
    marks: dict[str, str] = {}
    columns = map(rows.texts, _READ)
    for row, section, value, typed in zip(rows.rows, *columns, strict=True):
        if not (typed.strip() and value.strip()):
            continue
        if (mark := _MARKS.get(typed.strip().lower())) is None:
            raise InputError(
                f"Row {row} of {path} is marked {typed!r}. Write {DENY} or {ALLOW}, or nothing."
            )
        # That `brown` was rightly shown in one text must not free a Mr Brown in another.
        if mark == ALLOW and section == "stayed":
            mark = _SEEN
        if marks.get(value.strip()) != DENY:
            marks[value.strip()] = mark
    return marks


def marked(marks: dict[str, str], wanted: str) -> list[str]:
    return [value for value, mark in marks.items() if mark == wanted]
