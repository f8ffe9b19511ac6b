"""Where the table lies among a sheet's cells: below its titles, and above its footnotes."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ....base.arrays import Ints
from ....base.messages import Message
from ...columns import SPACES, fold
from ..cells import Cells, Format, Texts, no_rows, trimmed
from ..options import ReadOptions
from .header import Header, count_header_rows, has_header, read_header
from .rows import HEAD_ROWS, MOST_TITLES, Row, filled, is_lone, is_remark, left_out, quoted, rows_of
from .totals import find_totals, is_labelled_total


def find_table(
    format: Format, grid: Sequence[Texts], options: ReadOptions, expected: Collection[str]
) -> Cells:
    """The table in a grid that starts at its first row.

    `expected` are the columns of a file of new rows. Each of those needs an answer, so an empty
    row stays, and only what is surely no row is left out.
    """
    typed, (grid, places) = grid, _used(grid)
    columns = _take(grid, places)
    header, options, notes = _find_header(columns, options, expected)
    top = options.header_rows or 0
    body = [column[top:] for column in columns]
    options = _find_totals_and_footnotes(body, places[top:], options, sure=bool(expected))

    size = len(body[0])
    end = max(size - (options.skip_bottom or 0), 0)
    skipped = [place for place in options.skip_rows or () if 0 <= place < end]
    notes += left_out([rows_of(body, place, place + 1)[0] for place in skipped[:MOST_TITLES]])
    notes += left_out(rows_of(body, end, end + MOST_TITLES))
    if end == size > 2 and is_labelled_total(last := rows_of(body, end - 1, end)[0]):
        notes.append(Message("Kept as a row of the table: “{row}”", row=quoted(last)))

    kept = places[top : top + end]
    if expected and not _is_double_spaced(places):
        first = places[top - 1] + 1 if top else places[0]
        kept = np.arange(first, len(grid[0]) if end == size else kept.max(initial=first - 1) + 1)
    if skipped:
        kept = np.setdiff1d(kept, places[top:][skipped])
    return Cells(
        format,
        header.names,
        _take(grid, kept),
        options,
        tuple(notes),
        declared=header.kinds,
        units=header.units,
        roles=header.roles,
        untrimmed={x.strip(SPACES): x for x in rows_of(typed, places[0], places[0] + 1)[0]},
    )


def _used(grid: Sequence[Texts]) -> tuple[list[Texts], Ints]:
    """The columns that hold something, and the places of the rows that do."""
    used, columns = np.zeros(len(grid[0]), bool), []
    for column in map(trimmed, grid):
        if (known := pc.binary_length(column).to_numpy() > 0).any():
            used |= known
            columns.append(column)
    if not columns:
        raise no_rows()
    return columns, np.flatnonzero(used)


def _take(columns: Sequence[Texts], places: Ints) -> list[Texts]:
    if len(places) and places[-1] - places[0] == len(places) - 1:
        return [column[places[0] : places[-1] + 1] for column in columns]
    return [column.take(pa.array(places)) for column in columns]


def _is_double_spaced(places: Ints) -> bool:
    """Python on Windows easily writes an empty line after every row."""
    return len(places) > 3 and bool((np.diff(places) == 2).all())


def _find_header(
    columns: Sequence[Texts], options: ReadOptions, expected: Collection[str]
) -> tuple[Header, ReadOptions, list[Message]]:
    size = len(columns[0])
    # The last rows may be totals or footnotes, which say nothing about the columns.
    head = rows_of(columns, 0, min(max(size - (options.skip_bottom or 0), 1), HEAD_ROWS))
    while len(head) > 2 and len(columns) > 1 and (is_lone(head[-1]) or is_labelled_total(head[-1])):
        head.pop()
    count = options.header_rows
    if options.header is False:
        count = 0
    elif count is None:
        named = options.header or not {*map(fold, expected)}.isdisjoint(map(fold, head[0]))
        count = count_header_rows(head, expected)
        count = count if count > 1 or named or has_header(head, options) else 0
    count = max(count, int(bool(options.header)))
    if count > size:
        raise no_rows()
    options = replace(options, header=count > 0, header_rows=count)
    if not count:
        return Header([f"column {i + 1}" for i in range(len(columns))]), options, []
    rows = rows_of(columns, 0, min(count, MOST_TITLES))
    notes = [Message("Read as part of the header: “{row}”", row=quoted(row)) for row in rows[1:]]
    return read_header(rows), options, notes


def _find_totals_and_footnotes(
    body: Sequence[Texts], places: Ints, options: ReadOptions, sure: bool
) -> ReadOptions:
    """The options with the footnotes, totals and subtotals filled in."""
    bottom, inside = options.skip_bottom, options.skip_rows
    if bottom is not None and inside is not None:
        return options
    size = len(body[0])
    end = max(size - (_count_footnotes(body, places, sure) if bottom is None else bottom), 0)
    totals = find_totals([column[:end] for column in body], sure)
    while totals and totals[-1] == end - 1:
        end = totals.pop()
    return replace(
        options,
        skip_bottom=size - end if bottom is None else bottom,
        skip_rows=tuple(totals) if inside is None else inside,
    )


def _count_footnotes(body: Sequence[Texts], places: Ints, sure: bool) -> int:
    """Lone cells, from one that is worded as a remark or follows an empty row or a total."""
    start = max(len(places) - MOST_TITLES, 0)
    tail, count = rows_of(body, start, len(places)), 0

    def is_footnote(row: Row) -> bool:
        return is_lone(row) or (is_remark(row) and len(filled(row)) < len(body))

    for n in range(len(tail) - 1, 0, -1):
        if len(body) == 1 or not is_footnote(tail[n]):
            break
        apart = places[start + n] - places[start + n - 1] > 1 or is_labelled_total(tail[n - 1])
        if (is_remark(tail[n]) and not is_remark(tail[0])) or (apart and not sure):
            count = len(tail) - n
    return count
