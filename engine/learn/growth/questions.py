"""From the best splits that a search found to the questions that nodes ask."""

from typing import NamedTuple

import numpy as np

from ...base.arrays import Floats, Ints
from ...data.dataset import Dataset
from ...tree.arrays import Level, Splits
from ..kernels.arrays import BestSplits
from ..kernels.nodes import record_splits
from ..policies import Policy


class Questions(NamedTuple):
    """Any threshold between two neighbouring values parts the rows alike. So each is put at the
    lower value for now, and all of a tree's are placed at once when it has grown."""

    splits: Splits
    above: Floats  # the higher value; not finite where there is no threshold to place

    def placed(self, data: Dataset, policy: Policy) -> Splits:
        splits, cuts = self.splits, np.flatnonzero(self.above < np.inf)
        below, above = splits.threshold[cuts], self.above[cuts]
        threshold, margin = splits.threshold.copy(), splits.margin.copy()
        threshold[cuts] = placed = policy.thresholds(data, splits.column[cuts], below, above)
        margin[cuts] = np.minimum(placed - below, above - placed)
        return splits._replace(threshold=threshold, margin=margin)


def ask(best: BestSplits, level: Level, nodes: Ints, columns: Ints, data: Dataset) -> Questions:
    """The best split of columns[i] at nodes[i], or a leaf for −1. Children are numbered from 0."""
    size, most_values = len(nodes), min(best.code.size, len(nodes) * len(level.row))
    splits = Splits(
        column=columns,
        threshold=np.empty(size),
        margin=np.zeros(size),
        blank=np.empty(size, np.int64),
        other=np.empty(size, np.int64),
        first_child=np.empty(size, np.int64),
        n_children=np.zeros(size, np.int64),
        first_value=np.empty(size, np.int64),
        n_values=np.zeros(size, np.int64),
        child=np.empty(0, np.int64),
        code=np.empty(most_values, np.int32),
        branch=np.empty(most_values, np.int32),
    )
    above = np.empty(size)
    n_children, n_values = record_splits(best, nodes, level.start, data.is_category, splits, above)
    code, branch = splits.code[:n_values].copy(), splits.branch[:n_values].copy()
    return Questions(splits._replace(child=np.arange(n_children), code=code, branch=branch), above)
