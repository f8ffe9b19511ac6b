"""A tree's leaves as segments of a table, best first, and the rows in each."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

import numpy as np
import pandas as pd

from ..base import display
from ..base.arrays import Floats, Ints
from ..base.messages import InputError
from ..data.dataset import Dataset
from ..evaluation.scores import wilson
from ..tree import Tree, wording
from ..tree.nodes import Condition
from ..tree.prediction import Rows, apply
from .rules import Rule, rules_at

MOST_ROWS = (0.1, 0.9)  # the quantiles between which "most rows" lie
JUST_UNDER = 1 - 1e-9  # so that rounding never takes a quantile on to the next row


class Segments(pd.DataFrame):
    """A DataFrame that a notebook shows in words, until it is changed. A slice is a plain one."""

    _made: tuple[Tree, pd.DataFrame] | None = None

    def _repr_html_(self) -> str | None:
        if self._made and self.equals(self._made[1]):
            return display.html(self, self._made[0])
        return cast(str | None, cast(Any, super())._repr_html_())  # the stubs leave it out


def ranked_leaves(tree: Tree) -> Ints:
    """The leaves' ids, by falling rate or mean on the training rows; on a tie, the larger first.

    Segment 1 is the first. The order needs no table, so every export numbers segments alike.
    """
    leaves = tree.ids[tree.is_leaf[tree.ids]]
    value = tree.summaries.value[leaves, 0]
    if tree.classes:
        value = np.round(
            tree.counts[leaves, _counted_class(tree)[leaves]] / tree.weight[leaves], 12
        )
    return leaves[np.lexsort((-tree.weight[leaves], -value))]


def segment_numbers(tree: Tree) -> Ints:
    """By node, its segment's number; 0 for a node that is no leaf."""
    numbers = np.zeros(tree.size, np.int64)
    numbers[ranked_leaves(tree)] = np.arange(1, tree.n_leaves + 1)
    return numbers


def segment_names(tree: Tree) -> dict[int, str]:
    """By leaf, the name that it was given by hand."""
    return {node: name for node, name in tree.names.items() if tree.is_leaf[node]}


def as_in_table(condition: Condition) -> Condition:
    """The condition without "or blank", if its column has no blanks."""
    return replace(condition, blank=condition.blank and condition.column.has_blanks)


def segments(
    tree: Tree, frame: pd.DataFrame, test: pd.DataFrame | None = None, say: wording.Say = str
) -> pd.DataFrame:
    """A row for each leaf, best first, with what was observed there in `frame`.

    Of the tree's own table, only the rows that grew it are counted. The `held_out` columns are
    there if some rows had no say in the tree: those of `test`, or else those that were set aside.
    """
    leaves = ranked_leaves(tree)
    data, unseen = _seen_and_unseen(tree, frame)
    unseen = unseen if test is None else tree.encode(test)
    rules, here = rules_at(tree, leaves.tolist()), _Observed(tree, data)
    columns: dict[str, object] = {
        "segment": np.arange(1, len(leaves) + 1),
        **({"name": [rule.name for rule in rules]} if segment_names(tree) else {}),
        "rule": [premise(rule, say) for rule in rules],
        "rows": here.rows[leaves],
        "share": here.rows[leaves] / data.total,
    }
    measure, mean = "rate" if tree.classes else "mean", here.mean()
    if tree.classes:
        low, high = wilson(mean, here.effective_rows)
        overall = data.class_weights[_counted_class(tree)] / data.total
        lift = mean / np.where(overall > 0, overall, np.nan)
        captured = np.nan_to_num(lift * here.rows / data.total)
        figures = {"rate": mean, "low": low, "high": high, "lift": lift, "captured": captured}
        figures["probability"] = tree.probabilities[np.arange(tree.size), _counted_class(tree)]
    else:
        figures = {
            "mean": mean,
            "low": here.quantile(MOST_ROWS[0]),
            "high": here.quantile(MOST_ROWS[1]),
        }
    if unseen:
        there = _Observed(tree, unseen)
        figures |= {"held_out_rows": there.rows, f"held_out_{measure}": there.mean()}
    columns |= {name: by_node[leaves] for name, by_node in figures.items()}
    columns |= {"prediction": [rule.summary.prediction for rule in rules], "node": leaves}
    found = Segments(columns)
    found._made = tree, found.copy()
    return found


