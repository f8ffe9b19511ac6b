"""`fit` and the tree's predictions, behind scikit-learn's estimator interface."""

from dataclasses import field, fields, make_dataclass, replace
from functools import wraps
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from ..base.arrays import Floats, Floats2
from ..base.messages import InputError
from ..data.checkup import left_out_by_default
from ..data.encoding import encoded
from ..learn.advice import advise
from ..learn.fitting import fit
from ..settings import CRITERIA, Settings
from ..tree import Tree
from . import frames

_Parameters: Any = make_dataclass(
    "_Parameters",
    [
        ("suggested", bool, field(default=False)),
        *((setting.name, setting.type, field(default=None)) for setting in fields(Settings)),
    ],
    eq=False,
    repr=False,
    kw_only=True,
)
"""scikit-learn reads an estimator's parameters from the signature of its constructor."""

_OUR_NAMES = {
    "min_samples_leaf": "min_leaf",
    "min_samples_split": "min_split",
    "max_leaf_nodes": "max_leaves",
    "random_state": "seed",
    "class_weight": "class_costs",
}


class _TreeEstimator(_Parameters, BaseEstimator):  # type: ignore[misc]
    tree_: Tree

    @wraps(_Parameters.__init__, assigned=())  # type: ignore[misc]
    def __init__(self, **parameters: Any) -> None:
        for name in sorted(parameters.keys() - self._get_param_names()):
            hint = f" Use {_OUR_NAMES[name]!r}." if name in _OUR_NAMES else ""
            raise TypeError(f"{type(self).__name__} has no parameter {name!r}.{hint}")
        super().__init__(**parameters)

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Grow and prune the tree. A row of weight 2 counts as two rows."""
        answers = pd.Series(validate_data(self, y=y), name=getattr(y, "name", None))
        table = self._checked(X, reset=True)
        frame, target, weights = frames.joined(table, answers, sample_weight)
        given = {name: x for name, x in self.get_params(deep=False).items() if x is not None}
        suggested = given.pop("suggested", False)
        if weights and given.setdefault("weights", weights) != weights:
            raise InputError("Give either sample_weight or a column of weights, but not both.")
        frame[target], needed = self._target(frame[target], Settings(**given))
        base = Settings()
        if suggested:
            given.setdefault("ignore", left_out_by_default(frame, target))
            base = advise(frame, target, Settings(**given | needed)).settings
        self.tree_ = fit(frame, target, replace(base, **given | needed))
        self._names = list(table.columns)
        return self

    @property
    def feature_importances_(self) -> Floats:
        """For each column of `X`, its share of the impurity that the tree removes."""
        check_is_fitted(self)
        return self.tree_.importance().reindex(self._names, fill_value=0.0).to_numpy(copy=True)

    def _target(self, answers: pd.Series, settings: Settings) -> tuple[pd.Series, dict[str, Any]]:
        """The target's column, and the settings that make it a class or a number."""
        raise NotImplementedError

    def _checked(self, X: Any, reset: bool) -> pd.DataFrame:
        table = frames.features(X)
        # scikit-learn refuses names of which only some are text.
        is_named = isinstance(X, pd.DataFrame) and any(isinstance(x, str) for x in X.columns)
        seen = table if is_named else np.broadcast_to(0, table.shape)
        validate_data(self, seen, reset=reset, skip_check_array=True)
        return table

    def _rows(self, X: Any) -> pd.DataFrame:
        check_is_fitted(self)
        return self._checked(X, reset=False).set_axis(self._names, axis=1)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "tree_")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = tags.input_tags.string = True
        return tags


class TreeClassifier(ClassifierMixin, _TreeEstimator):  # type: ignore[misc]
    """A decision tree for classes. `X` may hold numbers, text, dates and blanks.

    Every field of `Settings` is a parameter. One that is None takes its default there, so the bare
    constructor grows a full CART tree. With `suggested=True` it takes the value that is suggested
    for the table, which gives a small, pruned tree. After `fit`, `tree_` is the `Tree`.
    """

    def predict(self, X: Any) -> NDArray[Any]:
        """The class of least expected cost. Without `class_costs`, that is the most probable."""
        rows = self._rows(X)
        codes = encoded(self.tree_.predict(rows), self.tree_.target).astype(np.int64)
        return np.asarray(self.classes_[self._places[codes]])

    def predict_proba(self, X: Any) -> Floats2:
        """A column for each of `classes_`."""
        rows = self._rows(X)
        shares = np.zeros((len(rows), len(self.classes_)))
        shares[:, self._places] = self.tree_.predict_proba(rows)
        return shares

    @property
    def _places(self) -> NDArray[np.intp]:
        """Where the tree's classes are in `classes_`. It lacks any whose rows have no weight."""
        return np.flatnonzero(encoded(pd.Series(self.classes_), self.tree_.target) >= 0)

    def _target(self, answers: pd.Series, settings: Settings) -> tuple[pd.Series, dict[str, Any]]:
        check_classification_targets(answers.to_numpy())
        self.classes_ = np.unique(answers.to_numpy())
        return frames.in_class_order(answers), {}


class TreeRegressor(RegressorMixin, _TreeEstimator):  # type: ignore[misc]
    """A decision tree for numbers. `X` may hold numbers, text, dates and blanks.

    Every field of `Settings` is a parameter. One that is None takes its default there, so the bare
    constructor grows a full CART tree. With `suggested=True` it takes the value that is suggested
    for the table, which gives a small, pruned tree. After `fit`, `tree_` is the `Tree`.
    """

    def predict(self, X: Any) -> Floats:
        rows = self._rows(X)
        return self.tree_.predict(rows).to_numpy(np.float64, copy=True)

    def _target(self, answers: pd.Series, settings: Settings) -> tuple[pd.Series, dict[str, Any]]:
        criterion = settings.criterion or "squared_error"
        if not CRITERIA[criterion].regression:
            raise InputError("Squared error scores numbers, and the other criteria score classes.")
        return answers.astype(np.float64), {"criterion": criterion}
