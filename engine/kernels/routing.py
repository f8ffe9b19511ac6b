"""Sending rows down branches."""

from .arrays import (
    SHARED,
    STAYS,
    Floats,
    Floats2,
    Ints,
    Level,
    Moves,
    SortedColumns,
    Splits,
)
from .jit import helper, kernel


@helper
def branch_of(splits: Splits, node: int, x: float) -> int:
    """The branch that the value x takes at a node; or STAYS, or SHARED."""
    if x != x:
        return int(splits.blank[node])
    if splits.n_values[node] == 0:
        return int(x > splits.threshold[node])
    low, size = splits.first_value[node], splits.n_values[node]
    while size > 1:  # binary search
        half = size // 2
        low += half * int(splits.code[low + half] <= x)
        size -= half
    return int(splits.branch[low]) if splits.code[low] == x else int(splits.other[node])


@kernel
def descend(splits: Splits, values: Floats2, depth: int, at: Ints) -> None:
    """Move each row from the root until it meets a leaf, an unseen value or a blank to share.

    All rows take one step before any takes the next, so that the processor can overlap them.
    """
    for _ in range(depth):
        for row in range(len(at)):
            node = at[row]
            if splits.column[node] >= 0:
                branch = branch_of(splits, node, values[splits.column[node], row])
                if branch >= 0:
                    at[row] = splits.child[splits.first_child[node] + branch]


@kernel
def choose_children(
    splits: Splits,
    values: Floats2,
    level: Level,
    moves: Moves,
    count: Ints,
    weight: Floats,
    n_shared: Ints,
) -> None:
    """Find each entry's child, adding up each child's entries and each node's shared ones."""
    for i in range(len(level.node)):
        node = level.node[i]
        column = splits.column[node]
        for entry in range(level.start[i], level.start[i + 1]):
            child = (
                branch_of(splits, node, values[column, level.row[entry]]) if column >= 0 else STAYS
            )
            if child >= 0:
                child += moves.first_child[i]
                count[child] += 1
                weight[child] += level.weight[entry]
            elif child == SHARED:
                n_shared[i] += 1
            moves.child[entry] = child


@kernel
def hand_down(level: Level, moves: Moves, share: Floats, below: Level, cursor: Ints) -> None:
    """Fill the next level. Each child gets its own entries, then its share of the blanks."""
    for i in range(len(level.node)):
        from_end = 0
        for entry in range(level.start[i], level.start[i + 1]):
            child = moves.child[entry]
            if child >= 0:
                place = cursor[child]
                cursor[child] += 1
                below.row[place], below.weight[place] = level.row[entry], level.weight[entry]
                moves.place[entry] = place
            elif child == SHARED:
                from_end += 1
                moves.place[entry] = from_end
                for child in range(moves.first_child[i], moves.first_child[i + 1]):
                    if share[child] > 0:
                        place = below.start[child + 1] - from_end
                        below.row[place] = level.row[entry]
                        below.weight[place] = level.weight[entry] * share[child]


@kernel
def carry_order(
    above: SortedColumns, start: Ints, moves: Moves, below: SortedColumns, ends: Ints, cursor: Ints
) -> None:
    """Deal the sorted columns out to the children, which keeps them sorted."""
    for c in range(len(above.entry)):
        for i in range(len(start) - 1):
            children = range(moves.first_child[i], moves.first_child[i + 1])
            if len(children) == 0:
                continue
            for child in children:
                cursor[child] = ends[child]
            entries, values = above.entry[c, start[i] : start[i + 1]], above.value[c, start[i] :]
            for j in range(len(entries)):
                child, place = moves.child[entries[j]], moves.place[entries[j]]
                if child >= 0:
                    to = cursor[child]
                    cursor[child] = to + 1
                    below.entry[c, to], below.value[c, to] = place, values[j]
                else:
                    for child in children:
                        to = cursor[child]
                        cursor[child] = to + 1
                        below.entry[c, to], below.value[c, to] = ends[child + 1] - place, values[j]
