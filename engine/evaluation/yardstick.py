"""What one tree costs: a random forest's score on the same rows."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..base.arrays import Floats2
from ..base.messages import Message
from ..base.progress import stage
from ..data.dataset import Dataset
from ..learn.fitting import prepare
from ..learn.forest import TOO_SLOW, forest_settings, grow_forest
from ..learn.growth.budget import in_time
from ..learn.parts import parts_for
from ..tree.forest import votes
from ..tree.prediction import Rows
from ..tree.summaries import majority
from .answers import Answers, joined
from .assessment import Evaluation, Measures, trials_of
from .question import Question
from .scores import Measure, Scores

FEW_TREES = (1, 5)  # the forest's first trees are scored too, to show what voting adds


@dataclass(frozen=True, eq=False)
class Yardstick:
    evaluation: Evaluation  # of the single tree
    by_size: Mapping[int, Measures]  # by the number of trees; each `tree` score is their vote's

    def __repr__(self) -> str:
        tree = self.evaluation.measures[self.measure].tree.value
        scores = f"{self.measure} {self.forest.tree.value:.4g}, one tree {tree:.4g}"
        return f"<Yardstick of {self.n_trees} trees: {scores}>"

    @property
    def n_trees(self) -> int:
        return max(self.by_size)

    @property
    def measures(self) -> Measures:
        return self.by_size[self.n_trees]

    @property
    def measure(self) -> Measure:
        return self.evaluation.measure

    @property
    def forest(self) -> Scores:
        return self.measures[self.measure]

    @property
    def kept(self) -> float | None:
        """The tree's lead over guessing, as a share of the forest's. None if that has no lead.

        The leads are those of the scores as they are shown, so of the RMSE and not of its square.
        """
        if self.forest.lead.verdict != "better":
            return None
        tree, guess = self.evaluation.measures[self.measure].tree.value, self.forest.guess.value
        return (tree - guess) / (self.forest.tree.value - guess)


@in_time(TOO_SLOW)
def against_forest(
    evaluation: Evaluation,
    frame: pd.DataFrame,
    target: str,
    n_trees: int = 100,
    validation: pd.DataFrame | None = None,
) -> Yardstick:
    """Score a forest on the folds of this evaluation. The other arguments are those it had."""
    tree_learner, data = prepare(frame, target, evaluation.settings, validation)
    trials = trials_of(frame, tree_learner, data, evaluation.scheme)
    settings = forest_settings(frame, target, evaluation.settings)
    parts, question = parts_for(frame, target, settings), Question(data, evaluation.settings)
    found: dict[int, list[Answers]] = {}
    for k, (training, scored) in enumerate(trials):
        with stage(Message("Growing the forest"), k, len(trials)):
            trees = grow_forest(training, settings, parts, n_trees)
            rows = Rows(len(scored), dict(enumerate(scored.values)))
            for size, mean in votes(trees, rows, (*FEW_TREES, n_trees)).items():
                found.setdefault(size, []).append(
                    _answers(mean, training, scored, question.positive)
                )
    answers = {size: joined(by_trial) for size, by_trial in found.items()}
    return Yardstick(
        evaluation, {n: question.measures(x, question.ranking(x)) for n, x in answers.items()}
    )


def _answers(mean: Floats2, training: Dataset, scored: Dataset, positive: int | None) -> Answers:
    at_stake = mean if training.multipliers is None else mean * training.multipliers
    predicted = majority(at_stake) if training.target.values else mean[:, 0]
    return Answers.of(scored, predicted, np.empty(0) if positive is None else mean[:, positive])
