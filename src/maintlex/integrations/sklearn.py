"""Cleaning as a step of a scikit-learn pipeline."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from maintlex.core.errors import InputError
from maintlex.core.extras import require_extra
from maintlex.normalise.normaliser import Location, Normaliser
from maintlex.tables.series import is_series, map_cells

require_extra("report", "sklearn")

from sklearn.base import BaseEstimator, TransformerMixin  # noqa: E402
from sklearn.utils.validation import check_is_fitted, validate_data  # noqa: E402

__all__ = ["TextCleaner"]


class TextCleaner(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Cleans a sequence of texts, or each column of a table. Takes `Normaliser.load`'s arguments.

    Fitting learns nothing. It opens the model and glossaries, which a pickle then carries.
    """

    def __init__(
        self,
        model: Location | None = None,
        *,
        glossary: Location | Iterable[Location] = (),
        mask: str | Iterable[str] = "all",
    ) -> None:
        self.model = model
        self.glossary = glossary
        self.mask = mask

    def fit(self, X: Any, y: Any = None) -> Self:
        cells = _cells(X)
        validate_data(self, X if cells.ndim == 2 else cells[:, None], skip_check_array=True)
        unnamed = [f"x{position}" for position in range(self.n_features_in_)]
        is_named = cells.ndim == 1 and is_series(X) and isinstance(X.name, str) and X.name
        self.names_ = [X.name] if is_named else list(getattr(self, "feature_names_in_", unnamed))
        self.normaliser_ = Normaliser.load(self.model, glossary=self.glossary, mask=self.mask)
        return self

    def transform(self, X: Any) -> NDArray[np.object_]:
        """Return the clean texts in the shape of `X`. A null gives "", which vectorisers take."""
        check_is_fitted(self)
        cells = _cells(X)
        table = X if cells.ndim == 2 else cells[:, None]
        validate_data(self, table, reset=False, skip_check_array=True)
        texts = map_cells(self.normaliser_.clean, cells.flat)
        return np.array([text or "" for text in texts], dtype=object).reshape(cells.shape)

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        check_is_fitted(self)
        return np.array(self.names_ if input_features is None else input_features, dtype=object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.one_d_array = tags.input_tags.allow_nan = True
        tags.transformer_tags.preserves_dtype = []
        return tags


def _cells(texts: Any) -> NDArray[np.object_]:
    cells = np.asarray(texts, dtype=object)
    if cells.ndim not in (1, 2):
        raise InputError("Give a list or column of texts, or a table of text columns.")
    return cells
