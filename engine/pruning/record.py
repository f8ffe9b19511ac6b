"""What a pruned tree remembers about its pruning."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np
import pandas as pd

from ..kernels.arrays import Ints
from ..settings import Pruner
from ..splits import children_of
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
        removed = np.full(len(self.grown.weight), -1)
        bypassed = np.zeros(len(removed), dtype=bool)  # gone, but with a raised child still there
        for index, step in enumerate(self.steps):
            if step.verdict == "keep":
                continue
            spared = step.branch if step.verdict == "raise" else -1
            nodes = np.array([step.node])
            while len(nodes := children_of(self.grown.splits, nodes)):
                nodes = nodes[(nodes != spared) & ((removed[nodes] < 0) | bypassed[nodes])]
                removed[nodes[removed[nodes] < 0]] = index
            if step.verdict == "raise":
                removed[step.node], bypassed[step.node] = index, True
        return removed
