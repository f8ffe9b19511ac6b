"""Hands the search kernel a level of nodes, with every column kept in sorted order."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from ..dataset import Dataset
from ..kernels import arrays
from ..kernels.arrays import (
    Findings,
    Floats,
    Floats2,
    Ints,
    Level,
    Moves,
    Rules,
    Scratch,
    SortedColumns,
)
from ..kernels.routing import carry_order
from ..kernels.search import record_cuts, search_columns
from ..limits import limits
from ..messages import InputError
from ..settings import Parts
from ..summaries import Tallied

BLOCK_CELLS = 100_000
"""Columns are handled in blocks of about this many cells: one thread's job, and cache-sized."""

SHAPES = {"multiway": arrays.MULTIWAY, "subsets": arrays.SUBSETS, "one_vs_rest": arrays.ONE_VS_REST}


def rules_for(data: Dataset, parts: Parts) -> Rules:
    floor, gap = (0.1 / len(data.target.values), 1e-5) if parts.release8 else (0.0, 0.0)
    return Rules(SHAPES[parts.split], parts.blanks == "share", float(parts.min_leaf), floor, gap)


def sort_columns(values: Floats2, first: int = 0) -> SortedColumns:
    keys = np.fmin(values, np.inf)  # turns blanks into ∞
    order = np.argsort(keys, axis=1)
    for row, entries in zip(keys, order, strict=True):
        row[:] = row.take(entries)
    return SortedColumns(first, order.astype(np.uint32), keys)


def scratch(width: int, n_entries: int, n_values: int) -> Scratch:
    known, blank, left, one, two, spare = np.empty((6, width))
    bins, keys = np.empty((n_values, width)), np.empty(n_values)
    ranking, (weight, loss) = np.empty(n_values, np.int64), np.empty((2, n_entries))
    return Scratch(known, blank, left, one, two, spare, bins, keys, ranking, weight, loss)


class Search:
    """Sorts each column once, at the first level, and carries that order down to the others."""

    def __init__(self, data: Dataset, parts: Parts, tick: Callable[[], None] = lambda: None):
        self.data, self.parts, self.tick = data, parts, tick
        self.rules = rules_for(data, parts)
        self.width = max(1, BLOCK_CELLS // len(data))
        self.firsts = range(0, len(data.columns), self.width)
        self.threads = min(limits().threads, len(self.firsts))
        self.n_values = max((len(column.values) for column in data.columns), default=0)
        self.blocks: dict[int, SortedColumns] = {}

    def run(
        self, level: Level, tallied: Tallied, nodes: Ints, came: tuple[Level, Moves] | None = None
    ) -> Findings:
        """Search at these of the level's nodes. `came` is the level above, and how it moved."""
        n_columns, largest = len(self.data.columns), int(np.diff(level.start).max())
        width, n_values = tallied.tallies.shape[1], min(self.n_values, largest)
        if width * n_values > limits().cells:
            raise InputError(
                "The column “{name}” has too many different values to tally. Leave it out.",
                name=max(self.data.columns, key=lambda column: len(column.values)).name,
            )
        findings = Findings(
            np.empty((len(nodes), n_columns, arrays.TRIED + 1)),
            *np.empty((2, n_columns, len(level.row) if n_values else 0), np.int32),
        )
        where = (self.data.is_category, level.start, nodes, tallied.tallies)
        tolerances = self.parts.tolerance * tallied.scale

        def search_block(first: int) -> None:
            if came:
                block = _carried(self.blocks[first], *came, level)
            else:
                block = sort_columns(self.data.values[first : first + self.width], first)
            self.blocks[first] = block
            pad = scratch(width, largest, n_values)
            search_columns(block, *where, tolerances, tallied.targets, self.rules, pad, findings)

        with ThreadPoolExecutor(max(self.threads, 1)) as pool:
            for _ in (pool.map if self.threads > 1 else map)(search_block, self.firsts):
                self.tick()
        return findings

    def cuts(self, level: Level, tallied: Tallied, column: int) -> tuple[Floats, Floats, Floats]:
        """At a level of one node, every admissible cut of a number column: the values below and
        above it, and its fall in loss."""
        first = column - column % self.width
        block = self.blocks.get(first) or sort_columns(
            self.data.values[column : column + 1], column
        )
        entry, value = block.entry[column - block.first], block.value[column - block.first]
        pad = scratch(tallied.tallies.shape[1], len(entry), 0)
        fall = np.full(len(entry), -np.inf)
        record_cuts(entry, value, tallied.tallies[0], tallied.targets, self.rules, pad, fall)
        at = np.flatnonzero(fall > -np.inf)
        return value[at], value[at + 1], fall[at]


def _carried(block: SortedColumns, above: Level, moves: Moves, level: Level) -> SortedColumns:
    shape = (len(block.entry), len(level.row))
    below = SortedColumns(block.first, np.empty(shape, np.uint32), np.empty(shape))
    carry_order(block, above.start, moves, below, level.start, np.empty_like(level.start))
    return below
