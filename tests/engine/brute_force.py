"""The definitions, written the slow and obvious way. It shares no code with the engine."""

from itertools import combinations, pairwise

import numpy as np
import pandas as pd


def entropy(weights):
    shares = np.array([w for w in weights if w > 0]) / sum(weights)
    return float(-(shares * np.log2(shares)).sum())


def loss(y, w, criterion, regressors=None):
    """Weight × impurity."""
    if criterion == "squared_error":
        root = np.sqrt(w)
        x = np.c_[np.ones(len(y)), regressors if regressors is not None else np.empty((len(y), 0))]
        fit = np.linalg.lstsq(x * root[:, None], y * root, rcond=1e-9)[0]
        return float((w * (y - x @ fit) ** 2).sum())
    counts = [w[y == label].sum() for label in set(y)]
    if criterion == "gini":
        return w.sum() * (1 - sum((count / w.sum()) ** 2 for count in counts))
    return w.sum() * entropy(counts)


def partitions(x, shape):
    """Every way to part the known rows, each as a list of masks."""
    known, values = x.notna().to_numpy(), sorted(x.dropna().unique())
    if pd.api.types.is_numeric_dtype(x):
        firsts = [(x <= (low + high) / 2).to_numpy() for low, high in pairwise(values)]
    elif shape == "multiway":
        return [[(x == value).to_numpy() for value in values]]
    else:
        sizes = range(1, len(values) if shape == "subsets" else min(2, len(values)))
        firsts = [x.isin(s).to_numpy() for size in sizes for s in combinations(values, size)]
    return [[first, known & ~first] for first in firsts]


def best_splits(x, y, w, criterion, shape, blanks, min_leaf=1, regressors=None):
    """(gain, gain ratio) of each of the column's splits with the highest gain."""
    blank, options = x.isna().to_numpy(), []

    def heavy(masks):
        return sum(bool(w[mask].sum() >= min_leaf - 1e-9) for mask in masks) >= 2

    def loss_of(mask):
        return loss(y[mask], w[mask], criterion, None if regressors is None else regressors[mask])

    for masks in partitions(x, shape):
        if blanks == "share":
            options += [masks] * heavy(masks)
            continue
        by_value = shape == "multiway" and not pd.api.types.is_numeric_dtype(x)
        for host in range(len(masks)):
            joined = [mask | blank if i == host else mask for i, mask in enumerate(masks)]
            options += [joined] * heavy(masks if by_value else joined)
    if blanks == "better_side" and heavy([~blank, blank]):
        options.append([~blank, blank])

    scored = []
    for masks in options:
        taking_part = np.any(masks, axis=0)
        fall = loss_of(taking_part) - sum(map(loss_of, masks))
        gain = fall if criterion == "squared_error" else fall / w.sum()
        scored.append((gain, gain / entropy([w[mask].sum() for mask in (*masks, ~taking_part)])))
    return [pair for pair in scored if pair[0] >= max(scored)[0] - 1e-9]


def subtrees(tree, node_id=0):
    """The leaves of every subtree with this root."""
    options = [()]
    for branch in (branches := tree.node(node_id).branches):
        options = [mine + more for mine in options for more in subtrees(tree, branch.child)]
    return [(node_id,), *options] if branches else [(node_id,)]


def walk(tree, row, node_id=0):
    """One row's class probabilities, read off the tree's conditions."""
    node = tree.node(node_id)
    x = row[node.column.name] if node.column else None
    if node.shares_blanks and pd.isna(x):
        return sum(branch.share * walk(tree, row, branch.child) for branch in node.branches)
    for branch in node.branches:
        c = branch.condition
        if (
            c.blank
            if pd.isna(x)
            else (
                c.known
                and (c.above is None or x > c.above)
                and (c.up_to is None or x <= c.up_to)
                and (not c.values or x in c.values)
                and x not in c.excluded
            )
        ):
            return walk(tree, row, branch.child)
    return np.array(node.summary.counts) / node.summary.weight
