"""One column of a DataFrame as numbers, whatever its dtype, and NaN for a blank."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from ..base.arrays import Flags, Floats
from ..base.messages import InputError, Message
from .columns import EPOCH, Column, Kind, Label, as_text
from .spelling import Spelling
from .writing import is_month

KINDS: dict[str, Kind] = {"i": "number", "u": "number", "f": "number", "M": "date", "m": "time"}
"""By the letter for a dtype's kind. Any other dtype, true-or-false too, is a category."""

UNSEEN = -1
"""The code of a category that the training table does not have."""

LARGEST = 1e150
"""Larger numbers would overflow when they are squared."""

Codes = NDArray[np.integer[Any]]  # pandas gives a blank -1

_NEEDS = {
    "number": Message(
        "The column “{name}” needs numbers, but holds “{value}”. Correct that cell or make it "
        "blank."
    ),
    "date": Message(
        "The column “{name}” needs dates such as 2024-12-31, but holds “{value}”. Correct that "
        "cell or make it blank."
    ),
    "time": Message(
        "The column “{name}” needs times such as 13:45, but holds “{value}”. Correct that cell or "
        "make it blank."
    ),
}


def kind_of(series: pd.Series, categorical: Iterable[str] = ()) -> Kind:
    return (
        "category" if str(series.name) in categorical else KINDS.get(series.dtype.kind, "category")
    )


def is_known(series: pd.Series) -> Flags:
    """Empty text is blank too, as it is in a CSV file."""
    if kind_of(series) != "category":
        return ~np.asarray(series.array.isna())
    codes, labels = factorize(series)
    return codes >= 0 if "" not in labels else (codes >= 0) & (codes != labels.index(""))


def learn(series: pd.Series, kind: Kind, spelling: Spelling | None) -> tuple[Column, Floats]:
    """A training column and its values. A script may have changed it since it was read from its
    file, so it keeps only as much of that spelling as reads each value back as itself."""
    name = str(series.name)
    if spelling and spelling.kind != kind_of(series):
        spelling = None
    if kind != "category":
        numbers = np.ascontiguousarray(encoded(series, Column(name, kind)))
        if spelling:
            held = {word for word, x in spelling.blank_numbers.items() if (numbers == x).any()}
            spelling = replace(spelling, blanks=tuple(x for x in spelling.blanks if x not in held))
        check_size(numbers, name)
        return Column(name, kind, (), bool(np.isnan(numbers).any()), spelling), numbers
    codes, labels = factorize(series)
    ordered = isinstance(series.dtype, pd.CategoricalDtype) and bool(series.dtype.ordered)
    listed = _rising(series, set(labels)) if ordered else labels
    values = tuple({as_text(label): label for label in listed if label != ""}.values())
    if spelling and (spelling.kind == "time" or is_month(spelling.example)):
        cells = Column(name, spelling.kind, spelling=spelling)
        values = tuple(cells.written(cells.reader(value)) for value in values)
    has_blanks = "" in labels or bool((codes < 0).any())
    column = Column(name, kind, values, has_blanks, spelling, ordered)
    if spelling and any(column.reader(value) != as_text(value) for value in values):
        column = replace(column, spelling=None)
    if not has_blanks and list(values) == labels and column.written_as == "category":
        return column, codes.astype(np.float64)  # they are the right codes already
    return column, _recode(codes, labels, column)


def check_size(numbers: Floats, name: str) -> None:
    if np.fmax.reduce(numbers) > LARGEST or np.fmin.reduce(numbers) < -LARGEST:
        raise InputError(
            "The column “{name}” holds an infinite or enormous number. Make that cell blank, or "
            "leave the column out.",
            name=name,
        )


def encoded(series: pd.Series, column: Column) -> Floats:
    """Cells that are not yet of the column's kind are read by its spelling."""
    if column.kind == "category":
        # A pandas category is in codes, but a few rows may come with a whole table's labels.
        coded = isinstance(series.dtype, pd.CategoricalDtype)
        if coded and len(series.cat.categories) <= len(series):
            return _recode(series.cat.codes.to_numpy(), _labels(series.cat.categories), column)
        return _recode(*factorize(series), column)
    if kind_of(series) == column.kind and series.dtype.type is not date:  # Arrow's have no clock
        return _stored(series, column)
    if column.spelling or column.kind == "time":
        codes, labels = factorize(series)
        return np.array([*(_read(x, column) for x in labels), None], np.float64).take(codes)
    return _stored(_plainly_read(series, column), column)


