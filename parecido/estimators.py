"""scikit-learn estimators over pairs of texts. X has two columns of text."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin, TransformerMixin, clone
from sklearn.linear_model import RidgeCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.validation import check_is_fitted

from parecido.errors import ParecidoError
from parecido.frames import texts_of_pairs
from parecido.learning.columns import order_free
from parecido.model import load_once


class _TakesPairs(BaseEstimator):  # type: ignore[misc]
    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags


class PairFeatures(TransformerMixin, _TakesPairs):  # type: ignore[misc]
    """A model's named features. With `symmetric`, they don't depend on the order of the two texts."""

    def __init__(self, model: str = "models/fast", families: list[str] | None = None, symmetric: bool = True) -> None:
        self.model, self.families, self.symmetric = model, families, symmetric

    def fit(self, X: Any, y: Any = None) -> Self:
        available = load_once(str(self.model)).manifest["families"]
        if unknown := set(self.families or ()) - set(available):
            raise ParecidoError(f"{self.model} has no family {unknown.pop()!r}. Choose among: {', '.join(available)}.")
        names = [name for family in self.families or available for name in available[family]]
        self.columns_ = order_free(names) if self.symmetric else names
        return self

    def transform(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        pairs = texts_of_pairs(X)[1]
        if not pairs:
            return np.empty((0, len(self.columns_)), np.float32)
        return load_once(str(self.model)).features(pairs).take(self.columns_)

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        check_is_fitted(self)
        return np.array(self.columns_, object)


class SimilarityRegressor(RegressorMixin, _TakesPairs):  # type: ignore[misc]
    """`regressor` (ridge by default) on a model's standardised features, kept within the training scores' range."""

    def __init__(self, model: str = "models/fast", families: list[str] | None = None, regressor: Any = None) -> None:
        self.model, self.families, self.regressor = model, families, regressor

    def fit(self, X: Any, y: Any) -> Self:
        regressor = RidgeCV(np.logspace(0, 4, 9)) if self.regressor is None else clone(self.regressor)
        self.pipeline_ = make_pipeline(PairFeatures(self.model, self.families), StandardScaler(), regressor).fit(X, y)
        self.range_ = float(np.min(y)), float(np.max(y))
        return self

    def predict(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        return np.asarray(np.clip(self.pipeline_.predict(X), *self.range_))
