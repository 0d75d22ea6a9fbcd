"""Labels for a pandas or Polars column. To clean one, give it to `Normaliser.clean`."""

from typing import Any

from maintlex.core.errors import InputError
from maintlex.labels.label import label_cells
from maintlex.labels.label_table import LABEL_COLUMNS
from maintlex.labels.labeller import Labeller
from maintlex.tables.series import Series, frame_like, is_series, map_cells

__all__ = ["label"]


def label(column: Series, labeller: Labeller | None = None) -> Any:
    """Return a frame of the columns that `maintlex label` adds, with one row for each text."""
    if not is_series(column):
        raise InputError("Give a pandas or Polars column. For a list, use Labeller.label.")
    labels = map_cells((labeller or Labeller.load()).label, column.to_list())
    rows = [label_cells(found) if found else (None,) * len(LABEL_COLUMNS) for found in labels]
    fields = {name: [row[at] for row in rows] for at, name in enumerate(LABEL_COLUMNS)}
    return frame_like(column, fields)
