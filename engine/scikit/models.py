"""What a fitted scikit-learn model says about one tree: its settings, and the rows' weights."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.ensemble import (
    ExtraTreesClassifier,
    ExtraTreesRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils.class_weight import compute_class_weight, compute_sample_weight
from sklearn.utils.validation import check_is_fitted

from ..base.arrays import Floats
from ..base.messages import InputError
from ..base.numbers import is_whole
from ..tree.imported import Imported

TREES = (DecisionTreeClassifier, DecisionTreeRegressor)
FORESTS = (RandomForestClassifier, RandomForestRegressor, ExtraTreesClassifier, ExtraTreesRegressor)

CRITERIA = {
    "gini": "gini",
    "entropy": "gain",
    "log_loss": "gain",
    "squared_error": "squared_error",
    "friedman_mse": "squared_error",  # the same ranking of splits
    "poisson": "squared_error",  # another ranking, but its leaves are means too
}


def tree_of(model: Any, index: int | None) -> Any:
    """The one tree that is meant, if each of its answers is its rows' own."""
    if not isinstance(model, TREES + FORESTS):
        raise InputError(
            "A {name} is not a scikit-learn decision tree, random forest or extra trees. From a "
            "pipeline or a search, give the fitted tree and the columns that reach it.",
            name=type(model).__name__,
        )
    check_is_fitted(model)
    if isinstance(model, TREES):
        if index is not None:
            raise InputError("Only a forest takes an index. Leave it out.")
    elif is_whole(index) and -len(model) <= index < len(model):
        model = model[index]
    else:
        raise InputError(
            "Choose one tree of the forest, with an index from 0 to {last}.", last=len(model) - 1
        )
    if model.n_outputs_ > 1:
        raise InputError("This model predicts several targets. Fit a tree to one of them.")
    is_constrained = model.monotonic_cst is not None and np.any(model.monotonic_cst)
    if is_constrained or model.criterion not in CRITERIA:
        raise InputError(
            "With {setting}, a leaf's answer need not be its rows' mean or class shares, so it "
            "cannot be explained. Fit the model without that setting.",
            setting="monotonic_cst" if is_constrained else "criterion=" + repr(model.criterion),
        )
    return model


def possible_weights(model: Any, index: int | None, y: Any, given: Floats) -> Iterator[Floats]:
    """How much each row counted. A tree does not say whether it came from a forest, so there may
    be two possibilities, which its nodes' counts then tell apart."""
    by_class, count = getattr(model, "class_weight", None), len(y)
    if isinstance(model, TREES):
        yield given if by_class is None else given * compute_sample_weight(by_class, y)
        draws = model.tree_.weighted_n_node_samples[0]
        if is_whole(model.random_state) and draws % 1 == 0 and (given == 1).all():
            drawn = np.random.RandomState(int(model.random_state)).randint(0, count, int(draws))
            yield np.bincount(drawn, minlength=count).astype(np.float64)
    elif model.bootstrap:  # the other weights have gone into the chance of being drawn
        drawn = model.estimators_samples_[index]
        times = np.bincount(drawn, minlength=count).astype(np.float64)
        if len(times) == count:
            is_balanced = by_class == "balanced_subsample"
            yield times * (
                compute_sample_weight("balanced", y, indices=drawn) if is_balanced else 1
            )
    elif isinstance(by_class, str):
        classes, codes = np.unique(y, return_inverse=True)
        balance = compute_class_weight("balanced", classes=classes, y=y, sample_weight=given)
        yield given * balance[codes]
    else:
        yield given if by_class is None else given * compute_sample_weight(by_class, y)


def described(tree: Any, weights: Floats, exact: bool) -> Imported:
    def rows(limit: float) -> int:
        return int(limit) if is_whole(limit) else math.ceil(limit * len(weights))

    return Imported(
        model=type(tree).__name__,
        exact=exact,
        criterion=tree.criterion,
        max_features=int(tree.max_features_),
        random_thresholds=tree.splitter == "random",
        weighted=bool((weights != 1).any()),
        min_samples_split=max(rows(tree.min_samples_split), 2),
        min_samples_leaf=rows(tree.min_samples_leaf),
        min_impurity_decrease=float(tree.min_impurity_decrease),
        max_leaf_nodes=int(tree.max_leaf_nodes or 0),
        ccp_alpha=float(tree.ccp_alpha),
    )
