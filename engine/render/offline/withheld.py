"""A tree for readers who are not to have the table: without the small leaves that pruning cut.

A leaf of one row tells that row's target and all the conditions that it meets. Those of the
finished tree are what is being shared, but those that pruning removed need not be.
"""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ...base.arrays import Flags, Floats
from ...tree import Tree
from ...tree.pruned import Comparison
from ..worked.redaction import SMALLEST_GROUP


@dataclass(frozen=True)
class Shown:
    tree: Tree  # its `grown` has a leaf in place of each withheld split
    steps: list[int]  # for each of its pruning steps, the index in the real tree's


def whole(tree: Tree) -> Shown:
    return Shown(tree, list(range(len(tree.pruning.steps) if tree.pruning else 0)))


def without_small_leaves(tree: Tree, frame: pd.DataFrame) -> Shown:
    if (grown := tree.grown) is tree:
        return whole(tree)
    below = grown.ids[1:]
    sets_apart = np.zeros(grown.size, bool)
    sets_apart[grown.parent[below[_rows(grown, frame)[below] < SMALLEST_GROUP]]] = True
    shown = grown.with_leaves(sets_apart & ~_survives(tree))
    if not (record := tree.pruning):
        return Shown(replace(tree, unedited=shown), [])

    def in_sight(step: Comparison) -> Comparison:
        branch = step.branch
        while branch and shown.depths[branch] < 0:
            branch = int(grown.parent[branch])
        return step._replace(branch=branch)

    asks = _asks(shown)
    kept = {i: in_sight(step) for i, step in enumerate(record.steps) if asks[step.node]}
    record = replace(record, grown=shown, steps=list(kept.values()))
    return Shown(replace(tree, pruning=record), list(kept))


def _rows(grown: Tree, frame: pd.DataFrame) -> Floats:
    """How many training rows each node has, with each counted once whatever its weight."""
    rows = frame if grown.training_rows is None else frame.iloc[grown.training_rows]
    ends = grown.apply(rows)
    return grown.subtree_sums(np.bincount(ends.node, ends.weight, grown.size).astype(float))


def _survives(tree: Tree) -> Flags:
    """By node of the grown tree: whether its split has outlasted the pruning and the edits."""
    pruned = tree.unedited or tree
    asking = np.flatnonzero(_asks(pruned))
    asking = asking[tree.depths[pruned.splits.child[pruned.splits.first_child[asking]]] >= 0]
    origin = tree.pruning.origin if tree.pruning else None
    return np.isin(np.arange(tree.grown.size), asking if origin is None else origin[asking])


def _asks(tree: Tree) -> Flags:
    return (tree.depths >= 0) & ~tree.is_leaf
