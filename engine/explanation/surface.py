"""What trees predict along one column or over two, with every other column held typical."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..base.arrays import Floats
from ..data.dataset import Dataset
from ..tree import Tree
from ..tree.forest import vote
from ..tree.prediction import Rows, predict_encoded, used_columns
from ..tree.summaries import majority

MOST_POINTS = 1_000
MOST_VALUES = 12  # of a category
MOST_CUTS = {1: 300, 2: 40}  # on an axis, by the number of axes
EVEN_CUTS = 24
FINE_CUTS = 60  # for a vote, whose trees have too many thresholds between them to follow


def sample(tree: Tree, frame: pd.DataFrame) -> Dataset:
    """The training rows, or as many of them as a plot can show."""
    rows = np.arange(len(frame)) if tree.training_rows is None else tree.training_rows
    if len(rows) > MOST_POINTS:
        rows = np.sort(np.random.default_rng(0).choice(rows, MOST_POINTS, replace=False))
    return tree.encode(frame.iloc[rows])


@dataclass(frozen=True, eq=False)
class Axis:
    """A column cut into cells. A category's commonest values stand at 0, 1, 2 and so on."""

    column: int
    edges: Floats
    codes: Floats | None = None

    @staticmethod
    def of(tree: Tree, data: Dataset, column: int, axes: int) -> Axis:
        """Cells end at the tree's thresholds; if those are many, at the ones nearest the root."""
        known = pd.Series(data.values[column]).dropna()
        if data.is_category[column]:
            codes = np.sort(known.value_counts().index[:MOST_VALUES]) if len(known) else np.zeros(1)
            return Axis(column, np.arange(-0.5, len(codes), dtype=np.float64), codes)
        low, high = (known.min(), known.max()) if len(known) else (0.0, 0.0)
        margin = (high - low) / 30 or max(abs(low) / 30, 0.5)
        low, high = low - margin, high + margin
        cuts = pd.unique(tree.splits.threshold[tree.ids[tree.splits.column[tree.ids] == column]])
        cuts = cuts[(low < cuts) & (cuts < high)]
        is_smooth = len(cuts) > MOST_CUTS[axes] or (tree.parts.linear and axes == 2)
        even = np.linspace(low, high, EVEN_CUTS if is_smooth else 2)
        return Axis(column, np.union1d(cuts[: MOST_CUTS[axes]], even))

    def finer(self) -> Axis:
        if self.codes is not None:
            return self
        even = np.linspace(self.edges[0], self.edges[-1], FINE_CUTS)
        return replace(self, edges=np.union1d(self.edges, even))

    def positions(self, data: Dataset) -> Floats:
        """Where each row stands, or NaN if it has no place on this axis."""
        values: Floats = data.values[self.column]
        if self.codes is None:
            return values
        return np.where(np.isin(values, self.codes), np.searchsorted(self.codes, values), np.nan)

    def inside(self, share: float) -> Floats:
        """A value in each cell, this share of the way across it."""
        if self.codes is not None:
            return self.codes
        low, high = self.edges[:-1], self.edges[1:]
        return np.clip(low + share * (high - low), np.nextafter(low, np.inf), high)


def profile(tree: Tree, data: Dataset, x: Axis) -> pd.DataFrame:
    """For each cell from x to x2, the predictions y and y2 at its ends: a step, or a line."""
    y, y2 = (_predict(tree, _rows_with([tree], data, {x.column: x.inside(k)})) for k in (0, 1))
    return pd.DataFrame({"x": x.edges[:-1], "x2": x.edges[1:], "y": y, "y2": y2})


def regions(tree: Tree, data: Dataset, x: Axis, y: Axis) -> pd.DataFrame:
    """Rectangles from (x, y) to (x2, y2), each with its number or the index of its class."""
    return _rectangles(x, y, value=_predict(tree, _grid([tree], data, x, y)))


def votes(trees: Sequence[Tree], data: Dataset, x: Axis, y: Axis) -> pd.DataFrame:
    """The `regions` of trees that answer together. A class has its `share` of the vote, to the
    nearest tenth."""
    mean = vote(trees, _grid(trees, data, x, y))
    if not trees[0].classes:
        return _rectangles(x, y, value=mean[:, 0])
    winner = np.asarray(majority(trees[0].at_stake(mean)))
    share = mean[np.arange(len(mean)), winner].round(1)
    return _rectangles(x, y, value=winner.astype(np.float64), share=share)


def _grid(trees: Sequence[Tree], data: Dataset, x: Axis, y: Axis) -> Rows:
    """The middle of each cell, line by line."""
    across, up = np.meshgrid(x.inside(0.5), y.inside(0.5))
    return _rows_with(trees, data, {x.column: across.ravel(), y.column: up.ravel()})


def _rectangles(x: Axis, y: Axis, **by_cell: Floats) -> pd.DataFrame:
    """The cells of the `_grid`, with equal neighbours in a line merged."""
    cells = pd.DataFrame(by_cell)
    row, place = np.divmod(np.arange(len(cells)), len(x.edges) - 1)
    first = np.flatnonzero((place == 0) | (cells != cells.shift()).any(axis=1))
    last = np.append(first[1:], len(cells)) - 1
    return pd.DataFrame(
        {
            "x": x.edges[place[first]],
            "x2": x.edges[place[last] + 1],
            "y": y.edges[row[first]],
            "y2": y.edges[row[first] + 1],
            **{name: values[first] for name, values in by_cell.items()},
        }
    )


def _rows_with(trees: Sequence[Tree], data: Dataset, given: Mapping[int, Floats]) -> Rows:
    """Rows with the `given` values, and a typical value in every other column."""
    count = len(next(iter(given.values())))
    others = set().union(*map(used_columns, trees)) - set(given)
    return Rows(count, {**{c: np.full(count, _typical(data, c)) for c in others}, **given})


def _predict(tree: Tree, rows: Rows) -> Floats:
    return predict_encoded(tree, rows).astype(np.float64)


def _typical(data: Dataset, column: int) -> float:
    """The median, or the commonest value."""
    known = data.values[column][~np.isnan(data.values[column])]
    if not len(known):
        return np.nan
    if data.is_category[column]:
        return float(np.bincount(known.astype(int)).argmax())
    return float(np.median(known))
