"""A fitted tree: its nodes, how it was grown and pruned, and its predictions."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..base.arrays import Floats, Ints
from ..base.display import Displayed
from ..base.messages import InputError, Message
from ..data.columns import Column
from ..data.dataset import Dataset, encode_like
from ..data.encoding import UNSEEN
from ..data.reading import Table
from ..data.weights import class_named, rarer
from ..settings import Edit, Forced, Parts, Pruner
from . import prediction
from .imported import Imported
from .pruned import AlphaCurve, Comparison, Subtrees
from .structure import Structure

HOMEWORK_ROWS = 30

WRONG_TABLE = Message("This is not the table that the tree was grown from. Fit the tree again.")


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Tree(Structure, Displayed):
    parts: Parts
    unapplied: tuple[Forced, ...] = ()  # forced splits that no longer fit the tree or the table
    training_rows: Ints | None = None  # positions in the frame; a loaded tree has none
    training_weights: Floats | None = None  # of those rows, if no column of the frame has them
    checksums: frozenset[int] | None = None  # of those rows, one for each column
    pruning: Pruning | None = None
    unedited: Tree | None = None  # as pruning left it, if `settings.edits` came after
    edited: frozenset[int] = frozenset()  # nodes whose question or rows an edit made
    unapplied_edits: tuple[Edit, ...] = ()  # those that no longer fit the tree
    imported: Imported | None = None  # if scikit-learn grew it

    def __repr__(self) -> str:
        return f"<Tree for {self.target.name!r}: {self.n_leaves} leaves, depth {self.depth}>"

    def __getstate__(self) -> dict[str, Any]:
        """Without the cached properties."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """joblib can load arrays as read-only maps, which the compiled kernels do not take."""
        for name in ("splits", "summaries"):
            state[name] = state[name]._make(map(np.array, state[name]))
        vars(self).update(state)

    def predict(self, rows: pd.DataFrame | NDArray[Any]) -> pd.Series:
        """The class or number for each row. Columns are matched by name, or an array's by place."""
        return prediction.predict(self, prediction.framed(self, rows))

    def predict_proba(self, rows: pd.DataFrame | NDArray[Any]) -> pd.DataFrame:
        """Each class's probability for each row."""
        return prediction.predict_proba(self, prediction.framed(self, rows))

    def apply(self, rows: pd.DataFrame | NDArray[Any]) -> prediction.Destinations:
        """Every node where a row, or a share of it, ends."""
        return prediction.apply(self, prediction.Rows.of(self, prediction.framed(self, rows)))

    @cached_property
    def asked(self) -> tuple[Column, ...]:
        """The columns in the tree's questions and equations: all that a new row needs."""
        return tuple(self.columns[i] for i in prediction.used_columns(self))

    def read_like(self, table: Table) -> Tree:
        """The tree that reads cells as `table` was read. One fitted to its frame does already."""
        columns = (replace(c, spelling=table.spellings.get(c.name)) for c in self.columns)
        return replace(self, columns=tuple(columns))

    def encode(self, frame: pd.DataFrame) -> Dataset:
        """The rows that have a target, in this tree's codes."""
        return encode_like(frame, self.columns, self.target, self.settings)

    def training_data(self, frame: pd.DataFrame) -> Dataset:
        """The rows that grew the tree, encoded again from the frame that it was fitted to."""
        data = replace(self.encode(frame), fills=self.fills)
        if self.training_rows is not None and len(self.training_rows) < len(data):
            data = data.weighted(np.isin(data.rows, self.training_rows))
        if self.training_weights is not None and len(self.training_weights) == len(data):
            data = data.weighted(self.training_weights)
        same_cells = self.checksums is None or checksums(data) <= self.checksums
        if not (same_cells and np.isclose(data.total, self.weight[0], 1e-9)) or (
            self.classes and data.y.min() < 0
        ):
            raise InputError(WRONG_TABLE.template)
        return data

    def searchable_data(self, frame: pd.DataFrame) -> Dataset:
        """The training data, for a search for splits, which needs a code for every value."""
        data = self.training_data(frame)
        if self.checksums is None and (data.values[data.is_category] == UNSEEN).any():
            raise InputError(
                "A saved tree does not list all of its table's values, so it cannot be explained "
                "or grown further. Fit the tree again."
            )
        return data

    @property
    def grown(self) -> Tree:
        """The tree as it was before pruning and edits."""
        return self.pruning.grown if self.pruning else self.unedited or self

    @cached_property
    def positive(self) -> int | None:
        """The index of the class of interest: the chosen one, or else the rarer of two."""
        if self.settings.positive is not None:
            return class_named(self.target, self.settings.positive)
        return rarer(self.counts[0])

    @property
    def is_weighted(self) -> bool:
        """Whether a node's weight is something other than its number of rows."""
        return self.settings.weights is not None or bool(self.imported and self.imported.weighted)

    @property
    def is_homework(self) -> bool:
        """A small table for which nobody has asked about a class of interest, costs or weights."""
        asked = self.settings.positive is not None or self.settings.class_costs or self.is_weighted
        return bool(self.weight[0] <= HOMEWORK_ROWS) and not asked

    @cached_property
    def cost(self) -> Floats:
        """What cost-complexity pruning charges each node as a leaf."""
        return self.summaries.error if self.parts.cost == "error" else self.summaries.loss


def checksums(data: Dataset) -> frozenset[int]:
    """A number for each column that any other cell or target changes, and no order of the rows."""
    odd = pd.util.hash_array(data.y) | np.uint64(1)
    return frozenset(np.einsum("ij,j", data.values.view(np.uint64), odd).tolist())


@dataclass(frozen=True, eq=False)
class Pruning(Displayed):
    """The tree as it was grown, and the comparisons that cut it back."""

    method: Pruner
    grown: Tree
    steps: Sequence[Comparison]
    n_leaves: int  # that it left
    alpha: float | None = None
    subtrees: Subtrees | None = None
    curve: AlphaCurve | None = None  # if cross-validation chose alpha
    validation_weight: float = 0.0
    validation_error_before: float = 0.0  # of the grown tree; for pre-pruning, of the root alone
    origin: Ints | None = None  # after raising: where each node's split was grown, or -1

    def __repr__(self) -> str:
        return f"<Pruning by {self.method}: from {self.grown.n_leaves} leaves to {self.n_leaves}>"

    @property
    def sequence(self) -> pd.DataFrame | None:
        """The nested subtrees of cost-complexity pruning."""
        return self.subtrees.table if self.subtrees else None

    @cached_property
    def removed_at(self) -> Ints:
        """For each node of the grown tree, the index of the step that removes it, or -1."""
        tree, never = self.grown, len(self.steps)
        ends, gone, bypassed = np.full((3, tree.size), never)
        spared = np.zeros(tree.size, dtype=bool)  # on the way to a raised child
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

    @cached_property
    def leaves_left(self) -> Ints:
        """For each node of the grown tree, how many of its leaves there are after pruning."""
        is_leaf = self.grown.is_leaf.copy()
        is_leaf[[step.node for step in self.steps if step.verdict == "cut"]] = True
        return self.grown.subtree_sums(is_leaf & (self.removed_at < 0)).astype(np.int64)
