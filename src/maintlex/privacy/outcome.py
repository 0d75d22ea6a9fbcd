"""What anonymising and restoring are given to write with, and what they give back."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple

from maintlex.tables import Cell
from maintlex.tables.writers.base import TableWriter

# `write_table`, with the output's path and options already given.
OpenOutput = Callable[..., AbstractContextManager[TableWriter]]


class Outcome(NamedTuple):
    counts: dict[str, int]
    notes: list[str]
    first_page: Sequence[Mapping[str, Cell]] = ()
