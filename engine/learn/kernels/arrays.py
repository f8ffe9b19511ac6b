"""The flat arrays that the search for splits works on."""

from typing import NamedTuple

from ...base.arrays import Codes2, Flags2, Floats, Floats2, Floats3, Indices2, Ints, Labels

MULTIWAY, SUBSETS, ONE_VS_REST = 0, 1, 2
"""The shapes of a split on a category."""

LOSS, STEP, FIRST, BLANK, OTHER, BELOW, ABOVE, TRIED, SPLIT_INFO, MAY_TIE = range(N_FIELDS := 10)
"""What a search finds for a node and a column: the loss left in the branches; the sweep's step
that gave it, and the weight of the first branch; the branches for a blank and for an unlisted
value; the values on either side of a cut; how many cuts or values there were; the split
information; and whether another cut may be as good."""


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


class Nodes(NamedTuple):
    """The nodes of a level, and what is to be searched at them."""

    start: Ints  # of each node's entries
    tally: Floats2
    loss: Floats
    searched: Ints
    sampled: Flags2  # [column, node]; empty if every column is searched
    settled_by: Ints  # the earliest column so far that leaves no loss; no later one can win
    to_beat: Floats  # a cut that lowers the loss by less cannot win, or tie


class SortedColumns(NamedTuple):
    """For a few columns, each node's entries in rising order. Blanks are ∞, so last. The arrays
    may be longer than the level."""

    column: Ints
    entry: Indices2
    value: Floats2


class CodedColumns(NamedTuple):
    """For a few columns, each row's place among the column's different values."""

    column: Ints
    kind: Ints  # NUMBER; or a category, ORDERED or UNORDERED
    code: Indices2
    start: Ints  # column[i] has the values start[i]:start[i + 1]
    value: Floats  # rising, with ∞ for a blank


NUMBER, UNORDERED, ORDERED = 0, 1, 2


class Rules(NamedTuple):
    """Which splits a search may consider, and what it must tell of them."""

    shape: int
    share_blanks: bool
    min_leaf: float
    class_floor: float  # the share of a node that a side of a cut needs, up to 25 rows
    gap: float  # neighbours must differ by more than this to have a cut between them
    tolerance: float  # relative to a node's scale, losses that are closer than this tie
    in_full: bool  # whether to search every column, count cuts and find the split information


class Sides(NamedTuple):
    """Working tallies for one thread's search."""

    blank: Floats  # all zero between searches
    known: Floats
    left: Floats
    right: Floats
    spare: Floats


class Cuts(NamedTuple):
    """The ways to make two sides that a sweep has scored."""

    step: Ints
    weight: Floats  # on the left
    loss: Floats  # of both sides


class Bins(NamedTuple):
    """Working space for the values that a column has at one node."""

    by_code: Floats2  # a tally for each code; all zero between searches
    tally: Floats2  # for each value that is present
    value: Floats
    key: Floats  # to sort by
    order: Ints


class BestSplits(NamedTuple):
    """Each column's best split at each node of a level."""

    gain: Floats2  # [column, node]; −∞ if there is no split, and then the rest is not filled in
    table: Floats3  # [column, node, LOSS … MAY_TIE]
    code: Codes2  # [column, start of the node + i]: the i-th value of a category at that node
    branch: Codes2  # and the branch that it takes
    curve: Floats  # if one sorted column is searched at one node: the gain after each entry
