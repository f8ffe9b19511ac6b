"""Columns made ready for searching: sorted if they have many numbers, and otherwise coded."""

import numpy as np

from ...base.limits import learning_limits
from ...base.messages import InputError
from ...data.dataset import Dataset
from ...tree.arrays import Level
from ..kernels.arrays import NUMBER, ORDERED, UNORDERED, CodedColumns, SortedColumns
from ..kernels.coding import code_columns
from .sorting import select_columns, sort_columns, unfilled
from .tallies import tally_width

MOST_TALLIED = 2048
"""The tallies of a coded number column hold at most so many numbers, so they stay in the cache."""

BLOCK_CELLS = 200_000
"""Columns are handled in blocks of about this many cells: one thread's job, and cache-sized."""


class Columns:
    """A dataset's columns in blocks. With `keep`, they serve any number of trees; without, one
    tree overwrites the sorted ones as it grows."""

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
        many = unfilled(np.array(others, np.int64), len(data))
        self.to_sort = [_sorted_part(many, i, i + size) for i in range(0, len(others), size)]
        self.coded = [_coded_part(coded, i, i + size) for i in range(0, len(coded.column), size)]
        self.is_sorted = [False] * len(self.to_sort)

    def sorted_at(self, i: int, roots: Level) -> SortedColumns:
        """A block is sorted when it is first needed, by the thread that searches it."""
        block = self.to_sort[i]
        if not self.is_sorted[i]:
            sort_columns(self.data, block)
            self.is_sorted[i] = True
        is_whole = len(roots.node) == 1 and len(roots.row) == len(self.data)
        return block if is_whole and not self.keep else select_columns(block, roots)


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
    return _coded_part(coded, 0, count)


def _coded_part(coded: CodedColumns, first: int, end: int) -> CodedColumns:
    column, kind, code = coded.column[first:end], coded.kind[first:end], coded.code[first:end]
    return CodedColumns(column, kind, code, coded.start[first : end + 1], coded.value)


def _sorted_part(many: SortedColumns, first: int, end: int) -> SortedColumns:
    return SortedColumns(many.column[first:end], many.entry[first:end], many.value[first:end])
