"""Hands the search kernels a level of nodes, and a block of columns for each thread."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from ..dataset import Dataset
from ..kernels import arrays
from ..kernels.arrays import (
    CodedColumns,
    Findings,
    Floats,
    Ints,
    Level,
    Moves,
    Rules,
    Scratch,
    SortedColumns,
)
from ..kernels.groupings import MOST_EXHAUSTIVE
from ..kernels.search import record_cuts, search_coded, search_sorted
from ..limits import limits
from ..messages import InputError
from ..settings import Parts
from ..summaries import Tallied, tally_width
from .columns import carry_down, code_columns, has_few_values, sort_columns

BLOCK_CELLS = 200_000
"""Columns are handled in blocks of about this many cells: one thread's job, and cache-sized."""

THREAD_CELLS = 400_000
"""A level gets one more thread for every so many cells."""

SHAPES = {"multiway": arrays.MULTIWAY, "subsets": arrays.SUBSETS, "one_vs_rest": arrays.ONE_VS_REST}


def rules_for(data: Dataset, parts: Parts) -> Rules:
    floor, gap = (0.1 / len(data.target.values), 1e-5) if parts.release8 else (0.0, 0.0)
    return Rules(SHAPES[parts.split], parts.blanks == "share", float(parts.min_leaf), floor, gap)


def scratch(width: int, n_cuts: int, n_values: int = 0) -> Scratch:
    known, blank, left, one, two, spare = np.empty((6, width))
    counts, bins = np.zeros((n_values, width)), np.empty((n_values, width))
    (value, keys), ranking = np.empty((2, n_values)), np.empty(n_values, np.int64)
    weight, loss = np.empty((2, n_cuts))
    return Scratch(
        known, blank, left, one, two, spare, counts, bins, value, keys, ranking, weight, loss
    )


class Search:
    """Sorts or codes each column once, at the first level, and carries the order down."""

    def __init__(self, data: Dataset, parts: Parts, tick: Callable[[], None] = lambda: None):
        self.data, self.parts, self.tick = data, parts, tick
        self.rules, self.width = rules_for(data, parts), tally_width(data)
        widest = max(data.columns, key=lambda column: len(column.values), default=None)
        if widest and self.width * min(len(widest.values), len(data)) > limits().cells:
            raise InputError(
                "The column “{name}” has too many different values to tally. Leave it out.",
                name=widest.name,
            )
        self.is_coded = data.is_category | has_few_values(data, self.width)
        size = max(1, BLOCK_CELLS // len(data))
        kinds = np.flatnonzero(~self.is_coded), np.flatnonzero(self.is_coded)
        self.blocks = [kind[i : i + size] for kind in kinds for i in range(0, len(kind), size)]
        self.threads = limits().threads
        self.coded: dict[int, CodedColumns] = {}  # by a block's first column
        self.sorted: dict[int, SortedColumns] = {}

    def run(
        self, level: Level, tallied: Tallied, nodes: Ints, came: tuple[Level, Moves] | None = None
    ) -> Findings:
        """Search at these of the level's nodes. `came` is the level above, and how it moved."""
        data, largest = self.data, int(np.diff(level.start).max())
        listed = (2, len(data.columns), len(level.row) if data.is_category.any() else 0)
        table = np.empty((len(data.columns), len(nodes), arrays.N_FIELDS))
        findings = Findings(table, *np.empty(listed, np.int32))
        tolerances = self.parts.tolerance * tallied.scale
        task = (level, nodes, tallied.tallies, tolerances, tallied.targets, self.rules)

        def search_block(columns: Ints) -> None:
            first = columns[0]
            if self.is_coded[first]:
                coded = self.coded[first] = self.coded.get(first) or code_columns(data, columns)
                most = int(np.diff(coded.start).max())
                pad = scratch(self.width, most + 2**MOST_EXHAUSTIVE, most)
                search_coded(coded, data.is_category, *task, pad, findings)
            else:
                block = self.sorted[first] = (
                    carry_down(self.sorted[first], *came, level)
                    if came
                    else sort_columns(data, columns)
                )
                search_sorted(block, *task, scratch(self.width, largest), findings)

        threads = min(self.threads, 1 + len(level.row) * len(data.columns) // THREAD_CELLS)
        with ThreadPoolExecutor(threads) as pool:
            for _ in (pool.map if threads > 1 else map)(search_block, self.blocks):
                self.tick()
        return findings

    def cuts(self, tallied: Tallied, column: int) -> tuple[Floats, Floats, Floats]:
        """At a level of one node, every admissible cut of a number column: the values below and
        above it, and its fall in loss."""
        block = sort_columns(self.data, np.array([column]))
        entry, value = block.entry[0], block.value[0]
        pad, fall = scratch(self.width, len(entry)), np.full(len(entry), -np.inf)
        record_cuts(entry, value, tallied.tallies[0], tallied.targets, self.rules, pad, fall)
        at = np.flatnonzero(fall > -np.inf)
        return value[at], value[at + 1], fall[at]
