"""What the rows at each node add up to: their weight, their loss and their prediction."""

from collections.abc import Mapping, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from ..base.arrays import TOLERANCE, Flags, Floats, Floats2, Ints
from ..data.columns import Column
from .nodes import Equation, Summary, Term


class Summaries(NamedTuple):
    """Arrays by node, as the learner counts: under costs, a row of a dear class counts more."""

    weight: Floats
    loss: Floats  # weight × impurity
    value: Floats2  # the weight of each class; or the mean, as the only item
    line: Floats2  # for regression: the intercept, then a slope for each regressor

    def take(self, nodes: Ints) -> Summaries:
        return Summaries(*(array[nodes] for array in self))

    @staticmethod
    def concatenate(parts: Sequence[Summaries]) -> Summaries:
        return Summaries(*(np.concatenate(arrays) for arrays in zip(*parts, strict=True)))

    @property
    def error(self) -> Floats:
        """What each node gets wrong as a leaf: rows outside its majority, or its squared error."""
        return self.loss if self.line.size else self.weight - self.value.max(axis=1)

    def at(
        self,
        node: int,
        columns: Sequence[Column],
        target: Column,
        fills: Mapping[int, float] | None,
    ) -> Summary:
        weight, value = float(self.weight[node]), self.value[node].tolist()
        impurity = float(self.loss[node]) / weight
        if target.kind == "category":
            top = tuple(compress(target.values, leading(self.value[node])))
            return Summary(weight, top[0], impurity, tuple(value), top if len(top) > 1 else ())
        if fills is None:
            return Summary(weight, value[0], impurity)
        intercept, *slopes = self.line[node].tolist()
        terms = zip(fills.items(), slopes, strict=True)
        used = tuple(Term(columns[i], slope, fill) for (i, fill), slope in terms if slope)
        return Summary(weight, value[0], impurity, equation=Equation(intercept, used))


def majority(counts: Floats | Floats2) -> Ints:
    """The class that these weights name: the heaviest, or the first in the table on a tie."""
    winners: Ints = leading(counts).argmax(axis=-1)
    return winners


def leading(counts: Floats | Floats2) -> Flags:
    """The classes that tie for the greatest weight."""
    least = counts.max(axis=-1, keepdims=True) - TOLERANCE * counts.sum(axis=-1, keepdims=True)
    return np.asarray(counts >= least)
