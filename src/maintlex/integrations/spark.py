"""Spark columns, processed in Arrow batches on the executors.

The model, glossary and taxonomy travel inside the function, so executors need no shared folder,
and no SparkContext is needed, which Spark Connect does not have.
"""

import pickle
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from importlib.metadata import version
from typing import Any

from maintlex.core.errors import InputError
from maintlex.core.extras import require_extra
from maintlex.integrations import dataframes
from maintlex.labels.label_table import LABEL_COLUMNS
from maintlex.labels.labeller import Labeller
from maintlex.normalise.normaliser import Normaliser
from maintlex.tables.series import map_cells, series_like

require_extra("spark", "pyspark", "pandas")

import pandas as pd  # noqa: E402
from pyspark.sql import Column  # noqa: E402
from pyspark.sql.functions import col  # noqa: E402
from pyspark.sql.pandas.functions import pandas_udf  # noqa: E402
from pyspark.sql.types import DataType, StringType, StructField, StructType  # noqa: E402

__all__ = ["clean", "label", "mask"]

_LABEL = StructType([StructField(name, StringType()) for name in LABEL_COLUMNS])
_MODELS_KEPT = 8

# Takes a batch as a pandas column, and returns a column or a frame.
Work = Callable[[Any], Any]


def clean(column: Column | str, normaliser: Normaliser | None = None) -> Column:
    """Return the clean form of a text column."""
    return _apply(column, partial(_cleaning, normaliser or Normaliser.load()), StringType())


def mask(
    column: Column | str,
    normaliser: Normaliser | None = None,
    *,
    deny: Iterable[str] = (),
    allow: Iterable[str] = (),
) -> Column:
    """Clean a text column, and mask every value and every word that is not known to be safe."""
    if isinstance(deny, str) or isinstance(allow, str):
        raise InputError('Give deny and allow as lists of values, as in deny=["Big Red"].')
    make_work = partial(_masking, normaliser or Normaliser.load(), list(deny), list(allow))
    return _apply(column, make_work, StringType())


def label(column: Column | str, labeller: Labeller | None = None) -> Column:
    """Return a struct of the columns that `maintlex label` adds."""
    return _apply(column, partial(_labelling, labeller or Labeller.load()), _LABEL)


def _cleaning(normaliser: Normaliser) -> Work:
    return normaliser.clean


def _masking(normaliser: Normaliser, deny: list[str], allow: list[str]) -> Work:
    from maintlex.privacy.redactor import Redactor
    from maintlex.privacy.rules import Rules

    redact = Redactor(normaliser.engine, Rules.of(deny, allow), normaliser.glossary)

    def with_tags(texts: list[str]) -> list[str]:
        return [redaction.with_tags for redaction in redact(texts)]

    return lambda batch: series_like(batch, map_cells(with_tags, batch.to_list()))


def _labelling(labeller: Labeller) -> Work:
    return partial(dataframes.label, labeller=labeller)


def _apply(column: Column | str, make_work: Callable[[], Work], result: DataType) -> Column:
    # Spark unpickles the function for every task. Bytes are cheap to unpickle, and a model is not.
    packed, driver_version = pickle.dumps(make_work), version("maintlex")

    def maintlex(batch: pd.Series) -> pd.Series:
        return _unpack(packed, driver_version)(batch)

    texts = (col(column) if isinstance(column, str) else column).cast("string")
    applied: Column = pandas_udf(maintlex, result)(texts)  # type: ignore[call-overload]
    return applied


@lru_cache(_MODELS_KEPT)
def _unpack(packed: bytes, driver_version: str) -> Work:
    if version("maintlex") != driver_version:
        raise InputError(
            f"This executor has maintlex {version('maintlex')} and the driver has "
            f"{driver_version}. Install the same version on every node."
        )
    work: Work = pickle.loads(packed)()
    return work
