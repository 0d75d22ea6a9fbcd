"""pandas and Polars columns. Neither library is imported unless the caller has done so."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Protocol, TypeVar

from maintlex.core.errors import InputError

Result = TypeVar("Result")


class Series(Protocol):
    """A pandas or Polars column, as far as a type checker needs to know."""

    @property
    def name(self) -> object: ...
    def to_list(self) -> list[Any]: ...


def is_series(value: object) -> bool:
    """Tell whether this is a column. A whole frame is refused: looping over it gives its names."""
    if _is(value, "pandas", "DataFrame") or _is(value, "polars", "DataFrame"):
        raise InputError('Give one column of the frame, as in orders["Description"].')
    return _is(value, "pandas", "Series") or _is(value, "polars", "Series")


def map_cells(
    process: Callable[[list[str]], Sequence[Result]], cells: Iterable[object]
) -> list[Result | None]:
    """Process cells as the commands do: as text without HTML, each once. Nulls give None."""
    from maintlex.tables.cells import cell_words
    from maintlex.tables.markup import plain_text

    texts = [None if _is_null(cell) else cell_words(cell) for cell in cells]
    distinct = [text for text in dict.fromkeys(texts) if text is not None]
    results = dict(zip(distinct, process(list(map(plain_text, distinct))), strict=True))
    return [None if text is None else results[text] for text in texts]


def series_like(source: Any, texts: Sequence[str | None]) -> Any:
    """Return a column of strings with the library, name and index of `source`."""
    if _is(source, "polars", "Series"):
        return type(source)(source.name, texts, dtype=sys.modules["polars"].String)
    pandas = sys.modules["pandas"]
    # A categorical or an all-null column of floats cannot hold the new strings.
    holds_strings = pandas.api.types.is_string_dtype(source.dtype) and source.dtype.kind != "S"
    dtype = source.dtype if holds_strings else "string"
    return pandas.Series(texts, index=source.index, name=source.name, dtype=dtype)


def frame_like(source: Any, columns: Mapping[str, Sequence[str | None]]) -> Any:
    """Return a frame of strings with the library and index of the column `source`."""
    library = sys.modules["polars" if _is(source, "polars", "Series") else "pandas"]
    return library.DataFrame({name: series_like(source, texts) for name, texts in columns.items()})


def _is(value: object, library: str, class_name: str) -> bool:
    return isinstance(value, getattr(sys.modules.get(library), class_name, ()))


def _is_null(cell: object) -> bool:
    if isinstance(cell, str) or getattr(cell, "ndim", False):
        return False
    # NaN and NaT differ from themselves, and pandas' NA will not say whether it does.
    same = cell == cell
    return cell is None or same is getattr(sys.modules.get("pandas"), "NA", None) or not same
