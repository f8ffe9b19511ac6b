"""What lies behind a score: which classes are confused, or how far the numbers are off."""

from dataclasses import dataclass

import numpy as np

from ..base.arrays import Floats, Ints
from ..data.columns import Label
from .answers import Answers
from .ranking import Ranking


@dataclass(frozen=True, eq=False)
class Roc:
    """The rates of finding `positive`, as ever lower probabilities count as a find."""

    positive: Label
    false_positive_rate: Floats
    true_positive_rate: Floats

    @property
    def area(self) -> float:
        return float(np.trapezoid(self.true_positive_rate, self.false_positive_rate))


@dataclass(frozen=True, eq=False)
class ClassDetails:
    """Arrays by class. A ratio with nothing to divide by is NaN."""

    classes: tuple[Label, ...]
    confusion: np.ndarray  # rows of [actual class, predicted class], by their weight
    roc: Roc | None  # for two classes, if both were among the scored rows

    @property
    def support(self) -> Floats | Ints:
        return np.asarray(self.confusion.sum(axis=1))

    @property
    def precision(self) -> Floats:
        return self._right_among(self.confusion.sum(axis=0))

    @property
    def recall(self) -> Floats:
        return self._right_among(self.support)

    @property
    def f1(self) -> Floats:
        return self._right_among((self.support + self.confusion.sum(axis=0)) / 2)

    @property
    def balanced_accuracy(self) -> float:
        """The mean recall, in which a rare class counts as much as a common one."""
        return float(np.nanmean(self.recall))

    def largest(self, count: int) -> Ints:
        """The codes of the classes with the most scored rows, in the classes' own order."""
        return np.sort(np.argsort(-self.support, kind="stable")[:count])

    def _right_among(self, totals: Floats | Ints) -> Floats:
        return np.asarray(self.confusion.diagonal() / np.where(totals > 0, totals, np.nan))


@dataclass(frozen=True, eq=False)
class NumberDetails:
    """Arrays by scored row."""

    rows: Ints  # positions in the scored table
    actual: Floats
    predicted: Floats
    weight: Floats

    @property
    def residuals(self) -> Floats:
        return self.actual - self.predicted

    @property
    def mae(self) -> float:
        return float(np.average(np.abs(self.residuals), weights=self.weight))

    @property
    def r2(self) -> float | None:
        """The share of the scored rows' variance that the tree explains, if they vary."""
        if self.actual.min() == self.actual.max():
            return None
        spread = self.actual - np.average(self.actual, weights=self.weight)
        missed, whole = (np.average(x**2, weights=self.weight) for x in (self.residuals, spread))
        return float(1 - missed / whole)


def class_details(
    answers: Answers, classes: tuple[Label, ...], ranking: Ranking | None
) -> ClassDetails:
    size, weight = len(classes), answers.sample.weight
    cells = (answers.actual * size + answers.predicted).astype(np.int64)
    confusion = np.bincount(cells, None if (weight == 1).all() else weight, size**2)
    roc = _roc(ranking) if ranking and size == 2 else None
    return ClassDetails(classes, confusion.reshape(size, size), roc)


def _roc(ranking: Ranking) -> Roc:
    _, threshold = np.unique(-ranking.chance, return_inverse=True)

    def rate(weight: Floats) -> Floats:
        return np.append(0.0, np.cumsum(np.bincount(threshold, weight)) / weight.sum())

    return Roc(ranking.positive, rate(ranking.negatives), rate(ranking.positives))
