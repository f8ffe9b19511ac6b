"""Seeded, stratified ways to hold rows out."""

import numpy as np

from .dataset import Dataset
from .kernels.arrays import Flags, Ints


def shuffled(data: Dataset, seed: int) -> Ints:
    """The rows in random order, with each class kept together."""
    order = np.random.default_rng(seed).permutation(len(data))
    return order[np.argsort(data.y[order], kind="stable")] if data.target.values else order


def folds(data: Dataset, count: int, seed: int) -> list[Flags]:
    """Each fold's held-out rows. Dealing them out in turn gives each fold every class's share."""
    fold = np.empty(len(data), np.int64)
    fold[shuffled(data, seed)] = np.arange(len(data)) % count
    return [fold == k for k in range(min(count, len(data)))]


def hold_out(data: Dataset, share: float, seed: int) -> Flags:
    """About this share of each class; of two rows or more, never none and never all."""
    count = min(max(round(share * len(data)), 1), len(data) - 1)
    held = np.zeros(len(data), dtype=bool)
    held[
        shuffled(data, seed)[((np.arange(count) + 0.5) * len(data) / max(count, 1)).astype(int)]
    ] = True
    return held
