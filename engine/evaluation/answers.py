"""Fit a tree in each trial, pruning included, and collect its answers for the scored rows."""

from dataclasses import dataclass

import numpy as np

from ..dataset import Dataset
from ..fitting import fit_encoded
from ..growth.grower import expect_fits
from ..kernels.arrays import Floats, Floats2, Ints
from ..messages import InputError, Message
from ..prediction import Rows, land, predict_encoded, probabilities
from ..progress import stage
from ..pruning.cost_complexity import FOLDS
from ..settings import Parts, Settings
from ..tree import Tree
from .copies import found_in
from .schemes import Trials


@dataclass(frozen=True, eq=False)
class Validation:
    """A separate table that guides pruning."""

    data: Dataset
    overlaps: bool  # it has copies of the table's rows


@dataclass(frozen=True, eq=False)
class Answers:
    """Arrays by scored row. A class is given by its code."""

    row: Ints
    trial: Ints
    actual: Floats
    predicted: Floats
    chances: Floats2  # each class's probability, if the trees know two classes
    leaves: tuple[int, ...]  # by trial
    unapplied: int  # trials in which a split chosen by hand found no place


def answer(
    trials: Trials, settings: Settings, parts: Parts, validation: Validation | None
) -> Answers:
    tuned = parts.pruning == "cost_complexity" and settings.alpha is None
    expect_fits(trials.data, settings, len(trials) * (1 + FOLDS * tuned))
    arrays, leaves, unapplied = [], [], 0
    for k, (training, scored) in enumerate(trials):
        with stage(_doing(k, len(trials)), k, len(trials)):
            tree = _fit(training, scored, settings, parts, validation)
        rows = Rows.of(tree, scored)
        predicted, trial = predict_encoded(tree, rows).astype(float), np.full(len(scored), k)
        arrays.append((scored.rows, trial, scored.y, predicted, _chances(tree, rows)))
        leaves.append(tree.n_leaves)
        unapplied += bool(tree.unapplied)
    row, trial, actual, predicted, chances = map(np.concatenate, zip(*arrays, strict=True))
    return Answers(row, trial, actual, predicted, chances, tuple(leaves), unapplied)


def _doing(index: int, count: int) -> Message:
    if count == 1:
        return Message("Growing the tree to be scored")
    return Message("Scoring fold {fold} of {count}", fold=index + 1, count=count)


def _fit(
    training: Dataset,
    scored: Dataset,
    settings: Settings,
    parts: Parts,
    validation: Validation | None,
) -> Tree:
    """As `fit`, except that a scored row never guides pruning.

    Where that leaves no validation rows, the settings' share of the training rows stands in.
    """
    if validation:
        held = validation.data
        held = held.take(~found_in(held, scored)) if validation.overlaps else held
        return fit_encoded(training, settings, parts, held if len(held) else None)
    chosen = np.isin(training.rows, settings.validation_rows)
    if chosen.all():
        raise InputError(
            "Apart from the validation rows, too few rows are left to grow a tree and score it. "
            "Set fewer rows aside."
        )
    if chosen.any():
        return fit_encoded(training.take(~chosen), settings, parts, training.take(chosen))
    return fit_encoded(training, settings, parts)


def _chances(tree: Tree, rows: Rows) -> Floats2:
    two_classes = len(tree.classes) == 2
    return probabilities(tree, land(tree, rows)) if two_classes else np.empty((rows.count, 0))
