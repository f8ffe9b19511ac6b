"""A fitted tree: a frozen value over flat arrays, indexed by node id."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal

import numpy as np
import pandas as pd

from . import prediction
from .dataset import Dataset, encode_like
from .kernels.arrays import Flags, Floats, Ints, Splits
from .messages import InputError, Message
from .nodes import Branch, Column, Condition, Label, Node
from .settings import Forced, Parts, Path, Settings
from .splits import children_of, cut, split_at
from .summaries import Summaries

if TYPE_CHECKING:
    from .pruning.record import Pruning
    from .reading import Table

WRONG_TABLE = Message("This is not the table that the tree was grown from. Fit the tree again.")


@dataclass(frozen=True, eq=False, repr=False)
class Tree:
    """Pruning keeps node ids, so the arrays may hold nodes that the root no longer reaches."""

    columns: tuple[Column, ...]
    target: Column
    settings: Settings
    parts: Parts
    splits: Splits
    summaries: Summaries
    fills: Mapping[int, float] | None = None  # a model tree's regressors, and their means
    forced: frozenset[int] = frozenset()
    unapplied: tuple[Forced, ...] = ()  # forced splits that no longer fit the tree or the table
    training_rows: Ints | None = None  # positions in the frame; a loaded tree has none
    pruning: "Pruning | None" = None

    def __repr__(self) -> str:
        return f"<Tree for {self.target.name!r}: {self.n_leaves} leaves, depth {self.depth}>"

    def _repr_svg_(self) -> str:
        """In a notebook, a tree shows as its picture."""
        from .export.dot import to_svg

        return to_svg(self)

    def predict(self, rows: pd.DataFrame) -> pd.Series:
        """The class or number for each row. Columns are matched by name."""
        return prediction.predict(self, rows)

    def predict_proba(self, rows: pd.DataFrame) -> pd.DataFrame:
        """Each class's probability for each row."""
        return prediction.predict_proba(self, rows)

    def landings(self, rows: pd.DataFrame) -> prediction.Landings:
        """Every node where a row, or a share of it, ends."""
        return prediction.land(self, prediction.Rows.of(self, rows))

    def read_like(self, table: "Table") -> "Tree":
        """The tree whose exports take raw cells as the reader took those of `table`."""
        columns = (replace(c, spelling=table.spellings.get(c.name)) for c in self.columns)
        return replace(self, columns=tuple(columns))

    def training_data(self, frame: pd.DataFrame) -> Dataset:
        """The rows that grew the tree, encoded again from the frame that it was fitted to."""
        data = replace(encode_like(frame, self.columns, self.target), fills=self.fills)
        if self.training_rows is not None and len(self.training_rows) < len(data):
            data = data.take(np.isin(data.rows, self.training_rows))
        if len(data) != round(self.weight[0]) or (self.classes and data.y.min() < 0):
            raise InputError(WRONG_TABLE.template)
        return data

    @property
    def classes(self) -> tuple[Label, ...]:
        return self.target.values

    @property
    def grown(self) -> "Tree":
        """The tree as it was before pruning."""
        return self.pruning.grown if self.pruning else self

    @cached_property
    def levels(self) -> list[Ints]:
        """The ids at each depth, from left to right."""
        levels = [np.zeros(1, np.int64)]
        while len(below := children_of(self.splits, levels[-1])):
            levels.append(below)
        return levels

    @cached_property
    def ids(self) -> Ints:
        """The nodes that the root reaches, level by level."""
        return np.concatenate(self.levels)

    @cached_property
    def parent(self) -> Ints:
        parent = np.full(len(self.weight), -1)
        parent[self.ids[1:]] = np.repeat(self.ids, self.splits.n_children[self.ids])
        return parent

    @cached_property
    def depths(self) -> Ints:
        """Each node's depth, or -1 if the root does not reach it."""
        depths = np.full(len(self.weight), -1)
        depths[self.ids] = np.repeat(np.arange(len(self.levels)), [len(x) for x in self.levels])
        return depths

    @property
    def weight(self) -> Floats:
        return self.summaries.weight

    @cached_property
    def cost(self) -> Floats:
        """What cost-complexity pruning charges each node as a leaf."""
        return self.summaries.error if self.settings.cost == "error" else self.summaries.loss

    @cached_property
    def is_leaf(self) -> Flags:
        return (self.splits.column < 0) & (self.depths >= 0)

    @cached_property
    def leaves_below(self) -> Ints:
        return self.subtree_sums(self.is_leaf).astype(np.int64)

    @property
    def n_nodes(self) -> int:
        return len(self.ids)

    @property
    def n_leaves(self) -> int:
        return int(self.is_leaf.sum())

    @property
    def depth(self) -> int:
        return len(self.levels) - 1

    @cached_property
    def pinned(self) -> Flags:
        """Splits chosen by hand, and those above a choice by hand. Nothing prunes these."""
        chosen = np.isin(np.arange(len(self.weight)), list(self.forced))
        return (self.subtree_sums(chosen) > 0) & ~self.is_leaf if self.forced else chosen

    def subtree_sums(self, amount: Floats | Flags) -> Floats:
        """For each node, the sum of `amount` over it and all below it."""
        total = amount.astype(np.float64)
        for level in reversed(self.levels[1:]):
            np.add.at(total, self.parent[level], total[level])
        return total

    def fall(self, amount: Floats) -> Floats:
        """For each split, its own `amount` less its children's; 0 at a leaf."""
        below = self.ids[1:]
        children = np.bincount(self.parent[below], amount[below], minlength=len(amount))
        return np.where((self.depths >= 0) & ~self.is_leaf, amount - children, 0.0)

    def order(self, how: Literal["depth", "level"] = "depth") -> list[int]:
        """The node ids, depth-first or level by level."""
        if how == "level":
            return list(self.ids.tolist())
        first, count, child = (
            x.tolist() for x in (self.splits.first_child, self.splits.n_children, self.splits.child)
        )
        order, waiting = [], [0]
        while waiting:
            order.append(node := waiting.pop())
            waiting += child[first[node] : first[node] + count[node]][::-1]
        return order

    def node(self, id: int) -> Node:
        if not (0 <= id < len(self.weight) and self.depths[id] >= 0):
            raise InputError("This tree has no node {id}. The root is node 0.", id=id)
        branches: tuple[Branch, ...] = ()
        if split := split_at(self.splits, id):
            weights = [float(self.weight[child]) for child in split.children]
            edges = zip(split.conditions(self.columns), split.children, weights, strict=True)
            total = sum(weights)
            branches = tuple(Branch(edge, child, weight / total) for edge, child, weight in edges)
        return Node(
            id=int(id),
            parent=int(self.parent[id]) if id else None,
            depth=int(self.depths[id]),
            summary=self.summaries.at(id, self.columns, self.target, self.fills),
            branches=branches,
            forced=id in self.forced,
            room=split.room if split else 0.0,
        )

    def lineage(self, id: int) -> list[int]:
        """The ids from the root down to this node."""
        ids = [self.node(id).id]
        while ids[-1]:
            ids.append(int(self.parent[ids[-1]]))
        return ids[::-1]

    def conditions(self, id: int) -> tuple[Condition, ...]:
        """The answers on the way from the root to this node."""
        return tuple(
            next(b.condition for b in self.node(self.parent[node]).branches if b.child == node)
            for node in self.lineage(id)[1:]
        )

    def path(self, id: int) -> Path:
        """The key under which a `Forced` split finds this node."""
        return tuple(condition.key for condition in self.conditions(id))

    def importance(self) -> pd.Series:
        """Each column's share of the impurity that the tree removes."""
        asks = self.ids[~self.is_leaf[self.ids]]
        removed = np.maximum(self.fall(self.summaries.loss)[asks], 0)
        totals = np.bincount(self.splits.column[asks], removed, minlength=len(self.columns))
        return pd.Series(totals / (totals.sum() or 1), [column.name for column in self.columns])

    def with_leaves(self, leaves: Flags) -> "Tree":
        """The tree with these nodes made leaves, under the same ids."""
        return replace(self, splits=cut(self.splits, leaves))
