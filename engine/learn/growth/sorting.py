"""Columns of many numbers are sorted once, and then kept in order within each node."""

import sys

import numpy as np

from ...base.arrays import Floats2, Ints, Ints2
from ...data.dataset import Dataset
from ...tree.arrays import Level, Moves
from ..kernels.arrays import SortedColumns
from ..kernels.partition import partition_sorted, select_sorted


def unfilled(columns: Ints, n_entries: int) -> SortedColumns:
    shape = (len(columns), n_entries)
    return SortedColumns(columns, np.empty(shape, np.uint32), np.empty(shape))


def sort_columns(data: Dataset, block: SortedColumns) -> None:
    """Fill the block with the dataset's rows, in order."""
    block.entry[:] = orders = _nearly_sorting(data.values[block.column])
    for column, entry, value, order in zip(*block, orders, strict=True):
        data.values[column].take(order, out=value, mode="clip")  # the default mode buffers `out`
        value[value.searchsorted(np.nan) :] = np.inf
        if (value[:-1] > value[1:]).any():
            exact = np.argsort(value, kind="stable")  # quick on what is nearly sorted
            value[:], entry[:] = value[exact], entry[exact]


def _nearly_sorting(keys: Floats2) -> Ints2:
    """NumPy sorts numbers three times as fast as it finds their order. So each number carries its
    position in its last bits, and only numbers that differ in nothing else can end out of order.
    The keys are overwritten."""
    size = keys.shape[1]
    last_bits = 2 ** size.bit_length() - 1
    np.fmin(keys, sys.float_info.max, out=keys)  # a blank has no bits to spare
    bits = keys.view(np.int64)
    bits &= ~last_bits
    bits |= np.arange(size, dtype=np.uint32)
    keys.sort()
    bits &= last_bits
    return bits


def select_columns(block: SortedColumns, roots: Level) -> SortedColumns:
    """The dataset's sorted columns at a level of roots, each of which has some of its rows."""
    chosen = unfilled(block.column, len(roots.row))
    select_sorted(block, roots, chosen, np.empty(block.entry.shape[1], np.int64))
    return chosen


def partition_columns(
    block: SortedColumns, above: Level, moves: Moves, level: Level
) -> SortedColumns:
    """The same columns at the next level, still sorted. The block is overwritten, unless shared
    blanks add so many entries that a node's children would run into the next node."""
    fits = (level.start[moves.first_child] <= above.start).all()
    below = block if fits else unfilled(block.column, len(level.row))
    spare = np.empty_like(above.row), np.empty_like(above.weight), np.empty_like(level.start)
    partition_sorted(block, above.start, moves, below, level.start, *spare)
    return below
