"""Cost-complexity pruning: the smallest subtree that minimises cost + α · leaves (Breiman)."""

import heapq
from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import repeat

import numpy as np
import pandas as pd

from ..dataset import Dataset
from ..folds import folds
from ..growth.grower import expect_fits, grow
from ..kernels.arrays import Floats, Ints
from ..messages import Message
from ..progress import stage
from ..settings import TOLERANCE
from ..tree import Tree
from .held_out import held_out
from .record import Comparison, Pruning, Verdict

FOLDS = 10
NEARLY = 1 + 10 * TOLERANCE  # alphas within this factor are equal

Link = tuple[float, int, float, int]
"""−alpha (so that a heap gives the largest first), the node, the cost saved, the leaves added."""


@dataclass(frozen=True, eq=False)
class WeakestLinks:
    """Each split's critical alpha: the price of a leaf at which it is cut. Found in one pass."""

    tree: Tree

    @cached_property
    def links(self) -> list[Link]:
        """The subtrees that are cut whole, weakest first.

        A subtree's alpha is the cost that it saves per leaf that it adds. Any link below it with
        an alpha as high would still stand when it is cut, so it counts as part of it.
        """
        tree, fall = self.tree, self.tree.fall(self.tree.cost)
        scale = self.tree.cost if tree.parts.regression else tree.weight
        fall[fall <= TOLERANCE * scale] = 0.0
        nodes = tree.ids[~(tree.is_leaf | tree.pinned)[tree.ids]][::-1]
        parents = np.where(tree.pinned[tree.parent], -1, tree.parent)
        fields = (parents, fall, tree.splits.n_children - 1)
        below: dict[int, list[Link]] = {-1: []}
        for node, parent, saved, added in zip(
            nodes.tolist(), *(f[nodes].tolist() for f in fields), strict=True
        ):
            heap = below.pop(node, [])
            while heap and -heap[0][0] * NEARLY >= saved / added:
                _, _, more_saved, more_added = heapq.heappop(heap)
                saved, added = saved + more_saved, added + more_added
            heapq.heappush(heap, (-saved / added, node, saved, added))
            small, below[parent] = sorted((below.get(parent, []), heap), key=len)
            for link in small:
                heapq.heappush(below[parent], link)
        return sorted(below[-1], key=lambda link: (-link[0], link[1]))

    @cached_property
    def alpha(self) -> Floats:
        """By node, per training row: from this price on, the node asks no question."""
        tree = self.tree
        alpha = np.where(tree.is_leaf, 0.0, np.inf)
        alpha[[link[1] for link in self.links]] = [-link[0] / tree.weight[0] for link in self.links]
        for level in tree.levels[1:]:
            alpha[level] = np.minimum(alpha[level], alpha[tree.parent[level]])
        return alpha

    def standing(self, amount: Floats | Ints, alphas: Floats) -> Floats:
        """At each of the alphas, the sum of `amount` over the splits that are not yet cut."""
        order = np.argsort(-self.alpha)
        count = np.searchsorted(-self.alpha[order], -alphas * NEARLY)
        return np.append(0.0, np.cumsum(amount[order]))[count]

    @cached_property
    def sequence(self) -> pd.DataFrame:
        """Each subtree's least alpha, its leaves, and its cost and error per training row."""
        tree, alphas = self.tree, np.unique(self.alpha[self.alpha < np.inf])
        alphas = alphas[np.append(True, alphas[1:] > alphas[:-1] * NEARLY)]

        def per_row(amount: Floats) -> Floats:
            left = amount[0] - self.standing(tree.fall(amount), alphas)
            shares: Floats = np.maximum(left, 0) / tree.weight[0]
            return shares

        leaves = 1 + self.standing(tree.splits.n_children - 1, alphas).astype(int)
        cost, error = per_row(self.tree.cost), per_row(tree.summaries.error)
        return pd.DataFrame({"alpha": alphas, "leaves": leaves, "cost": cost, "error": error})

    @cached_property
    def comparisons(self) -> dict[Verdict, tuple[Comparison, ...]]:
        """Every link as it reads when cut and when kept, so that a new alpha only slices them."""
        nodes, saved, added = (np.array([link[i] for link in self.links]) for i in (1, 2, 3))
        nodes = nodes.astype(np.int64)
        cost, weight, alpha = self.tree.cost[nodes], self.tree.weight[nodes], self.alpha[nodes]
        fields = [x.tolist() for x in (cost, np.maximum(cost - saved, 0), added + 1, weight, alpha)]
        return {
            verdict: tuple(map(Comparison, nodes.tolist(), repeat(verdict), *fields))
            for verdict in ("cut", "keep")
        }

    def prune(self, alpha: float, curve: "AlphaCurve | None" = None) -> Tree:
        tree, cut = self.tree, self.alpha <= alpha * NEARLY
        count = bisect_left(self.links, True, key=lambda link: not cut[link[1]])
        steps = self.comparisons["cut"][:count] + self.comparisons["keep"][count:]
        record = Pruning("cost_complexity", tree, steps, alpha, self, curve)
        return replace(tree.with_leaves(cut & ~tree.pinned), pruning=record)


@dataclass(frozen=True, eq=False)
class AlphaCurve:
    table: pd.DataFrame  # the sequence, with each subtree's cv_error and its standard error cv_se
    minimum: float  # the alpha of the smallest subtree with the least cross-validated error
    one_se: float  # and of the smallest within one standard error of that


def cross_validate(links: WeakestLinks, data: Dataset) -> AlphaCurve:
    """Grow a tree without each fold, and prune it at the geometric middle of each alpha range."""
    tree, alphas = links.tree, links.sequence["alpha"].to_numpy()
    middles = np.append(np.sqrt(alphas[:-1]) * np.sqrt(alphas[1:]), np.finfo(float).max / 2)
    error, squared = np.zeros((2, len(alphas)))
    expect_fits(data, tree.settings, FOLDS)
    held_rows = folds(data, FOLDS, tree.settings.seed) if len(data) > 1 else []
    for k, rows in enumerate(held_rows):
        with stage(Message("Choosing the size by cross-validation"), k, len(held_rows)):
            fold = WeakestLinks(grow(data.take(~rows), tree.settings, tree.parts))
        held = held_out(fold.tree, data.take(rows))
        error += held.as_leaf[0] - fold.standing(held.saved, middles)
        squared += held.as_leaf_squared[0] - fold.standing(held.saved_squared, middles)
    error, squared = np.maximum(error, 0) / len(data), squared / len(data)
    se = np.sqrt(np.maximum(squared - error**2, 0) / len(data))
    noise = TOLERANCE * error.max()
    best = np.flatnonzero(error <= error.min() + noise)[-1]
    simple = np.flatnonzero(error <= error[best] + se[best] + noise)[-1]
    table = links.sequence.assign(cv_error=error, cv_se=se)
    return AlphaCurve(table, float(alphas[best]), float(alphas[simple]))


def cost_complexity(tree: Tree, data: Dataset) -> Tree:
    links, settings = WeakestLinks(tree), tree.settings
    if settings.alpha is not None:
        return links.prune(settings.alpha)
    curve = cross_validate(links, data)
    return links.prune(curve.one_se if settings.alpha_rule == "one_se" else curve.minimum, curve)
