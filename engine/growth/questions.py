"""Turns what a search found into the questions that nodes ask."""

from functools import cache

import numpy as np

from ..dataset import Dataset
from ..kernels.arrays import ABOVE, BELOW, BLANK, OTHER, TRIED, Findings, Floats, Ints, Splits
from ..settings import Parts
from ..splits import offsets, spans

DAY = 86_400.0


class Questions:
    def __init__(self, data: Dataset, parts: Parts) -> None:
        self.data, self.parts = data, parts
        self.is_date = np.array([column.kind == "date" for column in data.columns], dtype=bool)
        self.in_order = cache(lambda column: np.sort(data.values[column]))

    def ask(self, findings: Findings, nodes: Ints, columns: Ints, start: Ints) -> Splits:
        """The best split of columns[i] at row nodes[i] of the findings, whose entries begin at
        start[i]. Children are numbered from 0."""
        found, is_category = findings.table[columns, nodes], self.data.is_category[columns]
        n_values = np.where(is_category, found[:, TRIED], 0).astype(np.int64)
        listed = np.repeat(columns, n_values), spans(start, n_values)
        code, branch = findings.code[listed], findings.branch[listed]
        n_children = np.full(len(nodes), 2)
        np.maximum.at(n_children, np.repeat(np.arange(len(nodes)), n_values), branch + 1)
        threshold = np.where(is_category, np.nan, np.inf)
        cuts = ~is_category & (found[:, BELOW] < np.inf)
        below, above, room = found[cuts, BELOW], found[cuts, ABOVE], np.zeros(len(nodes))
        threshold[cuts] = self.thresholds(columns[cuts], below, above)
        room[cuts] = np.minimum(threshold[cuts] - below, above - threshold[cuts])
        return Splits(
            column=columns,
            threshold=threshold,
            room=room,
            blank=found[:, BLANK].astype(np.int64),
            other=found[:, OTHER].astype(np.int64),
            first_child=offsets(n_children)[:-1],
            n_children=n_children,
            first_value=offsets(n_values)[:-1],
            n_values=n_values,
            child=np.arange(n_children.sum()),
            code=code,
            branch=branch,
        )

    def thresholds(self, columns: Ints, below: Floats, above: Floats) -> Floats:
        """Where to cut between neighbouring values."""
        middle = midpoint(below, above)
        if self.parts.release8:  # the table's largest value that is not above the midpoint
            for column in np.unique(columns):
                values, these = self.in_order(column), columns == column
                middle[these] = values[np.searchsorted(values, middle[these] + 1e-6, "right") - 1]
        elif (dates := self.is_date[columns]).any():  # a whole second or day, where that separates
            for unit in (1.0, DAY):
                whole = middle // unit * unit
                middle = np.where(dates & (whole >= below), whole, middle)
        return middle


def midpoint(below: Floats, above: Floats) -> Floats:
    """Halfway, cleared of float noise: 0.3815, not 0.38150000000000006. Always under `above`."""
    middle = (below + above) / 2
    decimals = 14 - np.floor(np.log10(np.maximum(np.abs(below), np.abs(above))))
    scale = 10.0 ** np.clip(decimals, 0, 22)  # larger powers of ten are not exact
    clean = np.where(decimals <= 22, np.round(middle * scale) / scale, middle)
    middle = np.where((below < clean) & (clean < above), clean, middle)
    return np.where(middle < above, middle, below) + 0.0
