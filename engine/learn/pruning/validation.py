"""Pruning by error on a validation set, before or after growing (Zhou, section 4.3)."""

from dataclasses import replace

import numpy as np

from ...base.arrays import TOLERANCE, Flags, Floats, Ints
from ...data.dataset import Dataset
from ...tree import Pruning, Tree
from ...tree.pruned import Comparison
from .held_out import HeldOut, Losses


def reduced_error(tree: Tree, validation: Dataset) -> Tree:
    """From the bottom up, replace each subtree whose leaf has strictly lower validation error."""
    rows = HeldOut(tree, validation)
    held = rows.losses(rows.error)
    saved, leaves = held.saved.copy(), tree.is_leaf.astype(np.int64)  # by each whole subtree
    cut = np.zeros(len(saved), dtype=bool)
    for level in reversed(tree.levels):
        cut[level] = (saved[level] < -TOLERANCE * held.as_leaf[level]) & ~tree.pinned[level]
        if level[0] != 0:
            np.add.at(saved, tree.parent[level], np.where(cut[level], 0, saved[level]))
            np.add.at(leaves, tree.parent[level], np.where(cut[level], 1, leaves[level]))
    order = np.concatenate(tree.levels[::-1])
    return _pruned(rows, held, order, cut, saved, leaves, held.as_leaf[0] - held.saved.sum())


def pre_validation(tree: Tree, validation: Dataset) -> Tree:
    """From the top down, make a split only if it strictly lowers the validation error.

    No split depends on the validation rows, so stopping early is the same as cutting back the
    grown tree, and that way the replay can show what was never grown.
    """
    rows = HeldOut(tree, validation)
    held = rows.losses(rows.error)
    cut = (held.saved <= TOLERANCE * held.as_leaf) & ~tree.pinned
    order = tree.with_leaves(cut).ids
    return _pruned(rows, held, order, cut, held.saved, tree.splits.n_children, held.as_leaf[0])


def _pruned(
    rows: HeldOut, held: Losses, order: Ints, cut: Flags, saved: Floats, leaves: Ints, before: float
) -> Tree:
    tree = rows.tree
    order = order[~tree.is_leaf[order]]
    verdict = np.where(cut, "cut", "keep")
    fields = (verdict, held.as_leaf, np.maximum(held.as_leaf - saved, 0), leaves, rows.weight)
    steps = tuple(
        map(Comparison, order.tolist(), *(field[order].tolist() for field in fields), strict=True)
    )
    pruned = tree.with_leaves(cut)
    record = Pruning(
        tree.parts.pruning,
        tree,
        steps,
        pruned.n_leaves,
        validation_weight=float(rows.weight[0]),
        validation_error_before=max(float(before), 0.0),
    )
    return replace(pruned, pruning=record)
