"""C4.5's pruning: by a pessimistic estimate of the errors, with subtree raising."""

from dataclasses import replace
from statistics import NormalDist

import numpy as np

from ...base.arrays import Floats, Ints, offsets
from ...base.messages import Message
from ...base.progress import report
from ...data.dataset import Dataset
from ...tree import Pruning, Tree
from ...tree.arrays import Level
from ...tree.levels import at_root, only, walk
from ...tree.pruned import Comparison
from ...tree.splits import children_of, cut, select
from ..growth.budget import Budget
from ..growth.tallies import tally
from .raising import with_all_branches, without_empty_branches

MARGIN = 0.1 + 1e-6
"""The simpler tree wins unless it is worse by more than a tenth of an error."""


def estimated_errors(n: Floats, errors: Floats, confidence: float) -> Floats:
    """U(N, e): N times the upper confidence limit of the error rate that e of N suggests."""
    z = NormalDist().inv_cdf(1 - confidence)
    n, empty = np.maximum(n, 1e-100), n < 1e-6

    def upper(e: Floats) -> Floats:
        f = np.minimum((e + 0.5) / n, 1)
        rate = (f + z**2 / (2 * n) + z * np.sqrt(f * (1 - f) / n + z**2 / (4 * n**2))) / (
            1 + z**2 / n
        )
        return np.where(e + 0.5 >= n, np.maximum(n, e), n * rate)

    if_none, if_some = n * (1 - confidence ** (1 / n)), upper(np.maximum(errors, 1))
    return np.where(empty, 0.0, if_none + np.minimum(errors, 1) * (if_some - if_none))


def error_based(tree: Tree, data: Dataset) -> Tree:
    return _Pruner(tree, data).prune()


class _Pruner:
    """Judges a whole level of nodes at a time, children first."""

    def __init__(self, tree: Tree, data: Dataset) -> None:
        self.tree, self.data, self.budget = tree, data, Budget(data)
        self.splits = with_all_branches(tree, self.budget)
        size, self.steps = len(self.splits.column), list[Comparison]()
        self.origin = np.where(np.arange(size) < tree.size, np.arange(size), -1)
        self.weight, self.estimate, self.leaves = np.zeros((3, size))  # of each subtree

    def prune(self) -> Tree:
        waiting = self.levels_from(at_root(self.data))
        while waiting:
            report(Message("Pruning"), max(1 - len(waiting) / len(self.tree.levels), 0))
            self.budget.check_time(self.tree.depth // 2)
            waiting += self.levels_from(self.judge(waiting.pop()))
        pruned, origin = without_empty_branches(self.tree, self.splits, self.data, self.origin)
        record = Pruning(
            "error_based", self.tree, tuple(self.steps), pruned.n_leaves, origin=origin
        )
        return replace(pruned, pruning=record)

    def levels_from(self, top: Level) -> list[Level]:
        return [level for level, _ in walk(self.splits, self.data.values, top)]

    def as_leaves(self, level: Level) -> tuple[Floats, Floats, Floats]:
        """Each node's weight, training errors and estimated errors."""
        summaries = tally(self.data, self.tree.parts, level).summaries
        weight, errors = summaries.weight, np.maximum(summaries.error, 0)
        return weight, errors, estimated_errors(weight, errors, self.tree.settings.confidence)

    def as_subtrees(self, level: Level) -> Floats:
        """The estimated errors of each node's subtree, if it had these rows."""
        total, top = np.zeros(len(level.node)), np.arange(len(level.node))
        for below, _ in walk(self.splits, self.data.values, level):
            n_children = self.splits.n_children[below.node]
            np.add.at(total, top, self.as_leaves(below)[2] * (n_children == 0))
            top = np.repeat(top, n_children)
        return total

    def judge(self, level: Level) -> Level:
        """Keep, cut or raise at each node. Return the raised ones, which need pruning again."""
        weight, errors, estimate = self.as_leaves(level)
        self.weight[level.node], self.estimate[level.node] = weight, estimate
        self.leaves[level.node] = weight > 0
        asks = self.splits.n_children[level.node] > 0
        level, as_leaf = only(level, asks), estimate[asks]
        if not len(nodes := level.node):
            return level

        children, first = children_of(self.splits, nodes), offsets(self.splits.n_children[nodes])
        as_subtree = np.add.reduceat(self.estimate[children], first[:-1])
        leaves = np.add.reduceat(self.leaves[children], first[:-1])
        heaviest = children[_last_largest(self.weight[children], first)]
        as_branch = self.as_subtrees(level._replace(node=heaviest))

        free = ~self.tree.pinned[self.origin[nodes]]
        to_cut = free & (as_leaf <= np.minimum(as_subtree, as_branch) + MARGIN)
        to_raise = free & ~to_cut & (as_branch <= as_subtree + MARGIN)
        verdict = np.select([to_cut, to_raise], ["cut", "raise"], "keep")
        fields = (
            *(self.origin[nodes], verdict, as_leaf, as_subtree, leaves.astype(int), weight[asks]),
            *(np.full(len(nodes), None), errors[asks], as_branch, self.origin[heaviest]),
        )
        self.steps += map(Comparison, *(field.tolist() for field in fields), strict=True)

        self.estimate[nodes] = np.where(to_cut, as_leaf, as_subtree)
        self.leaves[nodes] = np.where(to_cut, 1, leaves)
        source = np.arange(len(self.origin))
        source[nodes[to_raise]] = heaviest[to_raise]
        self.origin = self.origin[source]
        self.splits = cut(
            select(self.splits, source), np.isin(np.arange(len(source)), nodes[to_cut])
        )
        return only(level, to_raise)


def _last_largest(weight: Floats, first: Ints) -> Ints:
    """The index of the largest weight in each range; on a tie, the last."""
    most = np.repeat(np.maximum.reduceat(weight, first[:-1]), np.diff(first))
    index = np.where(weight >= most - 1e-6, np.arange(len(weight)), -1)
    return np.maximum.reduceat(index, first[:-1])
