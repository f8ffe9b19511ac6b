"""A table as numbers: categories become codes, dates become seconds, and blanks become NaN."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np
import pandas as pd

from ..base.arrays import Flags, Floats, Floats2, Indices, Ints
from ..base.limits import learning_limits
from ..base.messages import InputError
from ..settings import Settings
from .columns import Column, renamings
from .encoding import check_size, encoded, is_known, kind_of, learn
from .spelling import attached
from .weights import checked_weights, class_named, multipliers_of

_BY_ROW = ("values", "y", "weight", "rows", "groups")

LARGEST_COUNT = 50


@dataclass(frozen=True, eq=False)
class Dataset:
    columns: tuple[Column, ...]
    target: Column
    values: Floats2  # [column, row]
    y: Floats
    weight: Floats  # above 0; a row of weight 2 counts as two rows
    rows: Ints  # each row's position in the frame that it came from
    multipliers: Floats | None = None  # by class, from its cost; they enter every tally
    fills: Mapping[int, float] | None = None  # for linear leaves: see `with_regressors`
    groups: Ints | None = None  # by row: those with the same number are held out together

    def __len__(self) -> int:
        return len(self.y)

    @cached_property
    def total(self) -> float:
        return float(self.weight.sum())

    @property
    def class_weights(self) -> Floats:
        """The rows of each class. Any of an `UNSEEN` class are left out."""
        counts = np.bincount(self.y.astype(np.int64) + 1, self.weight, len(self.target.values) + 1)
        return counts[1:].astype(np.float64)

    def costed(self, rows: Indices | Ints, weight: Floats) -> Floats:
        """The weights of these rows, each times its class's multiplier. A new class counts once."""
        if self.multipliers is None:
            return weight
        by_class = np.append(self.multipliers, 1.0)
        return np.asarray(weight * by_class[self.y.take(rows).astype(np.int64)])

    def take(self, rows: Ints) -> Dataset:
        arrays = {name: x for name in _BY_ROW if (x := getattr(self, name)) is not None}
        return replace(self, **{name: x.take(rows, -1) for name, x in arrays.items()})

    def weighted(self, times: Floats | Flags) -> Dataset:
        """Each row so many times: a fold or a resample. Rows of no weight are dropped."""
        data = replace(self, weight=self.weight * times)
        return data if data.weight.all() else data.take(np.flatnonzero(data.weight))

    @cached_property
    def in_order(self) -> Callable[[int], Floats]:
        """A column's values, rising. Each is sorted when it is first asked for."""
        values = self.values
        return cache(lambda column: np.sort(values[column]))

    @cached_property
    def is_category(self) -> Flags:
        return np.array([column.kind == "category" for column in self.columns], dtype=bool)

    @cached_property
    def is_ordered(self) -> Flags:
        return np.array([column.ordered for column in self.columns], dtype=bool)

    @cached_property
    def is_date(self) -> Flags:
        """Of dates and of times."""
        return np.array([column.kind in ("date", "time") for column in self.columns], dtype=bool)

    @cached_property
    def terms(self) -> Floats2:
        """[term, row]: a linear leaf's columns with their blanks filled, and then the target."""
        filled = (np.nan_to_num(self.values[i], nan=x) for i, x in (self.fills or {}).items())
        return np.array([*filled, self.y])

    def with_regressors(self) -> Dataset:
        """Note the columns that a linear leaf may use, each with the mean that fills a blank."""
        fills = {}
        for i in (i for i, column in enumerate(self.columns) if column.kind == "number"):
            known = ~np.isnan(self.values[i])
            if known.any() and np.ptp(x := self.values[i][known]):
                fills[i] = float(np.average(x, weights=self.weight[known]))
        return replace(self, fills=fills)


def column_named(frame: pd.DataFrame, name: object) -> pd.Series:
    if frame.columns.nlevels > 1:
        raise InputError(
            "The column “{name}” has a name of several levels. Give each column one name.",
            name=frame.columns[0],
        )
    names = frame.columns if frame.columns.dtype == "str" else frame.columns.map(str)
    try:
        place = names.get_loc(str(name))
    except KeyError:
        raise InputError(
            "The table has no column “{name}”. Add it, or check its spelling.", name=name
        ) from None
    if not isinstance(place, int):
        raise InputError("The table has several columns named “{name}”. Rename them.", name=name)
    return frame[str(name)] if names is frame.columns else frame.iloc[:, place]


