"""A scikit-learn tree as one of ours: its questions, with the training rows counted at each."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import is_classifier

from ..base.arrays import TOLERANCE, Floats
from ..base.jit import expect
from ..base.messages import InputError
from ..data.dataset import Dataset, encode
from ..learn.growth.tallies import tally
from ..settings import ALGORITHMS, Parts, Settings
from ..tree import Tree
from ..tree.arrays import Splits
from ..tree.levels import at_root, owners, walk
from ..tree.splits import Split, pack
from ..tree.summaries import Summaries, majority
from ..tree.tree import checksums
from . import frames, models


def convert(model: Any, X: Any, y: Any, sample_weight: Any, index: int | None, exact: bool) -> Tree:
    source = models.tree_of(model, index)
    frame, target, _ = frames.joined(_numbers(model, X), y)
    answers, regression = frame[target].to_numpy(), not is_classifier(source)
    frame[target] = answers.astype(np.float64) if regression else _classes(model, frame[target])
    # Under "round", a count's thresholds are worded as "3 or fewer".
    table = encode(frame, target, Settings(thresholds="round"), regression)
    if len(table) < len(frame):
        raise _other_rows()
    splits, given = _splits(source.tree_), frames.row_weights(sample_weight, len(frame))
    for weights in models.possible_weights(model, index, answers, given):
        data, imported = table.weighted(weights), models.described(source, weights, exact)
        lightest = float(data.weight.min())
        parts = replace(
            ALGORITHMS["cart"],
            criterion=models.CRITERIA[source.criterion],
            min_split=0 if imported.weighted else imported.min_samples_split,
            min_leaf=max(
                imported.min_samples_leaf * lightest, source.min_weight_fraction_leaf * data.total
            ),
        )
        if counted := _counted(source.tree_, splits, data, parts):
            settings = Settings(
                criterion=parts.criterion,
                categorical=() if regression else (target,),
                max_depth=source.max_depth and int(source.max_depth),
                min_split=parts.min_split,
                min_leaf=parts.min_leaf,
            )
            return Tree(
                columns=data.columns,
                target=data.target,
                settings=settings,
                parts=parts,
                splits=counted[0] if exact else _shortened(counted[0]),
                summaries=counted[1],
                training_rows=data.rows,
                training_weights=data.weight if imported.weighted else None,
                checksums=checksums(data),
                imported=imported,
            )
    raise _other_rows()


def exact_thresholds(thresholds: Floats) -> Floats:
    """For each threshold t, the largest number x with float32(x) ≤ t.

    scikit-learn rounds a value to float32 before it compares. Unrounded values go the same way at
    these thresholds, so no export has to round. Each is where rounding turns from down to up.
    """
    nearest = thresholds.astype(np.float32)
    below = np.where(nearest > thresholds, np.nextafter(nearest, np.float32(-np.inf)), nearest)
    turn = below.astype(np.float64) / 2 + np.nextafter(below, np.float32(np.inf)).astype(float) / 2
    return np.asarray(np.where(turn.astype(np.float32) > below, np.nextafter(turn, -np.inf), turn))


def _shortened(splits: Splits) -> Splits:
    short = np.array([float(f"{threshold:.6g}") for threshold in splits.threshold])
    with np.errstate(invalid="ignore"):  # ∞ − ∞
        margin = splits.margin - abs(short - splits.threshold)
    return splits._replace(
        threshold=np.where(margin > 0, short, splits.threshold),
        margin=np.where(margin > 0, margin, splits.margin),
    )


def _numbers(model: Any, X: Any) -> pd.DataFrame:
    table, names = frames.features(X), getattr(model, "feature_names_in_", None)
    misnamed = names is not None and isinstance(X, pd.DataFrame) and list(table) != list(names)
    if misnamed or table.shape[1] != model.n_features_in_:
        raise InputError(
            "The model was not fitted to these rows: X has other columns. Give them as the model "
            "got them, encoded, in the same order and without the target."
        )
    table = frames.features(table, names)
    return table.astype({name: float for name, x in table.items() if x.dtype.kind not in "iuf"})


def _classes(model: Any, answers: pd.Series) -> pd.Series:
    """A tree that is taken out of its forest knows the classes only by their places."""
    if answers.isna().any():
        raise _other_rows()
    ordered = frames.in_class_order(answers)
    classes, theirs = ordered.cat.categories.tolist(), model.classes_
    are_places = theirs.dtype.kind == "f" and theirs.tolist() == list(range(len(classes)))
    if theirs.tolist() != classes and not are_places:
        raise _other_rows()
    return ordered


def _splits(nodes: Any) -> Splits:
    questions = zip(
        nodes.feature.tolist(),
        zip(nodes.children_left.tolist(), nodes.children_right.tolist(), strict=True),
        np.where(nodes.missing_go_to_left, 0, 1).tolist(),
        exact_thresholds(nodes.threshold).tolist(),
        strict=True,
    )
    return pack([Split(*question) if question[0] >= 0 else None for question in questions])


def _counted(
    nodes: Any, splits: Splits, data: Dataset, parts: Parts
) -> tuple[Splits, Summaries] | None:
    """The splits with their margins, and each node's rows; None unless the model had the same."""
    expect(len(data) * nodes.max_depth)
    ids, levels, margin = [], [], np.full(nodes.node_count, np.inf)
    for level, _ in walk(splits, data.values, at_root(data)):
        if not np.array_equal(np.diff(level.start), nodes.n_node_samples[level.node]):
            return None
        ids.append(level.node)
        levels.append(tally(data, parts, level).summaries)
        at = owners(level)
        np.fmin.at(
            margin, at, abs(data.values[splits.column[at], level.row] - splits.threshold[at])
        )
    ours = Summaries.concatenate(levels).take(np.argsort(np.concatenate(ids)))
    theirs = nodes.value[:, 0]
    shares = ours.value if parts.regression else ours.value / ours.weight[:, None]
    noise = 1e-6 * (np.abs(data.y).max() if parts.regression else 1)
    if not (
        np.allclose(ours.weight, nodes.weighted_n_node_samples, 1e-6, TOLERANCE * data.total)
        and np.allclose(shares, theirs, 0, noise)
    ):
        return None
    if parts.regression:
        ours.value[:] = ours.line[:] = theirs
    else:  # where we see a tie, the last digit of a weighted sum may have settled it for the model
        named = theirs.argmax(axis=1)
        close = np.flatnonzero(majority(ours.value) != named)
        ours.value[close, named[close]] += 2 * TOLERANCE * ours.weight[close]
    return splits._replace(margin=np.nan_to_num(margin, posinf=0)), ours


def _other_rows() -> InputError:
    return InputError(
        "The model was not fitted to these rows. Give its training X, y and sample_weight, in the "
        "same order and without test rows. For a tree of a forest, give the forest and the tree's "
        "index."
    )
