"""From a table to a tree: encode, grow, prune."""

from dataclasses import replace

import numpy as np
import pandas as pd

from .advice import suggest
from .dataset import Dataset, encode, encode_like
from .folds import hold_out
from .growth.grower import grow
from .messages import InputError
from .parts import parts_for
from .pruning.cost_complexity import AlphaCurve, WeakestLinks, cost_complexity, cross_validate
from .pruning.error_based import error_based
from .pruning.validation import pre_validation, reduced_error
from .settings import Parts, Settings
from .tree import Tree

BY_TRAINING_ROWS = {"cost_complexity": cost_complexity, "error_based": error_based}
BY_VALIDATION_ROWS = {"reduced_error": reduced_error, "pre_validation": pre_validation}


def fit(
    frame: pd.DataFrame,
    target: str,
    settings: Settings | None = None,
    validation: pd.DataFrame | None = None,
) -> Tree:
    """Grow and prune a tree that predicts the column `target`. Rows without one are skipped.

    Pruning that needs validation rows takes `validation`, or else the settings' own.
    """
    settings = settings or suggest(frame, target)
    parts = parts_for(frame, target, settings)
    data, held = encode(frame, target, settings, parts.regression), None
    if validation is not None and parts.pruning in BY_VALIDATION_ROWS:
        held = encode_like(validation, data.columns, data.target)
    elif settings.validation_rows:
        data, held = _set_aside(data, settings.validation_rows, len(frame))
    return fit_encoded(data, settings, parts, held)


def fit_encoded(
    data: Dataset, settings: Settings, parts: Parts, held: Dataset | None = None
) -> Tree:
    if by_validation := BY_VALIDATION_ROWS.get(parts.pruning):
        if held is None:
            if len(data) < 2:
                raise InputError("One row is too few to set some aside for validation. Add rows.")
            rows = hold_out(data, settings.validation_share, settings.seed)
            data, held = data.take(~rows), data.take(rows)
        return by_validation(grow(data, settings, parts), held)
    tree = grow(data, settings, parts)
    by_training = BY_TRAINING_ROWS.get(parts.pruning)
    return by_training(tree, data) if by_training else tree


def _set_aside(data: Dataset, rows: tuple[int, ...], n_rows: int) -> tuple[Dataset, Dataset]:
    chosen = np.isin(data.rows, rows)
    if not all(0 <= row < n_rows for row in rows) or chosen.all() or not chosen.any():
        raise InputError(
            "The validation rows must be some of the table's {count:,} rows, but not all of those "
            "that have a target. Choose them again.",
            count=n_rows,
        )
    return data.take(~chosen), data.take(chosen)


def with_alpha(tree: Tree, alpha: float) -> Tree:
    """The tree pruned by cost-complexity at another alpha, without growing it again."""
    curve = tree.pruning.curve if tree.pruning else None
    return replace(
        _links(tree).prune(alpha, curve),
        settings=replace(tree.settings, pruning="cost_complexity", alpha=alpha),
        parts=replace(tree.parts, pruning="cost_complexity"),
    )


def alpha_curve(tree: Tree, frame: pd.DataFrame) -> AlphaCurve:
    """The training and cross-validated error of every subtree in the cost-complexity sequence."""
    known = tree.pruning.curve if tree.pruning else None
    return known or cross_validate(_links(tree), tree.training_data(frame))


def _links(tree: Tree) -> WeakestLinks:
    return (tree.pruning.links if tree.pruning else None) or WeakestLinks(tree.grown)
