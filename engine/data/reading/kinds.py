"""Columns of text become numbers, dates, times or categories."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..columns import Kind, Spelling, fold
from ..spelling import stored_number
from .bands import MOST_BANDS, may_be_bands, rising
from .cells import Texts
from .dates import ORDERS, read_dates, read_times
from .numbers import MARKS, read_numbers
from .options import ReadOptions
from .readings import SAMPLE, Reading, Values, any_match

Read = Callable[[Texts, Any, Spelling | None], Reading]

STRAY_SHARE, STRAY_WORDS = 0.05, 3  # the most stray cells, and different ones, to make blank
FEW_VALUES = 10  # a column with no more may hold labels, such as 2, 3, 4 and 5more


@dataclass(frozen=True)
class Parsed:
    """A column's best readings, by decimal mark or by date order. With two, it is ambiguous."""

    kind: Kind
    texts: Texts
    readings: Mapping[str, Reading] = field(default_factory=dict)
    example: str | None = None  # a cell that the readings disagree on
    shows: str | None = None  # the mark or order that this column proves
    order: Sequence[str] = ()  # of labels, from the lowest up

    @property
    def strays(self) -> Any:
        """The places of the cells that hold something, but could not be read."""
        return strays(self.texts, next(iter(self.readings.values())).values)


def parse(
    texts: Texts, kind: Kind | None, options: ReadOptions, known: Spelling | None = None
) -> Parsed:
    """With no `kind`, a column is numbers, dates or times only if nearly every cell is one."""
    if kind == "category":
        return _as_typed(texts, options)
    head = _without_number_blanks(texts[: 10 * SAMPLE], options).drop_null()[:SAMPLE]
    if kind is None and len(head) and not any_match(head, r"\p{Nd}"):
        return _as_typed(texts, options)
    parsed = _as_values(texts, head, kind, options, known)
    marks = any(reading.spelling.marks for reading in parsed.readings.values())
    if kind or (parsed.kind == "number" and not marks and not len(parsed.strays)):
        return parsed  # plain numbers are no bands, and looking for those takes time
    return _as_bands(texts, head, options) or parsed


def _as_values(
    texts: Texts, head: Texts, kind: Kind | None, options: ReadOptions, known: Spelling | None
) -> Parsed:
    dates = partial(read_dates, last_year=options.last_year, zones=options.zones)
    ways: list[tuple[Kind, Read, Iterable[str]]] = [
        ("number", read_numbers, [options.decimal] if options.decimal else MARKS),
        ("date", dates, [options.date_order] if options.date_order else ORDERS),
        ("time", read_times, [""]),
    ]
    for tried, read, styles in ways:
        if kind is None:
            failures = {style: pd.isna(read(head, style, None).values).sum() for style in styles}
            most = min(*failures.values(), len(head) // 4)
            styles = [style for style in styles if failures[style] <= most]
        if kind not in (None, tried) or not styles:
            continue
        cells = _without_number_blanks(texts, options)
        parsed = _best(tried, cells, read, list(styles), head, known)
        if kind or _is_sound(parsed):
            return parsed
    return _as_typed(texts, options)


def _as_typed(texts: Texts, options: ReadOptions) -> Parsed:
    return Parsed("category", _blanked(texts, ["", *options.blanks]))


def _as_bands(texts: Texts, head: Texts, options: ReadOptions) -> Parsed | None:
    if not may_be_bands(pc.unique(head).to_pylist()):
        return None
    typed = _as_typed(texts, options)
    labels = pc.unique(typed.texts).drop_null()
    order = rising(labels[: MOST_BANDS + 1].to_pylist())
    return replace(typed, order=order) if order else None


def _without_number_blanks(texts: Texts, options: ReadOptions) -> Texts:
    spellings = options.number_blanks
    cased = [case(s) for s in spellings for case in (str, str.lower, str.upper, str.title)]
    return _blanked(texts, ["", *options.blanks, *cased])


def _blanked(texts: Texts, spellings: Iterable[str]) -> Texts:
    blank = pc.is_in(texts, pa.array(list(spellings), pa.string()))
    return pc.if_else(blank, None, texts) if pc.any(blank).as_py() else texts


def _best(
    kind: Kind, texts: Texts, read: Read, styles: list[str], head: Texts, known: Spelling | None
) -> Parsed:
    first = read(texts, styles[0], known)
    if kind == "number" and not (any_match(head, "[.,]") or any_match(pc.unique(texts), "[.,]")):
        return Parsed(kind, texts, {styles[0]: first})
    readings = {styles[0]: first, **{style: read(texts, style, known) for style in styles[1:]}}
    failures = {style: pd.isna(reading.values).sum() for style, reading in readings.items()}
    best = {s: v for s, v in readings.items() if failures[s] == min(failures.values())}
    if len(best) == 1:
        return Parsed(kind, texts, best, shows=next(iter(best)))
    one, other = (reading.values for reading in best.values())
    differing = np.flatnonzero((one != other) & ~pd.isna(one))
    if not len(differing):
        return Parsed(kind, texts, {styles[0]: first})
    return Parsed(kind, texts, best, example=texts[int(differing[0])].as_py())


def _is_sound(parsed: Parsed) -> bool:
    """A stray cell with a digit in it, such as 5more, is a slip only among many values."""
    reading, places = next(iter(parsed.readings.values())), parsed.strays
    filled = len(parsed.texts) - parsed.texts.null_count
    if not filled or not reading.sound or len(places) > STRAY_SHARE * filled:
        return False
    if not len(places):
        return True
    words = pc.unique(parsed.texts.take(places))
    many_values = pd.Series(reading.values).nunique() > FEW_VALUES
    return len(words) <= STRAY_WORDS and (many_values or not any_match(words, r"\d"))


def strays(texts: Texts, values: Values) -> Any:
    return np.flatnonzero(pd.isna(values) & texts.is_valid().to_numpy(zero_copy_only=False))


def as_series(values: Values) -> pd.Series:
    """Whole numbers with no blank among them become integers."""
    if values.dtype.kind == "f" and -1e15 <= values.min(initial=0) <= values.max(initial=0) <= 1e15:
        whole = values.astype(np.int64)
        values = whole if (whole == values).all() else values
    return pd.Series(values, copy=False)


def as_categories(texts: Texts) -> pd.Series:
    series: pd.Series = pc.dictionary_encode(texts).to_pandas()
    return series


def in_order(series: pd.Series, order: Iterable[str]) -> pd.Series:
    """Any labels that the order leaves out come last, as bands or numbers rise if they are such."""
    labels = series.cat.categories
    rest = rising(list(labels)) or sorted(labels, key=_numbers_first)
    listed = dict.fromkeys([*(label for label in order if label in labels), *rest])
    return series.cat.reorder_categories(list(listed), ordered=True)


def _numbers_first(label: str) -> float:
    number = stored_number(label)
    return np.inf if number is None else number


def merge_labels(series: pd.Series) -> pd.Series:
    """Labels that fold alike take the commonest of their spellings."""
    winners = {fold(label): str(label) for label in reversed(series.value_counts().index)}
    return series.map({x: winners[fold(x)] for x in series.cat.categories}).astype("category")
