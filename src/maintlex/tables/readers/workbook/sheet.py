"""What each workbook library has to give."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from maintlex.tables.cells import Cell


class Sheet(NamedTuple):
    name: str
    visible: bool
    rows: Callable[[], Iterator[list[Cell]]]
    height: Callable[[], int | None]
