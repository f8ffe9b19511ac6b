"""Rows that were entered more than once, told apart from rows that are equal by chance.

A tree that is scored on a copy of a row has seen the answer. But in a table of few columns many
different cases look alike, and so will new ones: to part those from each other would be unfair.
"""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..base.arrays import Floats, Ints
from ..data.dataset import Dataset

Hashes = NDArray[np.uint64]

PROBES = 4_000
EXCESS = 1.5  # columns that go together make equal rows somewhat more common than probes show
STANDARD_ERRORS = 3
COMMON_SHARE, COMMON_ROWS = 0.02, 10  # more equal rows than both are a common kind of case
FEWEST_CASES = 10  # among fewer different rows, repeats prove nothing


def copy_groups(data: Dataset) -> Ints | None:
    """A number for each row, which its copies share. None if the table shows no sign of any."""
    hashes = np.zeros(len(data), np.uint64)
    for i, values in enumerate(data.values):
        hashes += _hashed(values, i)
    alike, distinct = pd.factorize(hashes)
    if len(distinct) == len(data):
        return None
    case = pd.factorize(hashes + _hashed(data.y, len(data.values)))[0]
    size = np.bincount(alike)[alike]
    repeated = (size > 1) & (size <= max(COMMON_SHARE * len(data), COMMON_ROWS))
    # A single column cannot be probed, so its repeats pass for chance unless they are few.
    probed = len(data.columns) > 1 or len(distinct) > len(data) / 2
    if probed and repeated.any() and len(distinct) >= FEWEST_CASES:
        # Equal rows with different targets are no copies, and so they too show what chance does.
        disputed = (np.bincount(case)[case] < size).sum()
        expected = max(_share_by_chance(data, hashes) * len(data), int(disputed))
        if (size > 1).sum() > EXCESS * expected + STANDARD_ERRORS * np.sqrt(2 * expected):
            return np.where(repeated, alike, len(data) + np.arange(len(data)))
    return _in_a_repeated_table(case)


def _share_by_chance(data: Dataset, hashes: Hashes) -> float:
    """How often a row that is given another row's value in one column equals some third row."""
    row, donor = np.random.default_rng(0).integers(len(data), size=(2, PROBES))
    known, share = pd.Index(pd.unique(hashes)), 0.0
    for i, values in enumerate(data.values):
        probes = hashes[row] - _hashed(values[row], i) + _hashed(values[donor], i)
        probes = probes[(probes != hashes[row]) & (probes != hashes[donor])]
        if len(probes) > PROBES / 10:
            share = max(share, float((known.get_indexer(pd.Index(probes)) >= 0).mean()))
    return share


def _in_a_repeated_table(case: Ints) -> Ints | None:
    """If every count of equal rows is a multiple of n, the whole table was entered n times."""
    counts = np.bincount(case)
    times = int(np.gcd.reduce(counts))
    if times == 1 or len(counts) < FEWEST_CASES:
        return None
    return np.argsort(np.argsort(case, kind="stable")) // times


def _hashed(values: Floats, column: int) -> Hashes:
    """One column's terms of the rows' hashes, which are sums so that a term can be replaced."""
    bits = np.where(np.isnan(values), np.inf, values + 0.0).view(np.uint64)
    return pd.util.hash_array(bits + np.uint64(column + 1))
