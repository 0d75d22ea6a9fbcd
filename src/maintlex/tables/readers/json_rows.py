"""JSON Lines, or one JSON list, of objects."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from maintlex.core.errors import InputError
from maintlex.tables import limits
from maintlex.tables.cells import Cell, SparseColumn, SpeltFloat
from maintlex.tables.readers.source import TextFile
from maintlex.tables.table import Batch, Table, group_records

_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
# Maximo's REST API and SAP's OData services put their rows under these keys.
_ENVELOPES = ("member", "rdfs:member", "value", "d", "results")


def is_json(text: TextFile) -> bool:
    return text.source.ending in (".json", ".jsonl", ".ndjson")


def read_json(text: TextFile) -> Table:
    read_objects: Callable[[], Iterable[tuple[int, Any]]] = lambda: _objects(text)  # noqa: E731
    notes: list[str] = []
    if _is_one_document(text):
        document = parse_json(text.read_whole(), str(text.name))
        listed = list(enumerate(_rows_in(document, notes), 1))
        read_objects = lambda: listed  # noqa: E731

    # A key may first appear in the last row.
    keys: dict[str, None] = {}
    count = 0
    for number, row in read_objects():
        if not isinstance(row, dict):
            raise InputError(
                f'{text.name}, row {number}: not an object. Write each as {{"text": "..."}}.'
            )
        count += 1
        if len(keys) <= limits.COLUMNS:
            keys.update(dict.fromkeys(row))
    if not keys:
        raise InputError(f"{text.name} is empty. Export it again.")

    def read_batches(columns: list[str], size: int) -> Iterator[Batch]:
        records = ((number, (row, *row.values())) for number, row in read_objects())
        for group in group_records(text.name, records, size):
            rows = [cells[0] for _, cells in group]
            cells = {name: _column(rows, key) for name, key in zip(columns, keys, strict=True)}
            yield Batch(cells, [number for number, _ in group])

    return Table(text.name, "json", list(keys), read_batches, lambda: count, notes, text.dialect())


def parse_json(document: str, place: str) -> Any:
    try:
        value = _DECODER.decode(document)
        if _SURROGATE.search(document):
            json.dumps(value, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        line = f", line {error.lineno}" if "\n" in document.strip() else ""
        raise InputError(f"{place}{line}: not valid JSON ({error.msg}). Mend it.") from error
    except UnicodeError as error:
        raise InputError(f"{place}: a \\u escape is half a character. Remove it.") from error
    except RecursionError as error:
        raise _too_deep(place) from error
    except ValueError as error:
        raise InputError(f"{place}: a number has too many digits. Put it in quotes.") from error
    if document.count("[") + document.count("{") > limits.JSON_NESTING:
        level = [value] if isinstance(value, dict | list) else []
        for _ in range(limits.JSON_NESTING):
            level = [
                inner
                for outer in level
                for inner in (outer.values() if isinstance(outer, dict) else outer)
                if isinstance(inner, dict | list)
            ]
        if level:
            raise _too_deep(place)
    return value


def _is_one_document(text: TextFile) -> bool:
    lines = list(filter(None, map(str.strip, text.head)))
    if not lines or lines[0].startswith("["):
        return bool(lines)
    is_one_object = lines[0].startswith("{") and (len(lines) == 1 or not lines[0].endswith("}"))
    return is_one_object and text.source.ending == ".json"


def _rows_in(document: Any, notes: list[str]) -> list[Any]:
    """Return a list, the list of objects that a web service wrapped, or else the one object."""
    if isinstance(document, list):
        return document
    inner, key = document, ""
    while isinstance(inner, dict):
        key = next((key for key in _ENVELOPES if key in inner), _ENVELOPES[0])
        inner = inner.get(key)
    if isinstance(inner, list) and all(isinstance(row, dict) for row in inner):
        notes.append(f"Read only the list under {key!r}.")
        return inner
    return [document]


def _too_deep(place: str) -> InputError:
    return InputError(f"{place}: nested more than {limits.JSON_NESTING} deep. Flatten it.")


def _objects(text: TextFile) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(text.lines(), 1):
        if not line.isspace():
            yield number, parse_json(line, f"{text.name}, line {number}")


def _column(rows: Sequence[dict[str, Cell]], key: str) -> Sequence[Cell]:
    column = SparseColumn(row.get(key) for row in rows)
    column.absent = frozenset(position for position, row in enumerate(rows) if key not in row)
    return column


def _spelt_float(spelling: str) -> SpeltFloat:
    number = SpeltFloat(spelling)
    number.spelling = spelling
    return number


_DECODER = json.JSONDecoder(parse_float=_spelt_float, parse_constant=_spelt_float)
