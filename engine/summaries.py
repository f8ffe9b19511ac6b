"""What the rows at each node add up to: their weight, their loss and their prediction."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from .dataset import Dataset
from .kernels.arrays import ENTROPY, GINI, SQUARES, Floats, Floats2, Ints, Level, Targets
from .kernels.impurity import tally_nodes
from .nodes import Column, Equation, Summary, Term
from .settings import TOLERANCE, Parts

MEASURES = {"gain": ENTROPY, "gain_ratio": ENTROPY, "gini": GINI, "squared_error": SQUARES}


class Summaries(NamedTuple):
    """Arrays by node."""

    weight: Floats
    loss: Floats  # weight × impurity
    value: Floats2  # the weight of each class; or the mean, as the only item
    line: Floats2  # for regression: the intercept, then a slope for each regressor

    def take(self, nodes: Ints) -> "Summaries":
        return Summaries(*(array[nodes] for array in self))

    @staticmethod
    def concatenate(parts: Sequence["Summaries"]) -> "Summaries":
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
            least = max(value) - TOLERANCE * weight
            top = tuple(name for name, n in zip(target.values, value, strict=True) if n >= least)
            return Summary(weight, top[0], impurity, tuple(value), top if len(top) > 1 else ())
        if fills is None:
            return Summary(weight, value[0], impurity)
        intercept, *slopes = self.line[node].tolist()
        terms = zip(fills.items(), slopes, strict=True)
        used = tuple(Term(columns[i], slope, fill) for (i, fill), slope in terms if slope)
        return Summary(weight, value[0], impurity, equation=Equation(intercept, used))


def majority(counts: Floats2) -> Ints:
    """Each row's heaviest class; on a tie, the class that appears first in the table."""
    least = counts.max(axis=1) - TOLERANCE * counts.sum(axis=1)
    winners: Ints = (counts >= least[:, None]).argmax(axis=1)
    return winners


class Tallied(NamedTuple):
    """A level's summaries, with what a search for splits needs besides."""

    summaries: Summaries
    targets: Targets
    tallies: Floats2
    scale: Floats  # the size of each node's loss, which rounding noise is relative to


def tally_width(data: Dataset) -> int:
    return len(data.target.values) + 1 if data.target.values else (len(data.fills or ()) + 2) ** 2


def tally(data: Dataset, parts: Parts, level: Level) -> Tallied:
    n_nodes, width, y = len(level.node), tally_width(data), data.y.take(level.row)
    if parts.regression:
        regressors = data.fills or {}
        filled = (np.nan_to_num(data.values[i][level.row], nan=x) for i, x in regressors.items())
        labels, (terms, means) = np.empty(0, np.uint16), _centre(np.c_[*filled, y], level)
    else:
        labels, terms = y.astype(np.uint16), np.empty((0, 0))
    measure, fractional = MEASURES[parts.criterion], bool((level.weight != 1).any())
    targets = Targets(
        measure, fractional, level.weight, labels, terms, _xlogx(len(data).bit_length())
    )
    tallies, loss = np.zeros((n_nodes, width)), np.empty(n_nodes)
    line = np.zeros((n_nodes, terms.shape[1]))
    tally_nodes(level.start, targets, tallies, loss, line, np.empty(width))

    weight = tallies[:, 0].copy()
    if not parts.regression:
        return Tallied(Summaries(weight, loss, tallies[:, 1:], line), targets, tallies, weight)
    scale = tallies[:, -1].copy()
    loss[loss <= TOLERANCE * scale] = 0.0
    line[:, 0] = means[:, -1] - (line[:, 1:] * means[:, :-1]).sum(axis=1)
    return Tallied(Summaries(weight, loss, means[:, -1:], line), targets, tallies, scale)


def _centre(terms: Floats2, level: Level) -> tuple[Floats2, Floats2]:
    """Take each node's means off its entries, so that a large offset costs no accuracy."""
    first, sizes, weight = level.start[:-1], np.diff(level.start), level.weight[:, None]
    origin = terms[first]  # measured from one of its own rows, a constant comes out exactly 0
    terms = terms - np.repeat(origin, sizes, axis=0)
    shift = np.add.reduceat(terms * weight, first) / np.add.reduceat(weight, first)
    return np.ascontiguousarray(terms - np.repeat(shift, sizes, axis=0)), origin + shift


@lru_cache(maxsize=4)
def _xlogx(bits: int) -> Floats:
    n = np.arange(2**bits, dtype=np.float64)
    n *= np.log2(np.maximum(n, 1))
    return n
