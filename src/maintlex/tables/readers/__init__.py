"""Opens a file by what it holds, since exports are often named `.xls` whatever they are."""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from maintlex.errors import InputError
from maintlex.tables.readers.delimited import read_delimited
from maintlex.tables.readers.json_rows import is_json, read_json
from maintlex.tables.readers.lines import read_lines
from maintlex.tables.readers.sap_list import is_sap_list, read_sap_list
from maintlex.tables.readers.source import Source, TextFile
from maintlex.tables.readers.web_page import is_web_page, read_web_page
from maintlex.tables.table import Table

STANDARD_STREAM = Path("-")

_ZIP, _OLD_OFFICE, _PARQUET = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1"
_BINARY_ENDINGS = (".xlsx", ".xlsm", ".xlsb", ".ods", ".parquet")


@contextmanager
def open_table(
    path: Path, encoding: str | None = None, sheet: str | None = None
) -> Iterator[Table]:
    """Open a table in any format that docs/files.md lists. `-` is standard input."""
    with ExitStack() as cleanup:
        yield _read(_source(Path(path), cleanup), encoding, sheet, cleanup)


def _source(path: Path, cleanup: ExitStack) -> Source:
    if path != STANDARD_STREAM:
        if path.is_dir():
            raise InputError(f"{path} is a folder. Give the name of a file.")
        if not path.exists():
            raise InputError(f"{path} does not exist. Check the name and the folder.")
        if path.is_file():
            return Source(path, path)
    # A pipe can be read only once.
    copy = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="maintlex-"))) / "input"
    pipe = sys.stdin.buffer if path == STANDARD_STREAM else cleanup.enter_context(path.open("rb"))
    with copy.open("wb") as file:
        shutil.copyfileobj(pipe, file)
    return Source(path, copy)


def _read(source: Source, encoding: str | None, sheet: str | None, cleanup: ExitStack) -> Table:
    signature = next(source.blocks(4), b"")
    if signature in (_ZIP, _OLD_OFFICE):
        from maintlex.tables.readers.workbook import read_workbook

        return read_workbook(source, sheet, cleanup)
    if sheet is not None:
        raise InputError(f"{source.name} is not a workbook and has no sheets. Leave out --sheet.")
    if signature == _PARQUET:
        from maintlex.tables.readers.parquet import read_parquet

        return read_parquet(source, cleanup)
    if source.ending == ".norm":
        raise InputError(
            f"{source.name} is a labelled corpus, and this command reads tables. "
            "Make one with 'maintlex clean FILE.norm -o FILE.csv'."
        )
    if source.ending in _BINARY_ENDINGS:
        raise InputError(
            f"{source.name} is damaged, or is not really a {source.ending} file. "
            "Export it again, or give it the ending of its format."
        )
    text = TextFile(source, encoding)
    if is_json(text):
        return read_json(text)
    if is_web_page(text):
        return read_web_page(text)
    if is_sap_list(text):
        return read_sap_list(text)
    return read_delimited(text) or read_lines(text)
