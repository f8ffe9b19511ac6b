"""Where rows end in a tree, and what that predicts."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..base.arrays import Floats, Floats2, Ints
from ..base.jit import expect
from ..base.messages import InputError, Message
from ..data.dataset import Dataset, encode_column, named_like
from .arrays import SHARED, STAYS
from .jumps import jumps_of
from .levels import at_node, owners, walk
from .routing import descend
from .structure import Structure
from .summaries import majority

BATCH = 8192
"""Rows routed together: few enough that their values stay in the processor's cache."""

MOST_FRACTIONS = 2_000_000
"""Of rows with shared-out blanks, at once. One such row may end in every leaf."""

NO_FRAME = Message(
    "The table must be a pandas DataFrame, but its type is {name}. For a file, pass "
    "read_table(path).frame."
)


class Destinations(NamedTuple):
    """Sorted by row. A node that is no leaf means that an unseen value stopped the row there."""

    row: Ints
    node: Ints
    weight: Floats


@dataclass(frozen=True)
class Rows:
    """The encoded columns that a tree needs, by their index in the tree."""

    count: int
    columns: dict[int, Floats]

    @staticmethod
    def of(tree: Structure, rows: pd.DataFrame | Dataset) -> Rows:
        if isinstance(rows, Dataset):
            return Rows(len(rows), {i: rows.values[i] for i in used_columns(tree)})
        rows = named_like(rows, tree.columns)
        return Rows(
            len(rows), {i: encode_column(rows, tree.columns[i]) for i in used_columns(tree)}
        )

    def in_batches(self, tree: Structure) -> Iterator[Rows]:
        """The rows in order, in batches whose `Destinations` fit in memory."""
        sharing = np.unique(tree.splits.column[tree.splits.blank == SHARED]).tolist()
        blank = [np.isnan(self.columns[i]) for i in sharing if i in self.columns]
        size = max(MOST_FRACTIONS // tree.n_leaves, 1)
        cuts = np.flatnonzero(np.any(blank, axis=0))[size::size].tolist()
        for first, end in pairwise([0, *cuts, self.count]):
            yield Rows(end - first, {i: x[first:end] for i, x in self.columns.items()})


def framed(tree: Structure, rows: object) -> pd.DataFrame:
    """An array's columns are the tree's, in order."""
    if isinstance(rows, pd.DataFrame):
        return rows
    if not isinstance(rows, np.ndarray):
        raise InputError(NO_FRAME.template, name=type(rows).__name__)
    if rows.shape[1:] != (len(tree.columns),):
        raise InputError(
            "An array of rows needs the tree's {count:,} columns, in order.",
            count=len(tree.columns),
        )
    return pd.DataFrame(rows, columns=[column.name for column in tree.columns])


def used_columns(tree: Structure) -> list[int]:
    """The columns in the tree's questions and equations."""
    used = set(np.unique(tree.splits.column[tree.ids]).tolist()) - {-1}
    sloped = np.count_nonzero(tree.summaries.line[tree.ids, 1:], axis=0)
    return sorted(used | {i for i, slope in zip(tree.fills or (), sloped, strict=True) if slope})


def apply(tree: Structure, rows: Rows) -> Destinations:
    expect(rows.count * tree.depth / 3)
    slot = np.full(len(tree.columns) + 1, -1)
    slot[list(rows.columns)] = np.arange(len(rows.columns))
    splits = tree.splits._replace(column=slot[tree.splits.column])
    jumps = jumps_of(splits, tree.weight / tree.weight[0] * rows.count)
    ends, values = np.zeros(rows.count, np.int64), np.empty((len(rows.columns), BATCH))
    stopped = []
    for first in range(0, rows.count, BATCH):
        at = ends[first : first + BATCH]
        for i, column in enumerate(rows.columns.values()):
            values[i, : len(at)] = column[first : first + BATCH]
        descend(jumps, values, tree.depth, at)
        again = np.flatnonzero(jumps.unfinished.take(at)).astype(np.uint32)
        at[again] = -1
        start = at_node(0, again, np.ones(len(again)))  # these go again, with weights
        for level, moves in walk(splits, values, start, tree.weight):
            stop = moves.child == STAYS
            row = level.row[stop].astype(np.int64) + first
            stopped.append(Destinations(row, owners(level)[stop], level.weight[stop]))
    if not stopped:
        return Destinations(np.arange(rows.count), ends, np.broadcast_to(1.0, rows.count))
    whole = np.flatnonzero(ends >= 0)
    stopped.append(Destinations(whole, ends[whole], np.ones(len(whole))))
    row, node, weight = (np.concatenate(arrays) for arrays in zip(*stopped, strict=True))
    order = np.argsort(row, kind="stable")
    return Destinations(row[order], node[order], weight[order])


def line_values(tree: Structure, rows: Rows, row: Ints, node: Ints) -> Floats:
    """What each of these nodes, as a leaf, predicts for the row beside it."""
    line = tree.summaries.line
    total: Floats = line[node, 0]
    for slope, (i, fill) in zip(line.T[1:], (tree.fills or {}).items(), strict=True):
        if i in rows.columns:
            x = rows.columns[i][row]
            total += slope[node] * np.where(np.isnan(x), fill, x)
    return total


def probabilities(tree: Structure, destinations: Destinations) -> Floats2:
    return _mixed(tree.probabilities, destinations)


def winners(tree: Structure, destinations: Destinations) -> Ints:
    """Each row's class, by the votes of the nodes where it ends."""
    return majority(_mixed(tree.votes, destinations))


def _mixed(by_node: Floats2, destinations: Destinations) -> Floats2:
    row, node, weight = destinations
    return np.array([np.bincount(row, weight * x[node]) for x in by_node.T], np.float64).T


def predict_encoded(tree: Structure, rows: Rows) -> Floats | Ints:
    """Each row's number, or the index of its class."""
    answers: list[Any] = [_answers(tree, batch) for batch in rows.in_batches(tree)]
    return np.asarray(np.concatenate(answers))


def _answers(tree: Structure, rows: Rows) -> Floats | Ints:
    row, node, weight = destinations = apply(tree, rows)
    one_each = len(row) == rows.count
    if tree.classes:
        if one_each:
            return tree.labels[node]
        return winners(tree, destinations)
    numbers = line_values(tree, rows, row, node)
    return numbers if one_each else np.bincount(row, weight * numbers)


def estimates(tree: Structure, rows: Rows) -> Floats2:
    """Each row's probability of each class; or its number, as the only item."""
    if not tree.classes:
        return predict_encoded(tree, rows).astype(np.float64)[:, None]
    return np.concatenate([probabilities(tree, apply(tree, x)) for x in rows.in_batches(tree)])


def predict(tree: Structure, frame: pd.DataFrame) -> pd.Series:
    answers = predict_encoded(tree, Rows.of(tree, frame))
    values = pd.Series(tree.classes).array.take(np.asarray(answers)) if tree.classes else answers
    return pd.Series(values, frame.index, name=tree.target.name, copy=False)


def predict_proba(tree: Structure, frame: pd.DataFrame) -> pd.DataFrame:
    if not tree.classes:
        raise InputError("This tree predicts a number, so it has no class probabilities.")
    shares = estimates(tree, Rows.of(tree, frame))
    return pd.DataFrame(shares, frame.index, list(tree.classes), copy=False)
