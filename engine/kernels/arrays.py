"""The flat arrays that kernels work on."""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

Flags = Annotated[NDArray[np.bool_], np.bool_, 1]
Ints = Annotated[NDArray[np.int64], np.int64, 1]
Codes = Annotated[NDArray[np.int32], np.int32, 1]
Codes2 = Annotated[NDArray[np.int32], np.int32, 2]
Labels = Annotated[NDArray[np.uint16], np.uint16, 1]
Indices = Annotated[NDArray[np.uint32], np.uint32, 1]  # unsigned: no check for wrap-around
Indices2 = Annotated[NDArray[np.uint32], np.uint32, 2]
Floats = Annotated[NDArray[np.float64], np.float64, 1]
Floats2 = Annotated[NDArray[np.float64], np.float64, 2]
Floats3 = Annotated[NDArray[np.float64], np.float64, 3]

ENTROPY, GINI, SQUARES = 0, 1, 2
"""The measures of impurity."""

MULTIWAY, SUBSETS, ONE_VS_REST = 0, 1, 2
"""The shapes of a split on a category."""

STAYS, SHARED = -1, -2
"""In place of a branch: the row stops at this node; the row goes down every branch."""

LOSS, FALL, SPLIT_INFO, BELOW, ABOVE, BLANK, OTHER, TRIED, MAY_TIE = range(N_FIELDS := 9)
"""What a search finds for a node and a column: the loss left in the branches, and its fall; the
split information; the values on either side of a cut; the branches for a blank and for an
unlisted value; how many cuts or values there were; and whether another cut may be as good."""


class Level(NamedTuple):
    """The rows at several nodes. An entry is a row with a weight; a shared row has several."""

    node: Ints
    start: Ints  # node[i] holds the entries start[i]:start[i + 1]
    row: Indices
    weight: Floats


class Targets(NamedTuple):
    """What each entry of a level adds to a tally.

    A tally of classes is [weight, weight of class 0, of class 1, …]. A tally for regression is
    the flattened matrix Σ w·z·zᵀ over z = (1, *terms), which also starts with the weight.
    """

    measure: int
    fractional: bool  # whether any weight is other than 1
    weight: Floats
    label: Labels
    terms: Floats2  # a linear leaf's columns, then the target, each less its mean at the node
    xlogx: Floats  # n·log₂ n for whole n


class SortedColumns(NamedTuple):
    """For a few columns, each node's entries in rising order. Blanks are ∞, so last."""

    column: Ints
    entry: Indices2
    value: Floats2


class CodedColumns(NamedTuple):
    """For a few columns, each row's place among the column's different values."""

    column: Ints
    code: Indices2
    start: Ints  # column[i] has the values start[i]:start[i + 1]
    value: Floats  # rising, with ∞ for a blank


class Rules(NamedTuple):
    """Which splits a search may consider."""

    shape: int
    share_blanks: bool
    min_leaf: float
    class_floor: float  # release 8: the share of a node that a side of a cut needs, up to 25 rows
    gap: float  # neighbours must differ by more than this to have a cut between them


class Scratch(NamedTuple):
    """Working space for one thread's search."""

    known: Floats  # tallies
    blank: Floats
    left: Floats
    one: Floats
    two: Floats
    spare: Floats
    counts: Floats2  # a tally for each code; all zero between searches
    bins: Floats2  # a tally for each value at the node
    value: Floats  # of each bin
    keys: Floats
    ranking: Ints
    weight: Floats  # on the left of the cut after each position
    loss: Floats  # of that cut


class Findings(NamedTuple):
    """Each column's best split at each node of a level."""

    table: Floats3  # [column, node, LOSS … MAY_TIE]
    code: Codes2  # [column, start of the node + i]: the i-th value of a category at that node
    branch: Codes2  # and the branch that it takes


class Splits(NamedTuple):
    """Each node's question, by node id. `engine.splits` builds and reads these."""

    column: Ints  # -1 at a leaf
    threshold: Floats  # NaN for a category; ∞ asks only whether the number is known
    room: Floats  # from the threshold to the nearest training value at the node
    blank: Ints  # a branch, or SHARED
    other: Ints  # for a value not listed: a branch, or STAYS
    first_child: Ints  # the node's part of `child`
    n_children: Ints
    first_value: Ints  # the node's part of `code` and `branch`
    n_values: Ints
    child: Ints
    code: Codes  # rising within a node
    branch: Codes


class Jumps(NamedTuple):
    """The next node for each answer to each node's question. `engine.jumps` builds it."""

    column: Indices
    threshold: Floats  # NaN, which nothing exceeds, unless the column is a number
    reach: Floats  # how many slots follow the one for an unseen value; 0 unless a category
    first_slot: Indices
    node: Indices  # by slot
    unfinished: Flags  # whether a row that stops at the node may have further to go


class Moves(NamedTuple):
    """Where a level's entries go. Children are counted across the level, in order."""

    first_child: Ints  # node i has the children first_child[i]:first_child[i + 1]
    plain: Flags  # whether node i has two children, and each entry goes to just one of them
    child: Codes  # of each entry; or STAYS, or SHARED
    place: Indices  # its index in the next level; if SHARED, its distance from each child's end