def factorize(series: pd.Series) -> tuple[Codes, list[Label]]:
    """Each cell's place among the column's different values, and those values."""
    if isinstance(cells := series.array, pd.Categorical):
        return _in_order_of_appearance(cells.codes, np.asarray(cells.categories, object))
    try:
        codes, uniques = cells.factorize()
    except TypeError, NotImplementedError:
        raise InputError(
            "The column “{name}” holds lists or records. Save the table without it.",
            name=series.name,
        ) from None
    return codes, _labels(uniques)


def _in_order_of_appearance(codes: Codes, categories: NDArray[Any]) -> tuple[Codes, list[Label]]:
    present = [code for code in dict.fromkeys(codes[:100].tolist()) if code >= 0]
    if len(present) < len(categories):  # mostly, the first rows have them all
        present = [code for code in pd.unique(codes).tolist() if code >= 0]
    if present != list(range(len(categories))):
        place = np.full(len(categories) + 1, -1)
        place[present] = range(len(present))
        codes, categories = place.take(codes), categories[present]
    return codes, _labels(categories)


def _rising(series: pd.Series, present: set[Label]) -> list[Label]:
    return [label for label in _labels(series.cat.categories) if label in present]


def _labels(uniques: Any) -> list[Label]:
    plain = (x.item() if isinstance(x, np.generic) else x for x in np.asarray(uniques, object))
    return [x if isinstance(x, str | int | float) else str(x) for x in plain]


def _recode(codes: Codes, labels: list[Label], column: Column) -> Floats:
    known = column.codes

    def code(label: Label) -> float:
        if column.written_as == "category" and (found := known.get(as_text(label))) is not None:
            return found
        text = None if label == "" else column.reader(label)
        return np.nan if text is None else known.get(text, UNSEEN)

    return np.array([*map(code, labels), np.nan]).take(codes)


def _read(value: Label, column: Column) -> Any:
    try:
        return column.reader(value)
    except ValueError:
        raise InputError(_NEEDS[column.kind].template, name=column.name, value=value) from None


def _plainly_read(series: pd.Series, column: Column) -> Any:
    """With no spelling to go by, numbers must be as programs write them, and dates in ISO form."""
    known = is_known(series)
    cells = series.astype("str" if kind_of(series) == "number" else object)  # not as epochs
    if column.kind == "date":
        parsed: Any = pd.to_datetime(cells, errors="coerce", format="ISO8601")
    else:
        parsed = pd.to_numeric(cells, errors="coerce")
    if len(stray := series[parsed.isna().to_numpy() & known]):
        raise InputError(_NEEDS[column.kind].template, name=column.name, value=stray.iloc[0])
    return parsed


def _stored(series: Any, column: Column) -> Floats:
    """A column that has the right dtype. Like Python and SQL, it counts whole microseconds."""
    spelling = column.spelling
    if column.kind == "number":
        if spelling and series.dtype.kind == "f" and series.dtype.itemsize == 4:
            # The file had 0.1, and not the 0.10000000149 that is the nearest float32.
            series = pa.array(series).cast("string").cast("float64").to_pandas()
        numbers: Floats = series.to_numpy(dtype=np.float64, na_value=np.nan)
        if spelling and spelling.blank_numbers:
            return np.where(np.isin(numbers, [*spelling.blank_numbers.values()]), np.nan, numbers)
        return numbers
    if isinstance(series.dtype, pd.ArrowDtype):
        series = pa.array(series).to_pandas()
    if column.kind == "date":
        if series.dt.tz and spelling and spelling.zone is not None:
            series = series.dt.tz_convert(None) + pd.Timedelta(minutes=spelling.zone)
        series = series.dt.tz_localize(None) - pd.Timestamp(EPOCH).as_unit("s")
    if series.dt.unit == "ns":
        series = series.dt.as_unit("us")
    return np.asarray(series.dt.total_seconds(), np.float64)
