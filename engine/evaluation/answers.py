"""Fit a tree in each trial, pruning included, and collect its answers for the scored rows."""

from dataclasses import dataclass, replace

import numpy as np

from ..base.arrays import Floats, Ints
from ..base.messages import Message
from ..base.progress import stage
from ..data.dataset import Dataset
from ..learn.fitting import Learner
from ..learn.growth.grower import expect_fits
from ..learn.pruning.cost_complexity import is_tuned
from ..tree import Tree
from ..tree.prediction import Rows, estimates, predict_encoded
from .overlap import found_in, overlaps
from .sample import Sample
from .trials import Trials

DECIMALS = 10  # probabilities that agree this far are a tie


@dataclass(frozen=True, eq=False)
class Answers:
    """Arrays by scored row. A class is given by its code."""

    row: Ints
    sample: Sample
    actual: Floats
    predicted: Floats
    chance: Floats  # of the class of interest; empty if there is none
    leaves: tuple[int, ...] = ()  # by trial
    missed_splits: int = 0  # the trials in which a split chosen by hand could not be made
    missed_edits: int = 0  # the trials in which an edit could not be made

    @staticmethod
    def of(scored: Dataset, predicted: Floats | Ints, chance: Floats) -> Answers:
        """The answers in one trial."""
        sample = Sample(scored.weight, np.zeros(len(scored), np.int64), scored.groups)
        return Answers(
            scored.rows, sample, scored.y, predicted.astype(float), chance.round(DECIMALS)
        )


def answer(trials: Trials, learner: Learner, positive: int | None) -> Answers:
    tuned = learner.parts.pruning == "cost_complexity" and is_tuned(learner.settings)
    held, inner = learner.validation, learner.settings.folds * learner.settings.repeats
    has_copies = held and trials.within_table and overlaps(held, trials.data)
    expect_fits(trials.data, learner.settings, len(trials) * (1 + inner * tuned))
    parts = []
    for k, (training, scored) in enumerate(trials):
        if held and has_copies:  # a scored row never guides pruning
            learner = replace(learner, validation=held.weighted(~found_in(held, scored)))
        with stage(_doing(k, len(trials)), k, len(trials)):
            parts.append(answers_of(learner(training), scored, positive))
    return joined(parts)


def answers_of(tree: Tree, scored: Dataset, positive: int | None) -> Answers:
    rows = Rows.of(tree, scored)
    chance = np.empty(0) if positive is None else estimates(tree, rows)[:, positive]
    return replace(
        Answers.of(scored, predict_encoded(tree, rows), chance),
        leaves=(tree.n_leaves,),
        missed_splits=int(bool(tree.unapplied)),
        missed_edits=int(any(edit.action != "name" for edit in tree.unapplied_edits)),
    )


def joined(parts: list[Answers]) -> Answers:
    groups = [part.sample.groups for part in parts if part.sample.groups is not None]
    sample = Sample(
        np.concatenate([part.sample.weight for part in parts]),
        np.repeat(np.arange(len(parts)), [len(part.row) for part in parts]),
        np.concatenate(groups) if groups else None,
    )
    row, actual, predicted, chance = (
        np.concatenate([getattr(part, name) for part in parts])
        for name in ("row", "actual", "predicted", "chance")
    )
    leaves = tuple(count for part in parts for count in part.leaves)
    splits, edits = sum(p.missed_splits for p in parts), sum(p.missed_edits for p in parts)
    return Answers(row, sample, actual, predicted, chance, leaves, splits, edits)


def _doing(index: int, count: int) -> Message:
    if count == 1:
        return Message("Growing the tree to be scored")
    return Message("Scoring fold {fold} of {count}", fold=index + 1, count=count)