def rows_at(tree: Tree, frame: pd.DataFrame, node_id: int) -> pd.Series:
    """The weight at a node of each training row that reaches it, by position in the frame."""
    data = tree.training_data(frame)
    weight = _weights_at(tree, data, {tree.checked(node_id): 1.0})
    return pd.Series(weight, data.rows)[weight > 0]


def usual_range(tree: Tree, frame: pd.DataFrame, ends: Mapping[int, float]) -> tuple[float, float]:
    """The range of a numeric target that holds most training rows where a row ends.

    `ends` gives the share of that row at each node, and each node's rows count by that share.
    """
    data = tree.training_data(frame)
    weight = _weights_at(tree, data, {node: ends[node] / tree.weight[node] for node in ends})
    shares = np.multiply(MOST_ROWS, JUST_UNDER)
    low, high = np.quantile(data.y, shares, weights=weight, method="inverted_cdf")
    return float(low), float(high)


def _weights_at(tree: Tree, data: Dataset, times: Mapping[int, float]) -> Floats:
    """Each row's weight at these nodes, with each node counted so many times."""
    factor = np.zeros(tree.size)
    factor[list(times)] = list(times.values())
    for level in tree.levels[1:]:
        factor[level] += factor[tree.parent[level]]
    row, node, share = apply(tree, Rows.of(tree, data))
    return np.bincount(row, share * factor[node], len(data)) * data.weight


def premise(rule: Rule, say: wording.Say) -> str:
    """A segment's rule in words, which say nothing of blanks that the table does not have."""
    clauses = (replace(c, condition=as_in_table(c.condition)) for c in rule.clauses)
    return replace(rule, clauses=tuple(clauses)).premise(say)


def _counted_class(tree: Tree) -> Ints:
    """By node, the class whose rate is told: that of interest, or else the node's own."""
    return tree.labels if tree.positive is None else np.full(tree.size, tree.positive)


def _seen_and_unseen(tree: Tree, frame: pd.DataFrame) -> tuple[Dataset, Dataset | None]:
    """Validation rows that pruned the tree are neither."""
    every = tree.encode(frame)
    with suppress(InputError):  # any other table is counted whole
        seen = tree.training_data(frame)
        unseen = every.weighted(~np.isin(every.rows, seen.rows))
        return seen, None if tree.parts.needs_validation else unseen
    return every, None


class _Observed:
    """A table's rows where they end in a tree. Its arrays go by node, with NaN where none does."""

    def __init__(self, tree: Tree, data: Dataset) -> None:
        row, self.node, share = apply(tree, Rows.of(tree, data))
        self.tree, self.y, self.weight = tree, data.y[row], share * data.weight[row]
        self.rows = self._sum(1.0)

    def mean(self) -> Floats:
        """The mean target, or the rate of the class that is counted at the node."""
        y = 1.0 * (self.y == _counted_class(self.tree)[self.node]) if self.tree.classes else self.y
        return self._per_row(self._sum(y))

    @property
    def effective_rows(self) -> Floats:
        """Kish's (Σ w)² / Σ w²: a heavy row tells no more than a light one."""
        return self.rows / self._per_row(self._sum(self.weight))

    def quantile(self, share: float) -> Floats:
        order = np.lexsort((self.y, self.node))
        before = np.cumsum(self.rows) - self.rows
        place = np.searchsorted(
            np.cumsum(self.weight[order]), before + share * self.rows * JUST_UNDER
        )
        return np.where(self.rows > 0, self.y[order].take(place, mode="clip"), np.nan)

    def _sum(self, amount: Floats | float) -> Floats:
        return np.bincount(self.node, self.weight * amount, self.tree.size).astype(np.float64)

    def _per_row(self, total: Floats) -> Floats:
        return total / np.where(self.rows > 0, self.rows, np.nan)
