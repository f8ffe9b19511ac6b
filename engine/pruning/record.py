"""What a pruned tree remembers about its pruning."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np
import pandas as pd

from ..kernels.arrays import Ints
from ..settings import Pruner
from ..tree import Tree

if TYPE_CHECKING:
    from .cost_complexity import AlphaCurve, WeakestLinks

Verdict = Literal["keep", "cut", "raise"]


class Comparison(NamedTuple):
    """A subtree against a leaf in its place: by cost, validation error or estimated errors."""

    node: int  # in the grown tree
    verdict: Verdict
    as_leaf: float
    as_subtree: float
    leaves: int  # of the subtree
    weight: float  # of the rows compared
    alpha: float | None = None  # cost-complexity: the price per row at which the two cost the same
    errors: float | None = None  # error-based: the leaf's training errors,
    as_branch: float | None = None  # the estimate with the heaviest child raised,
    branch: int | None = None  # and that child, in the grown tree


@dataclass(frozen=True, eq=False)
class Pruning:
    method: Pruner
    grown: Tree
    steps: Sequence[Comparison]
    alpha: float | None = None
    links: "WeakestLinks | None" = None
    curve: "AlphaCurve | None" = None  # if cross-validation chose alpha
    validation_weight: float = 0.0
    validation_error_before: float = 0.0  # of the grown tree; for pre-pruning, of the root alone
    origin: Ints | None = None  # after raising: where each node's split was grown, or -1

    @property
    def sequence(self) -> pd.DataFrame | None:
        """The nested subtrees of cost-complexity pruning."""
        return self.links.sequence if self.links else None

    @cached_property
    def removed_at(self) -> Ints:
        """For each node of the grown tree, the index of the step that removes it, or -1."""
        tree, never = self.grown, len(self.steps)
        ends, gone, bypassed = np.full((3, len(tree.weight)), never)
        spared = np.zeros(len(tree.weight), dtype=bool)  # on the way to a raised child
        for index, step in enumerate(self.steps):
            if step.verdict != "keep":
                ends[step.node] = index
            if step.verdict == "raise" and (node := step.branch):
                bypassed[step.node] = index
                while node != step.node:
                    spared[node], node = True, int(tree.parent[node])
        for level in tree.levels[1:]:
            parent = tree.parent[level]
            gone[level] = np.minimum(gone[parent], np.where(spared[level], never, ends[parent]))
        removed = np.minimum(gone, bypassed)
        return np.where(removed < never, removed, -1)
