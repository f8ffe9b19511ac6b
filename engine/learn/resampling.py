"""Which rows grow a tree and which are kept from it: folds, shares, resamples, validation rows.

Each is a weight for every row, for `Dataset.weighted`.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..base.arrays import Flags, Floats, Ints
from ..base.messages import InputError
from ..data.dataset import Dataset
from ..settings import Parts, Settings
from .copies import copy_groups


def grouped(data: Dataset, settings: Settings) -> Dataset:
    """The rows with their copies as groups, if the settings ask for that and they have none yet."""
    if data.groups is None and settings.group_copies:
        return replace(data, groups=copy_groups(data))
    return data


def folds(data: Dataset, count: int, seed: int, repeats: int = 1) -> list[Flags]:
    """Each fold's held-out rows. Assigning them in turn gives each fold every class's share.

    A single row, or a single group, has no folds.
    """
    random, held = np.random.default_rng(seed), []
    for _ in range(repeats):
        place = _places(data, random)
        last = int(place.max())
        held += [place % count == k for k in range(min(count, last + 1)) if last]
    return held


def hold_out(data: Dataset, share: float, seed: int) -> Flags:
    """About this share of each class; of two rows or more, never none and never all."""
    place = _places(data, np.random.default_rng(seed))
    total = int(place.max()) + 1
    count = min(max(round(share * total), 1), total - 1)
    return np.isin(place, ((np.arange(count) + 0.5) * total / max(count, 1)).astype(int))


def bootstraps(data: Dataset, count: int, seed: int) -> Iterator[Floats]:
    """How often each row is drawn, when as many are drawn again with replacement (Efron).

    A heavy row is drawn no more often than a light one, and a group is drawn as a whole.
    """
    random = np.random.default_rng(seed)
    group = None if data.groups is None else np.unique(data.groups, return_inverse=True)[1]
    size = len(data) if group is None else int(group.max()) + 1
    for _ in range(count):
        times = np.bincount(random.integers(size, size=size), minlength=size).astype(np.float64)
        yield times if group is None else times[group]


def periods(times: Floats, count: int) -> Ints:
    """Each row's period, from 0: up to `count` of them, as equal in rows as equal times allow."""
    return np.unique((_elapsed(times) * count).astype(np.int64), return_inverse=True)[1]


def latest(times: Floats, share: float) -> Flags:
    """About this share of the rows; of two different times or more, never none and never all."""
    return np.asarray(
        ((_elapsed(times) > 1 - share) | (times == times.max())) & (times > times.min())
    )


def divide(data: Dataset, held: Flags) -> tuple[Dataset, Dataset]:
    """The training rows, and the held ones."""
    return data.weighted(~held), data.weighted(held)


def set_aside(
    data: Dataset, settings: Settings, parts: Parts, table: Dataset | None
) -> tuple[Dataset, Dataset]:
    """The rows that grow a tree, and those that prune it: a validation table, or else the chosen
    rows, or else a share. Chosen rows stay out of training under any method of pruning."""
    if table:
        return data, table
    if not (settings.validation_rows or parts.needs_validation):
        return data, data
    held = np.isin(data.rows, settings.validation_rows)
    if held.all():
        raise InputError(
            "Apart from the validation rows, too few rows are left to grow a tree and score it. "
            "Set fewer rows aside."
        )
    if not parts.needs_validation:
        return (training := data.weighted(~held)), training
    if len(data) < 2:
        raise InputError("One row is too few to set some aside for validation. Add rows.")
    if not held.any():
        held = hold_out(grouped(data, settings), settings.validation_share, settings.seed)
    if not held.any():
        raise InputError("One group is too few to set some aside for validation. Add groups.")
    return divide(data, held)


def check_validation_rows(data: Dataset, rows: tuple[int, ...], n_rows: int) -> None:
    if not rows:
        return
    if not (
        0 <= min(rows) <= max(rows) < n_rows and 0 < np.isin(data.rows, rows).sum() < len(data)
    ):
        raise InputError(
            "The validation rows must be some of the table's {count:,} rows, but not all of those "
            "that have a target. Choose them again.",
            count=n_rows,
        )


def _places(data: Dataset, random: np.random.Generator) -> Ints:
    """Each row's place in a random order that keeps each class together.

    A group takes one place, among the groups of its size, so that the folds come out even.
    """
    groups = np.arange(len(data)) if data.groups is None else data.groups
    _, first, group, size = np.unique(groups, True, True, True)
    order = random.permutation(len(first))
    kind = data.y[first] if data.target.values else np.zeros(len(first))
    order = order[np.lexsort((size[order], kind[order]))]
    return np.argsort(order)[group]


def _elapsed(times: Floats) -> Floats:
    """The share of the rows that come before each row. Those of the same time count half."""
    _, moment, rows = np.unique(times, return_inverse=True, return_counts=True)
    return np.asarray((rows.cumsum() - rows / 2)[moment] / len(times))
