"""Finds each column's best split at every node of a level, with a block of columns per thread."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from ...base.arrays import Flags2, Floats, Ints
from ...base.limits import learning_limits
from ...data.dataset import Dataset
from ...tree.arrays import Level, Moves
from ..kernels import arrays
from ..kernels.arrays import (
    BestSplits,
    Bins,
    Cuts,
    Nodes,
    Rules,
    Sides,
    SortedColumns,
)
from ..kernels.counting import FEW_CODES, LANES
from ..kernels.groupings import MOST_EXHAUSTIVE
from ..kernels.search import search_coded, search_sorted
from ..policies import Policy
from .columns import Columns
from .sorting import partition_columns, sort_columns, unfilled
from .tallies import Tallied, tally_width

THREAD_CELLS = 400_000
"""A level gets one more thread for every so many cells."""

SHAPES = {"multiway": arrays.MULTIWAY, "subsets": arrays.SUBSETS, "one_vs_rest": arrays.ONE_VS_REST}

EVERY_COLUMN, NO_CURVE = np.empty((0, 0), bool), np.empty(0)


class Splitter:
    """Searches one level after another, and carries the order of the sorted columns down."""

    def __init__(self, columns: Columns, policy: Policy, in_full: bool = True) -> None:
        self.columns, self.data = columns, columns.data
        parts = policy.parts
        self.rules = Rules(
            SHAPES[parts.split],
            parts.blanks == "share",
            float(parts.min_leaf),
            *policy.cut_limits(self.data),
            policy.tolerance,
            in_full or bool(parts.scoring.ratio) or policy.screens,
        )
        self.sorted: dict[int, SortedColumns] = {}  # by block, at the last level
        self.scratch: list[tuple[Sides, Cuts, Bins]] = []

    def run(
        self,
        level: Level,
        tallied: Tallied,
        searched: Ints,
        above: tuple[Level, Moves] | None = None,
        sampled: Flags2 = EVERY_COLUMN,
        tick: Callable[[], None] = lambda: None,
    ) -> BestSplits:
        """Search at these of the level's nodes. `above` is the last level, and its moves. `tick`
        is called after each block."""
        columns, best = self.columns, self.nothing_found(level)
        blocks = range(len(columns.to_sort) + len(columns.coded))
        task = (self.nodes(level, tallied, searched, sampled), tallied.targets, self.rules)

        def search_block(i: int) -> None:
            sides, cuts, bins = scratch = self.scratch.pop()
            if i < len(columns.to_sort):
                self.sorted[i] = (
                    partition_columns(self.sorted[i], *above, level)
                    if above
                    else columns.sorted_at(i, level)
                )
                search_sorted(self.sorted[i], *task, sides, cuts, best)
            else:
                block = columns.coded[i - len(columns.to_sort)]
                search_coded(block, level.row, *task, sides, cuts, bins, best)
            self.scratch.append(scratch)

        wanted = 1 + len(level.row) * len(best.gain) // THREAD_CELLS
        threads = min(wanted, learning_limits().threads) if wanted > 1 else 1
        while len(self.scratch) < threads:
            self.scratch.append(new_scratch(self.data, columns.most_values))
        if threads == 1:
            for i in blocks:
                search_block(i)
                tick()
        else:
            with ThreadPoolExecutor(threads) as pool:
                for _ in pool.map(search_block, blocks):
                    tick()
        return best

    def nodes(self, level: Level, tallied: Tallied, searched: Ints, sampled: Flags2) -> Nodes:
        unsettled = np.empty(len(level.node), np.int64)
        unsettled.fill(len(self.data.columns))
        loss, to_beat = tallied.summaries.loss, np.zeros(len(level.node))
        return Nodes(level.start, tallied.tallies, loss, searched, sampled, unsettled, to_beat)

    def nothing_found(self, level: Level) -> BestSplits:
        shape = (len(self.data.columns), len(level.node))
        table = (np.zeros if self.rules.in_full else np.empty)((*shape, arrays.N_FIELDS))
        gain = np.empty(shape)
        gain.fill(-np.inf)
        listed = np.empty(
            (2, shape[0], len(level.row) if self.columns.has_categories else 0), np.int32
        )
        return BestSplits(gain, table, listed[0], listed[1], NO_CURVE)

    def cuts(self, level: Level, tallied: Tallied, column: int) -> tuple[Floats, Floats, Floats]:
        """At a level of one node, every admissible cut of a number column: the values below and
        above it, and its gain."""
        block = unfilled(np.array([column]), len(self.data))
        sort_columns(self.data, block)
        best = self.nothing_found(level)._replace(curve=np.full(len(level.row), -np.inf))
        nodes = self.nodes(level, tallied, level.node, EVERY_COLUMN)
        search_sorted(
            block, nodes, tallied.targets, self.rules, *new_scratch(self.data, 0)[:2], best
        )
        at = np.flatnonzero(best.curve > -np.inf)
        return block.value[0, at], block.value[0, at + 1], best.curve[at]


def new_scratch(data: Dataset, n_values: int) -> tuple[Sides, Cuts, Bins]:
    width, n_cuts = tally_width(data), max(len(data), 2**MOST_EXHAUSTIVE)
    n_values = max(n_values, LANES * FEW_CODES)
    (by_code, tallies), (value, key) = np.zeros((2, n_values, width)), np.empty((2, n_values))
    bins = Bins(by_code, tallies, value, key, np.empty(n_values, np.int64))
    cuts = Cuts(np.empty(n_cuts, np.int64), np.empty(n_cuts), np.empty(n_cuts))
    return Sides(*np.zeros((5, width))), cuts, bins
