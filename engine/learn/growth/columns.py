"""Columns made ready for searching: sorted if they have many numbers, and otherwise coded."""

import sys

import numpy as np

from ...base.arrays import Floats2, Indices2, Ints
from ...base.limits import learning_limits
from ...base.messages import InputError
from ...data.dataset import Dataset
from ...tree.arrays import Level, Moves
from ..kernels.arrays import NUMBER, ORDERED, UNORDERED, CodedColumns, SortedColumns
from ..kernels.coding import code_columns
from ..kernels.partition import partition_sorted, select_sorted
from .tallies import tally_width

MOST_TALLIED = 2048
"""The tallies of a coded number column hold at most so many numbers, so they stay in the cache."""

BLOCK_CELLS = 200_000
"""Columns are handled in blocks of about this many cells: one thread's job, and cache-sized."""


class Columns:
    """A dataset's columns in blocks. With `keep`, each is prepared once for any number of trees;
    without, a sorted block is not held on to, since a tree soon has its own order."""

    def __init__(self, data: Dataset, keep: bool = False) -> None:
        self.data, self.keep, width = data, keep, tally_width(data)
        widest = max(data.columns, key=lambda column: len(column.values), default=None)
        most_cells = learning_limits(data.values.size).cells
        if widest and width * min(len(widest.values), len(data)) > most_cells:
            raise InputError(
                "The column “{name}” has too many different values to tally. Leave it out.",
                name=widest.name,
            )
        self.has_categories = bool(data.is_category.any())
        coded = coded_columns(data, most_numbers(data, width))
        size = max(1, BLOCK_CELLS // len(data))
        self.most_values = max(np.diff(coded.start).tolist(), default=0)
        others = sorted({*range(len(data.columns))}.difference(coded.column.tolist()))
        self.blocks: list[Ints | SortedColumns | CodedColumns] = [
            *(np.array(others[i : i + size]) for i in range(0, len(others), size)),
            *(_part(coded, i, i + size) for i in range(0, len(coded.column), size)),
        ]

    def block(self, i: int) -> CodedColumns | SortedColumns:
        if isinstance(block := self.blocks[i], np.ndarray):
            block = sort_columns(self.data, block)
        if self.keep:
            self.blocks[i] = block
        return block


def most_numbers(data: Dataset, width: int) -> int:
    """Up to so many, a tally of this width for each value is less work than a step for each row."""
    return min(max(len(data) // 16, 512), len(data), MOST_TALLIED) // width


def coded_columns(data: Dataset, most: int) -> CodedColumns:
    n_categories = np.array([len(column.values) for column in data.columns], np.int64)
    kind = np.where(data.is_ordered, ORDERED, np.where(data.is_category, UNORDERED, NUMBER))
    size = len(data.columns)
    coded = CodedColumns(
        np.empty(size, np.int64),
        np.empty(size, np.int64),
        np.empty(data.values.shape, np.uint32),  # what is not written to takes no memory
        np.zeros(size + 1, np.int64),
        np.empty(n_categories.sum() + size * (most + 1)),
    )
    spare, bits = np.empty((2, 4 << most.bit_length()), np.int64), data.values.view(np.int64)
    count = code_columns(data.values, bits, kind, n_categories, most, coded, spare, np.empty(most))
    return _part(coded, 0, count)


def _part(coded: CodedColumns, first: int, end: int) -> CodedColumns:
    column, kind, code = coded.column[first:end], coded.kind[first:end], coded.code[first:end]
    return CodedColumns(column, kind, code, coded.start[first : end + 1], coded.value)


def sort_columns(data: Dataset, columns: Ints) -> SortedColumns:
    values = data.values[columns]
    entries = _nearly_sorting(values)
    for column, value, entry in zip(columns, values, entries, strict=True):
        np.fmin(data.values[column].take(entry), np.inf, out=value)  # turns blanks into ∞
        if (value[:-1] > value[1:]).any():
            exact = np.argsort(value, kind="stable")  # quick on what is nearly sorted
            value[:], entry[:] = value[exact], entry[exact]
    return SortedColumns(columns, entries, values)


def _nearly_sorting(keys: Floats2) -> Indices2:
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
    order = bits.astype(np.uint32)
    order &= last_bits
    return order


def sorted_at(block: SortedColumns, roots: Level) -> SortedColumns:
    """The dataset's sorted columns at a level of roots, each of which has some of its rows."""
    if len(roots.node) == 1 and len(roots.row) == block.entry.shape[1]:
        return block
    shape = (len(block.column), len(roots.row))
    chosen = SortedColumns(block.column, np.empty(shape, np.uint32), np.empty(shape))
    select_sorted(block, roots, chosen, np.empty(block.entry.shape[1], np.int64))
    return chosen


def partition_columns(
    block: SortedColumns, above: Level, moves: Moves, level: Level
) -> SortedColumns:
    """The same columns at the next level, still sorted."""
    shape = (len(block.column), len(level.row))
    below = SortedColumns(block.column, np.empty(shape, np.uint32), np.empty(shape))
    partition_sorted(block, above.start, moves, below, level.start, np.empty_like(level.start))
    return below