def named_like(frame: pd.DataFrame, columns: Iterable[Column]) -> pd.DataFrame:
    """The frame with `Outlook ` renamed to `outlook`, if that is what one of the columns needs."""
    renamed = renamings(frame.columns.tolist(), [column.name for column in columns])
    return frame.rename(columns=renamed) if renamed else frame


def features_of(frame: pd.DataFrame, target: str, settings: Settings) -> list[pd.Series]:
    """The columns that a tree may ask about."""
    names = Counter(map(str, frame.columns.tolist()))
    for name in (target, *settings.ignore, *settings.categorical, *names):
        if names[str(name)] != 1:
            column_named(frame, name)  # which says what is wrong
    left_out = {
        str(name) for name in (target, *settings.ignore, settings.weights) if name is not None
    }
    return [series for name, series in frame.items() if str(name) not in left_out]


def encode(frame: pd.DataFrame, target: str, settings: Settings, regression: bool) -> Dataset:
    """Learn the columns of a training table, and encode its rows that have a target."""
    most = learning_limits(frame.size)
    most.check_size(*frame.shape)
    frame, rows, weight = _rows_that_count(frame, target, settings.weights)
    features = features_of(frame, target, settings)
    columns, values = [], np.empty((len(features), len(frame)))
    spellings = attached(frame)
    for i, series in enumerate(features):
        kind = kind_of(series, settings.categorical)
        column, values[i] = learn(series, kind, spellings.get(str(series.name)))
        is_count = settings.thresholds == "round" and _is_count(column, values[i])
        columns.append(replace(column, is_count=True) if is_count else column)
    kind = "number" if regression else "category"
    goal, y = learn(column_named(frame, target), kind, spellings.get(str(target)))
    check_size(y, target)
    if len(goal.values) > most.classes:
        raise InputError(
            "The target “{name}” has {count:,} different values, and the limit is {limit:,} "
            "classes. Choose another target, or predict it as a number.",
            name=target,
            count=len(goal.values),
            limit=most.classes,
        )
    if settings.positive is not None:
        class_named(goal, settings.positive)
    return Dataset(tuple(columns), goal, values, y, weight, rows, multipliers_of(goal, settings))


def encode_like(
    frame: pd.DataFrame, columns: Sequence[Column], target: Column, settings: Settings
) -> Dataset:
    """Encode more rows, for columns that are already learnt. Without weights, each counts once."""
    frame = named_like(frame, (*columns, target))
    weights = settings.weights if str(settings.weights) in map(str, frame.columns) else None
    frame, rows, weight = _rows_that_count(frame, target.name, weights)
    values = np.empty((len(columns), len(frame)))
    for i, column in enumerate(columns):
        values[i] = encode_column(frame, column)
    y = encode_column(frame, target)
    return Dataset(
        tuple(columns), target, values, y, weight, rows, multipliers_of(target, settings)
    )


def encode_column(frame: pd.DataFrame, column: Column) -> Floats:
    return encoded(column_named(frame, column.name), column)


def counted_rows(frame: pd.DataFrame, target: str, weights: str | None) -> tuple[Ints, Floats]:
    """The positions of the rows that have a target and some weight, and those weights."""
    rows = np.flatnonzero(is_known(column_named(frame, target)))
    if not len(rows):
        raise InputError("No row has a value for the target “{name}”. Choose another.", name=target)
    if weights is None:
        return rows, np.ones(len(rows))
    if str(weights) == str(target):
        raise InputError("The target cannot also be the weight. Choose another column for one.")
    cells = column_named(frame, weights).iloc[rows]
    weight = checked_weights(
        encoded(cells, Column(weights, "number", spelling=attached(frame).get(weights))), weights
    )
    return rows[weight > 0], weight[weight > 0]


def _is_count(column: Column, values: Floats) -> bool:
    """Small whole numbers that start at 0 or 1 and have no unit: calls, but not ages or prices."""
    if column.kind != "number" or (column.spelling and column.spelling.is_formatted):
        return False
    return bool(
        np.fmax.reduce(values) <= LARGEST_COUNT
        and np.fmin.reduce(values) in (0, 1)
        and not np.any(values > np.floor(values))
    )


def _rows_that_count(
    frame: pd.DataFrame, target: str, weights: str | None
) -> tuple[pd.DataFrame, Ints, Floats]:
    rows, weight = counted_rows(frame, target, weights)
    return (frame if len(rows) == len(frame) else frame.iloc[rows]), rows, weight
