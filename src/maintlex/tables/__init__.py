"""The one reader and writer of users' tables."""

from maintlex.tables.amounts import read_amounts
from maintlex.tables.cells import Cell, cell_text
from maintlex.tables.dates import read_dates
from maintlex.tables.readers import open_table
from maintlex.tables.table import Batch, Table
from maintlex.tables.writers import write_table

__all__ = [
    "Batch",
    "Cell",
    "Table",
    "cell_text",
    "open_table",
    "read_amounts",
    "read_dates",
    "write_table",
]
