"""How a tree's nodes hang together. Its arrays go by node id."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

import numpy as np

from ..base.arrays import Flags, Floats, Ints
from ..base.messages import InputError
from .arrays import Splits
from .splits import children_of, cut

Order = Literal["depth", "level"]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Topology:
    """Pruning keeps node ids, so the arrays may hold nodes that the root no longer reaches."""

    splits: Splits
    forced: frozenset[int] = frozenset()

    @property
    def size(self) -> int:
        """The length of an array by node."""
        return len(self.splits.column)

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
        parent = np.full(self.size, -1)
        parent[self.ids[1:]] = np.repeat(self.ids, self.splits.n_children[self.ids])
        return parent

    @cached_property
    def depths(self) -> Ints:
        """Each node's depth, or -1 if the root does not reach it."""
        depths = np.full(self.size, -1)
        depths[self.ids] = np.repeat(np.arange(len(self.levels)), [len(x) for x in self.levels])
        return depths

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
        chosen = np.zeros(self.size, bool)
        chosen[[node for node in self.forced if node < self.size]] = True
        return (self.subtree_sums(chosen) > 0) & ~self.is_leaf if self.forced else chosen

    def subtree_sums(self, amount: Floats | Flags) -> Floats:
        """For each node, the sum of `amount` over it and all below it."""
        total = amount.astype(np.float64)
        for level in reversed(self.levels[1:]):
            np.add.at(total, self.parent.take(level), total.take(level))
        return total

    def fall(self, amount: Floats) -> Floats:
        """For each split, its own `amount` less its children's; 0 at a leaf."""
        below = self.ids[1:]
        children = np.bincount(self.parent[below], amount[below], minlength=len(amount))
        return np.where((self.depths >= 0) & ~self.is_leaf, amount - children, 0.0)

    def order(self, how: Order = "depth") -> list[int]:
        """The node ids, depth-first or level by level."""
        if how == "level":
            return list(self.ids.tolist())
        if how != "depth":
            raise InputError("The order is “depth” or “level”, and cannot be “{how}”.", how=how)
        first, count, child = (
            x.tolist() for x in (self.splits.first_child, self.splits.n_children, self.splits.child)
        )
        order, waiting = [], [0]
        while waiting:
            order.append(node := waiting.pop())
            waiting += child[first[node] : first[node] + count[node]][::-1]
        return order

    def children(self, id: int) -> list[int]:
        first = self.splits.first_child[id]
        return list(self.splits.child[first : first + self.splits.n_children[id]].tolist())

    def checked(self, id: int) -> int:
        if not (0 <= id < self.size and self.depths[id] >= 0):
            raise InputError("This tree has no node {id}. The root is node 0.", id=id)
        return int(id)

    def lineage(self, id: int) -> list[int]:
        """The ids from the root down to this node."""
        ids = [self.checked(id)]
        while ids[-1]:
            ids.append(int(self.parent[ids[-1]]))
        return ids[::-1]

    def with_leaves(self, leaves: Flags) -> Self:
        """The tree with these nodes made leaves, under the same ids."""
        return replace(self, splits=cut(self.splits, leaves))
