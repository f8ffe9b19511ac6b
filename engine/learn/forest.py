"""A random forest (Breiman, 2001): whole trees on resamples of the rows, in which each node
chooses among a few columns drawn at random."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
from pandas.util import hash_array

from ..base.arrays import Flags2, Ints
from ..base.messages import InputError, Message
from ..base.numbers import is_whole
from ..base.progress import report, reporting
from ..data.dataset import Dataset
from ..settings import Parts, Settings
from ..tree import Tree
from ..tree.forest import Forest
from .advice import suggest
from .fitting import prepare
from .growth.budget import in_time
from .growth.grower import expect_fits, grow_each
from .kernels.nodes import sample_columns
from .parts import parts_for
from .resampling import bootstraps

TOO_SLOW = Message("This table is too large for a forest here. Use a sample of its rows.")


@in_time(TOO_SLOW)
def fit_forest(
    frame: pd.DataFrame, target: str, n_trees: int = 100, settings: Settings | None = None
) -> Forest:
    """Of the `settings` it keeps the seed and the question: the columns, weights and costs."""
    settings = forest_settings(frame, target, settings or suggest(frame, target))
    learner, data = prepare(frame, target, settings, None)
    return Forest(tuple(grow_forest(data, settings, learner.parts, n_trees)))


def forest_settings(frame: pd.DataFrame, target: str, settings: Settings) -> Settings:
    """Unpruned CART for the same question."""
    criterion = "squared_error" if parts_for(frame, target, settings).regression else "gini"
    return replace(settings.question(), criterion=criterion, seed=settings.seed)


def columns_per_split(n_columns: int, regression: bool) -> int:
    """Breiman's √p for classes and p/3 for numbers, but always a choice of two."""
    return min(max(n_columns // 3 if regression else math.isqrt(n_columns), 2), n_columns)


def grow_forest(data: Dataset, settings: Settings, parts: Parts, n_trees: int) -> Iterator[Tree]:
    if not (is_whole(n_trees) and n_trees > 0):
        raise InputError("A forest needs a whole number of trees, and at least one.")
    expect_fits(data, settings, n_trees)
    n_columns, key = len(data.columns), np.random.default_rng([settings.seed, 1]).integers(2**62)
    sampler = partial(_sampled, int(key), n_columns, columns_per_split(n_columns, parts.regression))
    trees = grow_each(data, bootstraps(data, n_trees, settings.seed), settings, parts, sampler)
    for k in range(n_trees):
        report(Message("Growing the forest"), k / n_trees)
        with reporting(None):  # a batch's levels say little about the whole
            tree = next(trees)
        yield tree


def _sampled(
    key: int, n_columns: int, count: int, depth: int, tree_of: Ints, nodes: Ints
) -> Flags2:
    """A node's random numbers are hashes of its tree, its depth and its place at that depth. So a
    tree is the same however many are grown beside it, which varies with the machine's memory."""
    trees = tree_of[nodes]
    start = hash_array(key + (trees << 32) + depth).view(np.int64)
    place = nodes - np.searchsorted(tree_of, trees)
    bits = hash_array(np.add.outer(start + place * count, np.arange(count)).ravel())
    sampled = np.zeros((n_columns, len(tree_of)), bool)
    sample_columns((bits >> 11).reshape(-1, count) / 2**53, nodes, sampled)
    return sampled
