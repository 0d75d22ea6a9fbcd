"""The lines of a corpus file, in any of its formats."""

from collections.abc import Iterator
from pathlib import Path

from maintlex.tables.readers.source import TextFile


def numbered_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Yield each line with its number, without its ending or a byte-order mark."""
    return enumerate((line.rstrip("\r\n") for line in TextFile.beside_input(path).lines()), 1)
