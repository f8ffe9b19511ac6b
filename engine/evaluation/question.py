"""What is asked of a table, and so which guess a tree must beat, and by which measures."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ..base.arrays import TOLERANCE
from ..data.dataset import Dataset
from ..data.weights import class_named, costs_of, rarer
from ..settings import Settings
from ..tree import HOMEWORK_ROWS
from ..tree.summaries import majority
from .answers import Answers
from .ranking import Ranking
from .scores import Measure, Scores, by_accuracy, by_cost, by_rmse

RARE = 0.3  # all classes but the largest are rare if together they are under this share
USEFUL_AUC = 0.7


@dataclass(frozen=True, eq=False)
class Question:
    data: Dataset
    settings: Settings

    @property
    def positive(self) -> int | None:
        """The chosen class, or the rarer of two, or the largest of several rare ones."""
        weights = self.data.class_weights if self.data.target.values else np.empty(0)
        if self.settings.positive is not None:
            return class_named(self.data.target, self.settings.positive)
        if len(weights) > 2 and self._has_rare_class and not self.settings.class_costs:
            return int(np.argsort(-weights, kind="stable")[1])
        return rarer(weights)

    @property
    def guess(self) -> float:
        """The class of least expected cost, or the mean.

        It is the whole table's. Each fold's own would be worse than chance on a balanced table,
        where taking a row out hands the majority to another class.
        """
        data = self.data
        if data.target.values:
            return int(majority(data.class_weights * costs_of(data.target, self.settings)))
        first = data.y[0]  # taken out of the sum, so that a constant's mean is exact
        return float(first + np.average(data.y - first, weights=data.weight))

    def ranking(self, answers: Answers) -> Ranking | None:
        """None unless the class of interest and some other are among the scored rows."""
        if (positive := self.positive) is None or not np.ptp(1 * (answers.actual == positive)):
            return None
        name = self.data.target.values[positive]
        return Ranking(name, answers.actual == positive, answers.chance, answers.sample)

    def measures(self, answers: Answers, ranking: Ranking | None) -> dict[Measure, Scores]:
        """The tree and the guess by every measure that suits the target."""
        actual, sample = answers.actual, answers.sample
        if not self.data.target.values:
            squared = (actual - answers.predicted) ** 2, (actual - self.guess) ** 2
            return {"rmse": by_rmse(*squared, sample)}
        wrong, guess_wrong = 1.0 * (actual != answers.predicted), 1.0 * (actual != self.guess)
        found: dict[Measure, Scores] = {"accuracy": by_accuracy(wrong, guess_wrong, sample)}
        if ranking and (auc := ranking.auc()):
            found["auc"] = auc
        if self.settings.class_costs:
            costs = np.append(costs_of(self.data.target, self.settings), 1.0)  # 1 for a new class
            cost = costs.take(actual.astype(np.int64), mode="clip")
            found["cost"] = by_cost(cost * wrong, cost * guess_wrong, sample, float(cost.max()))
        return found

    def leading(self, *scored: Mapping[Measure, Scores]) -> Measure:
        """The measure by which to judge these versions of a tree."""
        first, asked = scored[0], self.settings.positive is not None or self.settings.class_costs
        if "auc" in first:
            needed = self._has_rare_class or any(map(_only_ranks, scored))
            if asked or (needed and len(self.data) > HOMEWORK_ROWS):
                return "auc"
        return "cost" if "cost" in first else next(iter(first))

    @property
    def _has_rare_class(self) -> bool:
        return bool(1 - self.data.class_weights.max() / self.data.total < RARE - TOLERANCE)


def _only_ranks(measures: Mapping[Measure, Scores]) -> bool:
    """Whether accuracy would dismiss a tree that ranks well."""
    auc, accuracy = measures["auc"], measures["accuracy"]
    return (
        auc.tree.value >= USEFUL_AUC
        and accuracy.lead.verdict != "better"
        and (auc.lead.verdict == "better" or accuracy.lead.verdict == "no_better")
    )
