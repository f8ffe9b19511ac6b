"""Rows that sum up other rows. A label alone proves little, so the arithmetic is checked."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from ....base.arrays import Floats, Floats2
from ..cells import Texts
from ..numbers import MARKS, parse_numbers
from .rows import Row, filled, is_figure, rows_of

_WORD, _CHINESE = r"(grand |sub[- ]?)?totals?|sum|(zwischen)?summe|gesamt", r"[合总總小][计計]|汇总"
_TOTAL = re.compile(rf"(?i)^({_WORD})\b|\b(sub)?total[:：]?$|{_CHINESE}")
_PLAIN_TOTAL = re.compile(rf"(?i)({_WORD}|{_CHINESE})[:：]?")
_SUBTOTAL = re.compile(r"(?i)sub[- ]?total|zwischensumme|小[计計]")
_AVERAGE = re.compile(r"(?i)^(average|avg|mean|mittelwert|durchschnitt)\b|^平均|^均值")

LAST_ROWS = 30
MOST_SEARCHED = 10_000  # a longer table is searched for subtotals only if it ends in a total


@dataclass(frozen=True)
class _Candidate:
    """A row that may be a total, and how its figures compare with the rows above it."""

    label: str
    unique: bool  # no earlier row has this label
    figures: int
    sums: int  # how many of the figures are sums
    agreeing: int  # and how many are sums or means
    additions: int  # that went into them: the more, the less likely is chance
    worded: bool  # it has words besides its label, as a real row has
    hollow: bool  # it has none, and has empty cells
    sparse: bool  # most of its cells are empty


def find_totals(columns: Sequence[Texts], sure: bool) -> list[int]:
    """The totals' places. With `sure`, a total must have a label and add up in every column."""
    size = len(columns[0])
    if size < 3 or len(columns) < 2:
        return []
    numeric = [_is_numeric(column[: min(size - 1, LAST_ROWS)]) for column in columns]
    places = _places(columns, sure) if any(numeric) else []
    totals = list(_checked(columns, numeric, places, sure)) if places else []
    end = size
    while end - 1 in totals:
        end -= 1
    inside = [place for place in totals if place < end]
    # Where “total” is one of a column's values, a few of its rows add up by chance.
    chance = 3 * len(inside) < 2 * sum(place < end for place in places)
    lonely = len(totals) == 1 and not any(map(_SUBTOTAL.search, _row(columns, totals[0])))
    return totals[len(inside) :] if chance or lonely else totals


def is_labelled_total(row: Row) -> bool:
    return any(map(_PLAIN_TOTAL.fullmatch, row))


def _row(columns: Sequence[Texts], place: int) -> Row:
    return rows_of(columns, place, place + 1)[0]


def _is_numeric(column: Texts) -> bool:
    cells = filled(column.to_pylist())
    return 2 * sum(map(is_figure, cells)) > len(cells)


def _numbers(column: Texts) -> Floats:
    readings = (parse_numbers(column, mark) for mark in MARKS)
    return min(readings, key=lambda numbers: np.isnan(numbers).sum())


def _label(row: Row) -> int | None:
    """The column in which the row is called a total or an average."""
    return next((i for i, x in enumerate(row) if _TOTAL.search(x) or _AVERAGE.search(x)), None)


def _places(columns: Sequence[Texts], sure: bool) -> list[int]:
    """The rows that are worth adding up. Only the last can be averages, or have no label."""
    size, places = len(columns[0]), set()
    for place in range(size - 1, max(size - LAST_ROWS, 1), -1):
        if _label(_row(columns, place)) is None:
            break
        places.add(place)
    if places or size <= MOST_SEARCHED:
        for column in columns:
            found = pc.match_substring_regex(column, _TOTAL.pattern).to_numpy(zero_copy_only=False)
            places.update(np.flatnonzero(found)[:MOST_SEARCHED].tolist())
    if not sure and _stands_out([column[max(size - LAST_ROWS, 0) :] for column in columns]):
        places.add(size - 1)
    return sorted(places - {0})


def _stands_out(tail: list[Texts]) -> bool:
    """Whether the last row has only figures, and has gaps or is the largest in each column."""
    last = [column[-1].as_py() for column in tail]
    if not all(map(is_figure, filled(last))):
        return False
    sizes = (np.nan_to_num(np.abs(_numbers(column))) for column in tail)
    return not all(last) or all(column[-1] >= column.max() for column in sizes)


def _checked(
    columns: Sequence[Texts], numeric: list[bool], places: list[int], sure: bool
) -> Iterator[int]:
    numbers = {i: _numbers(column) for i, column in enumerate(columns) if numeric[i]}
    # For each column, the sum and the counts of numbers and of nonzeros: in the rows since the
    # last total, and in all the rows so far that are no totals.
    group, whole = np.zeros((2, len(columns), 3))
    start, seen = 0, set[tuple[int, str]]()
    for place in places:
        for i, column in numbers.items():
            known = column[start:place][~np.isnan(column[start:place])]
            more = (known.sum(), len(known), np.count_nonzero(known))
            group[i] += more
            whole[i] += more
        row = _row(columns, place)
        stated = {i: x[place] for i, x in numbers.items() if not np.isnan(x[place])}
        readings = (_compared(row, stated, above, seen) for above in (group, whole))
        candidate = max(readings, key=lambda reading: reading.agreeing)
        seen.update(enumerate(row))
        follows_total, start = start == place and not group.any(), place
        if _is_total(candidate, follows_total, sure):
            group[:], start = 0, place + 1
            yield place


def _compared(
    row: Row, stated: dict[int, float], above: Floats2, seen: set[tuple[int, str]]
) -> _Candidate:
    sums = agreeing = additions = 0
    for i, figure in stated.items():
        total, count, nonzeros = above[i]
        decimals = re.search(r"[.,](\d+)\D*$", row[i])
        rounding = max(0.5 * 0.1 ** len(decimals[1] if decimals else ""), 1e-4 * abs(figure))
        is_sum = count > 0 and abs(total - figure) <= rounding
        if is_sum or (count > 0 and abs(total / count - figure) <= rounding):
            sums += is_sum
            agreeing += 1
            additions += max(nonzeros - 1, 0)
    at = _label(row)
    others = [cell.strip("-–") for i, cell in enumerate(row) if i != at and i not in stated]
    return _Candidate(
        label="" if at is None else row[at],
        unique=at is None or (at, row[at]) not in seen,
        figures=len(stated),
        sums=sums,
        agreeing=agreeing,
        additions=additions,
        worded=any(others),
        hollow=bool(others) and not any(others),
        sparse=len(others) >= len(stated) > 0 and not any(others),
    )


def _is_total(row: _Candidate, follows_total: bool, sure: bool) -> bool:
    all_agree = row.agreeing == row.figures > 0
    if not row.label:
        return row.sums == row.figures and row.additions >= (2 if row.hollow else 5)
    if not _TOTAL.search(row.label):  # “average” is also a common rating
        backed = follows_total or row.hollow or (row.figures > 1 and row.additions >= 4)
        return all_agree and backed and not row.worded
    if row.worded:  # a subtotal may repeat its group's name
        return all_agree and (row.sums > 1 or bool(_SUBTOTAL.search(row.label)))
    if sure:
        return all_agree and row.sums > 0
    if not row.sums:  # after a filter, the figures of a total no longer add up
        return row.sparse and row.unique and bool(_PLAIN_TOTAL.fullmatch(row.label))
    return row.hollow or 2 * row.agreeing > row.figures
