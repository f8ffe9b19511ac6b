"""Fills in what the settings leave open, from the algorithm's row of parts and the table."""

from dataclasses import replace

import pandas as pd

from ..base.messages import InputError
from ..data.dataset import column_named, counted_rows, features_of
from ..data.encoding import kind_of
from ..settings import ALGORITHMS, Parts, Settings

MOST_REGRESSORS = 50
"""A linear leaf costs the cube of its columns at every threshold."""


def parts_for(frame: pd.DataFrame, target: str, settings: Settings) -> Parts:
    """The parts that `fit` will run with."""
    parts = ALGORITHMS[settings.algorithm]
    numeric = kind_of(column_named(frame, target), settings.categorical) == "number"
    by_default = parts.numeric_criterion if numeric else None
    parts = replace(parts, criterion=settings.criterion or by_default or parts.criterion)
    if parts.regression:
        parts = replace(parts, policy="highest", pruning="none")
    if parts.linear:
        parts = replace(parts, min_leaf=_count_regressors(frame, target, settings) + 2)
    if settings.weights is not None:  # the default limits must let a single light row through
        lightest = min(float(counted_rows(frame, target, settings.weights)[1].min()), 1.0)
        parts = replace(
            parts, min_split=parts.min_split * lightest, min_leaf=parts.min_leaf * lightest
        )
    overridable = ("split", "blanks", "pruning", "cost", "thresholds", "min_split", "min_leaf")
    chosen = {name: getattr(settings, name) for name in overridable}
    parts = replace(parts, **{name: value for name, value in chosen.items() if value is not None})
    if settings.max_leaves and settings.pruning in (None, "none"):
        parts = replace(parts, pruning="cost_complexity", cost="impurity")

    if settings.max_leaves and parts.pruning != "cost_complexity":
        raise InputError(
            "A number of leaves is chosen by cost-complexity pruning. Choose that method, or "
            "clear the number."
        )
    if parts.regression and not numeric:
        raise InputError(
            "Squared error needs a target that is a number, and “{name}” is a category. Choose "
            "another algorithm or criterion.",
            name=target,
        )
    if parts.linear and not parts.regression:
        raise InputError("A model tree predicts numbers, so its criterion must be squared error.")
    if parts.regression and parts.pruning == "error_based":
        raise InputError(
            "Error-based pruning counts wrong classes, so it cannot prune a tree that predicts "
            "numbers. Choose cost-complexity or reduced-error pruning."
        )
    return parts


def _count_regressors(frame: pd.DataFrame, target: str, settings: Settings) -> int:
    features = features_of(frame, target, settings)
    count = sum(kind_of(series, settings.categorical) == "number" for series in features)
    if count > MOST_REGRESSORS:
        raise InputError(
            "A model tree takes up to {limit} number columns, and this table has {count:,}. Leave "
            "some out, or choose CART.",
            limit=MOST_REGRESSORS,
            count=count,
        )
    return count
