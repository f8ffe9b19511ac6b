"""A tally for each value of a column at a node, from one pass over its rows in any order."""

import math

import numpy as np

from .arrays import Floats, Indices, Ints, Scratch, Targets
from .impurity import add_entry, clear, combine
from .jit import allocating_helper, helper

SPARSE = 32
"""With this many times more values than rows, sorting the rows beats looking at every value."""


@helper
def tally_values(
    code: Indices, distinct: Floats, row: Indices, first: int, targets: Targets, pad: Scratch
) -> int:
    """Put the tallies of the known values present in `pad.bins`, and those values in `pad.value`,
    in rising order. Return how many there are. The node's rows are the entries from `first` on."""
    for j in range(len(row)):
        add_entry(pad.counts[code[row[j]]], targets, np.uint32(first + j))
    sparse = SPARSE * len(row) < len(distinct)
    if sparse:
        for j in range(len(row)):
            pad.keys[j] = code[row[j]]
        argsort(pad.keys[: len(row)], pad.ranking)

    n = 0
    clear(pad.blank)
    for j in range(len(row) if sparse else len(distinct)):
        v = int(pad.keys[pad.ranking[j]]) if sparse else j
        counted = pad.counts[v]
        if counted[0] > 0:
            known = distinct[v] < math.inf
            combine(pad.bins[n] if known else pad.blank, counted, 0.0, counted)
            clear(counted)
            pad.value[n] = distinct[v]
            n += int(known)
    return n


@allocating_helper
def argsort(keys: Floats, out: Ints) -> None:
    for i, index in enumerate(np.argsort(keys, kind="mergesort")):
        out[i] = index
