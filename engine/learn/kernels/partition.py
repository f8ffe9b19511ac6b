"""Keeping columns sorted from one level to the next, without sorting them again."""

import numpy as np

from ...base.arrays import Floats, Indices, Ints
from ...base.jit import helper, kernel
from ...tree.arrays import SHARED, Level, Moves
from .arrays import SortedColumns


@kernel
def select_sorted(table: SortedColumns, roots: Level, chosen: SortedColumns, place: Ints) -> None:
    """Pick each root's rows out of the whole table's sorted columns."""
    for i in range(len(roots.node)):
        first, end = roots.start[i], roots.start[i + 1]
        for row in range(len(place)):
            place[row] = -1
        for entry in range(first, end):
            place[roots.row[entry]] = entry
        for c in range(len(table.entry)):
            to, j = first, 0
            while to < end:  # a row that is not the root's is overwritten by the next
                entry = place[table.entry[c, j]]
                chosen.entry[c, to], chosen.value[c, to] = entry & 0xFFFFFFFF, table.value[c, j]
                to, j = to + int(entry >= 0), j + 1


@kernel
def partition_sorted(
    above: SortedColumns,
    start: Ints,
    moves: Moves,
    below: SortedColumns,
    starts: Ints,
    place: Indices,
    values: Floats,
    cursor: Ints,
) -> None:
    """Partition the sorted columns among the children, which keeps them sorted. Each column is
    first copied out, so `below` may be `above` itself."""
    for c in range(len(above.entry)):
        from_entry, from_value = above.entry[c], above.value[c]
        for j in range(len(place)):  # in a loop of their own, these look-ups overlap
            place[j] = moves.place[from_entry[j]]
        for j in range(len(values)):
            values[j] = from_value[j]
        to_entry, to_value = below.entry[c], below.value[c]
        for i in range(len(start) - 1):
            first, end = moves.first_child[i], moves.first_child[i + 1]
            own, value = place[start[i] : start[i + 1]], values[start[i] :]
            if moves.plain[i]:
                partition_in_two(own, value, starts[first], starts[first + 1], to_entry, to_value)
            elif end > first:
                for j in range(len(own)):  # a place alone does not tell the child
                    own[j] = from_entry[start[i] + j]
                partition(own, value, moves, range(first, end), starts, cursor, to_entry, to_value)


@helper
def partition(
    entry: Indices,
    value: Floats,
    moves: Moves,
    children: range,
    starts: Ints,
    cursor: Ints,
    to_entry: Indices,
    to_value: Floats,
) -> None:
    for child in children:
        cursor[child] = starts[child]
    for j in range(len(entry)):
        child, place = moves.child[entry[j]], moves.place[entry[j]]
        if child >= 0:
            to_entry[cursor[child]], to_value[cursor[child]] = place, value[j]
            cursor[child] += 1
        elif child == SHARED:  # every child has a share, since each has known training rows
            for child in children:
                to = cursor[child]
                to_entry[to], to_value[to] = starts[child + 1] - place, value[j]
                cursor[child] += 1


@helper
def partition_in_two(
    place: Indices, value: Floats, left: int, right: int, to_entry: Indices, to_value: Floats
) -> None:
    """For two children and no shared entry. With no jump to guess, it is much faster."""
    middle = right
    for j in range(len(place)):
        goes_right = place[j] >= middle
        to = np.uint64(right if goes_right else left)
        to_entry[to], to_value[to] = place[j], value[j]
        left, right = left + int(not goes_right), right + int(goes_right)
