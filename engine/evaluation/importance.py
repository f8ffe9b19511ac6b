"""How much each column matters, in the tree and in trees like it on resamples of the rows."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ..base.arrays import Floats
from ..base.messages import InputError, Message
from ..base.progress import stage
from ..data.dataset import Dataset
from ..explanation.firmness import RANGE_QUANTILES, TOO_SLOW, check_resamples
from ..learn.copies import copy_groups
from ..learn.fitting import prepare
from ..learn.growth.budget import in_time
from ..learn.growth.grower import expect_fits
from ..learn.resampling import bootstraps
from ..tree import Tree
from ..tree.prediction import Rows, estimates


def resampled(
    tree: Tree, frame: pd.DataFrame, seed: int = 0, validation: pd.DataFrame | None = None
) -> Tree:
    """The tree that the same settings give on one resample, without the choices made by hand."""
    settings = replace(tree.settings, forced=(), edits=())
    if tree.positive is not None and not tree.is_homework:
        # Keep the class of interest, since the other class may be the rarer in a resample.
        settings = replace(settings, positive=tree.classes[tree.positive])
    learner, data = prepare(frame, tree.target.name, settings, validation)
    times = next(bootstraps(data, 1, seed))
    regrown = learner(data.weighted(times))
    return _with_draws(regrown, times[np.isin(data.rows, np.asarray(regrown.training_rows))])


def _with_draws(tree: Tree, times: Floats) -> Tree:
    """Record how often each of the tree's rows was drawn, so that it can be explained."""
    pruning = tree.pruning and replace(tree.pruning, grown=_with_draws(tree.pruning.grown, times))
    return replace(tree, training_weights=times, pruning=pruning)


@in_time(TOO_SLOW)
def importance(
    tree: Tree,
    frame: pd.DataFrame,
    resamples: int = 30,
    seed: int = 0,
    validation: pd.DataFrame | None = None,
) -> pd.DataFrame:
    """By column: its `share` of the impurity that the tree removes, and its `held_out` worth.

    That is how much error is added by shuffling the column among the rows that a resample left out
    (Breiman), as a share of the error of guessing. The error is the Brier score, or the squared
    error. The columns ending in `low` and `high` hold the middle 90% of the resamples.
    """
    check_resamples(resamples)
    settings = tree.settings
    if tree.parts.pruning == "cost_complexity":  # the same size, without choosing it each time
        settings = replace(settings, alpha=None, max_leaves=(tree.unedited or tree).n_leaves)
    learner, data = prepare(frame, tree.target.name, settings, validation)
    data, random = replace(data, groups=copy_groups(data)), np.random.default_rng([seed, 1])
    expect_fits(data, settings, resamples)
    shares, worths, guess_error = [], [], _guess_error(data)
    for k, times in enumerate(bootstraps(data, resamples, seed)):
        if not times.all():
            with stage(Message("Resampling the rows"), k, resamples):
                regrown = learner(data.weighted(times))
            shares.append(regrown.importance().to_numpy())
            worths.append(
                _permutation_importance(regrown, data.weighted(times == 0), random) / guess_error
            )
    if not shares:
        raise InputError("One row is too few to hold some out for a score. Add rows.")
    table = tree.importance().to_frame("share")
    table["low"], table["high"] = np.quantile(shares, RANGE_QUANTILES, axis=0)
    table["held_out"] = np.mean(worths, axis=0)
    table["held_out_low"], table["held_out_high"] = np.quantile(worths, RANGE_QUANTILES, axis=0)
    return table


def _permutation_importance(tree: Tree, held: Dataset, random: np.random.Generator) -> Floats:
    rows, worth, truth = Rows.of(tree, held), np.zeros(len(held.columns)), _truth(held)

    def error(rows: Rows) -> float:
        squared = np.square(estimates(tree, rows) - truth).sum(axis=1)
        return float(np.average(squared, weights=held.weight))

    before = error(rows)
    for i, values in rows.columns.items():
        shuffled = rows.columns | {i: random.permutation(values)}
        worth[i] = error(Rows(rows.count, shuffled)) - before
    return worth


def _guess_error(data: Dataset) -> float:
    truth = _truth(data)
    squared = np.square(truth - np.average(truth, axis=0, weights=data.weight)).sum(axis=1)
    return float(np.average(squared, weights=data.weight)) or 1.0


def _truth(data: Dataset) -> Floats:
    """What perfect `estimates` would be."""
    classes = len(data.target.values)
    return np.eye(classes)[data.y.astype(np.int64)] if classes else data.y[:, None]
