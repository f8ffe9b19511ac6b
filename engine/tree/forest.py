"""Many trees that answer together, by the mean of their probabilities or their numbers."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import pandas as pd
from numpy.typing import NDArray

from ..base.arrays import Floats2
from ..base.messages import InputError
from ..data.columns import Label
from ..data.dataset import encode_column, named_like
from .prediction import Rows, estimates, framed, used_columns
from .summaries import majority
from .tree import Tree


@dataclass(frozen=True, eq=False)
class Forest:
    trees: tuple[Tree, ...]

    def __repr__(self) -> str:
        return f"<Forest for {self.trees[0].target.name!r}: {len(self.trees)} trees>"

    @property
    def classes(self) -> tuple[Label, ...]:
        return self.trees[0].classes

    def predict(self, rows: pd.DataFrame | NDArray[Any]) -> pd.Series:
        """The class of least expected cost, or the number, for each row."""
        tree = self.trees[0]
        rows = framed(tree, rows)
        mean = self._mean(rows)
        if not self.classes:
            return pd.Series(mean[:, 0], rows.index, name=tree.target.name)
        labels = pd.Series(self.classes).array.take(majority(tree.at_stake(mean)))
        return pd.Series(labels, rows.index, name=tree.target.name)

    def predict_proba(self, rows: pd.DataFrame | NDArray[Any]) -> pd.DataFrame:
        if not self.classes:
            raise InputError("This forest predicts a number, so it has no class probabilities.")
        rows = framed(self.trees[0], rows)
        return pd.DataFrame(self._mean(rows), rows.index, list(self.classes))

    def _mean(self, frame: pd.DataFrame) -> Floats2:
        columns = self.trees[0].columns
        frame, used = named_like(frame, columns), set().union(*map(used_columns, self.trees))
        encoded = {i: encode_column(frame, columns[i]) for i in sorted(used)}
        return vote(self.trees, Rows(len(frame), encoded))


def vote(trees: Sequence[Tree], rows: Rows) -> Floats2:
    """The mean of the trees' `estimates`."""
    return votes(trees, rows, [len(trees)])[len(trees)]


def votes(trees: Iterable[Tree], rows: Rows, sizes: Container[int]) -> dict[int, Floats2]:
    """For each n in `sizes`, the `vote` of the first n trees. It keeps no tree in memory."""
    totals = accumulate(estimates(tree, rows) for tree in trees)
    return {n: total / n for n, total in enumerate(totals, 1) if n in sizes}
