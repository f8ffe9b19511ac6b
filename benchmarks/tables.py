"""Seeded tables for timing. Each has the target `y`, which its columns explain only in part."""

import io
from collections.abc import Callable

import numpy as np
import pandas as pd
import pyarrow.csv


def _numbers(rows: int, columns: int = 20) -> tuple[pd.DataFrame, pd.Series]:
    """Normal columns, and a noisy function of the first eight."""
    random = np.random.default_rng(rows + columns)
    x = pd.DataFrame({f"x{i}": random.normal(size=rows) for i in range(columns)})
    signal = x.x0 + x.x1 * x.x2 + np.sin(2 * x.x3) + (x.x4 > 0.5) - x.x5.abs() + (x.x6 - x.x7) / 2
    return x, signal + random.normal(size=rows)


def _classes(signal: pd.Series, count: int = 2) -> pd.Series:
    return pd.qcut(signal, count, labels=[f"class {k}" for k in range(count)])


def _with_categories(rows: int, values: int) -> pd.DataFrame:
    x, signal = _numbers(rows)
    names = np.random.default_rng(0).permutation([f"v{k}" for k in range(values)]).tolist()
    categories = {name: pd.qcut(x[name], values, labels=names) for name in x.columns[1::2]}
    return x.assign(**categories, y=_classes(signal))


def numeric(rows: int) -> pd.DataFrame:
    x, signal = _numbers(rows)
    return x.assign(y=_classes(signal))


def mixed(rows: int) -> pd.DataFrame:
    """Every second column is a category of 8 values."""
    return _with_categories(rows, 8)


def regression(rows: int) -> pd.DataFrame:
    x, signal = _numbers(rows)
    return x.assign(y=signal)


def blanks(rows: int) -> pd.DataFrame:
    """A tenth of the cells are blank."""
    x, signal = _numbers(rows)
    return x.mask(np.random.default_rng(0).random(x.shape) < 0.1).assign(y=_classes(signal))


def many_classes(rows: int) -> pd.DataFrame:
    x, signal = _numbers(rows)
    return x.assign(y=_classes(signal, 30))


def repeated_values(rows: int) -> pd.DataFrame:
    """Each column has about a dozen different numbers."""
    x, signal = _numbers(rows)
    return (1.5 * x).round().assign(y=_classes(signal))


def mostly_zero(rows: int) -> pd.DataFrame:
    """From one number in fifty to two in five is other than zero."""
    x, signal = _numbers(rows)
    kept = np.random.default_rng(0).random(x.shape) < np.linspace(0.4, 0.02, x.shape[1])
    return x.where(kept, 0.0).assign(y=_classes(signal))


def wide(rows: int) -> pd.DataFrame:
    """The same number of cells, in 1,000 columns."""
    x, signal = _numbers(rows // 50, 1000)
    return pd.concat([x, _classes(signal).rename("y")], axis=1)


def many_valued(rows: int) -> pd.DataFrame:
    """Every second column is a category of 200 values."""
    return _with_categories(rows, 200)


def as_csv(frame: pd.DataFrame) -> bytes:
    """The file that a visitor would upload, to four decimals."""
    file = io.BytesIO()
    pyarrow.csv.write_csv(pyarrow.table(frame.round(4)), file)
    return file.getvalue()


GENERATORS: dict[str, Callable[[int], pd.DataFrame]] = {
    make.__name__: make
    for make in (
        *(numeric, mixed, regression, blanks),
        *(many_classes, repeated_values, mostly_zero, wide, many_valued),
    )
}
