"""New rows for a tree, read as its training table was."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from ...base.messages import Message
from ..columns import Column, Kind, Spelling, renamings
from .cells import Cells, Texts
from .dates import read_dates
from .formats import read_cells
from .kinds import as_categories, as_series
from .naming import naming
from .options import AmbiguityError, ReadOptions
from .readings import all_match
from .table import File, Table, bytes_of, typed, unique_names

_STORABLE = r"^(0|-?[1-9]\d{0,14}|-?(0|[1-9]\d*)\.\d*[1-9])$"


def read_rows(
    file: File,
    columns: Iterable[Column],
    options: ReadOptions | None = None,
    like: Table | None = None,
) -> pd.DataFrame:
    """Read new rows for columns that are already known. Any other column stays as typed.

    Each column is read by its `spelling`, or by the one that it has in the table `like`.
    """
    with naming(file):
        return open_rows(file, columns, options, like).read()


@dataclass(frozen=True, eq=False)
class NewRows:
    cells: Cells
    columns: dict[str, Column]  # those that are known, by their names in this file
    training: ReadOptions  # how the training table was read

    def read(self, only: Collection[str] | None = None) -> pd.DataFrame:
        """With the known columns under their own names. Any but `only` these stay as typed."""
        read = {name: c for name, c in self.columns.items() if only is None or c.name in only}
        kinds: dict[str, Kind] = dict.fromkeys(unique_names(self.cells.names), "category")
        kinds |= {name: _written_as(column) for name, column in read.items()}
        spellings = {name: column.spelling for name, column in read.items() if column.spelling}
        frame = typed(self.cells, kinds, spellings, self.training).frame
        for name, column in read.items():
            if column.values and kinds[name] == "category":
                frame[name] = _relabelled(frame[name], column)
        return frame.rename(columns={name: column.name for name, column in self.columns.items()})

    def as_sent(self) -> pd.DataFrame:
        """The file's own cells. A column is text unless it can be stored with no change."""
        names, columns = unique_names(self.cells.names), map(self._kept, self.cells.columns)
        return pd.DataFrame(dict(zip(names, columns, strict=True)), copy=False)

    def _kept(self, texts: Texts) -> pd.Series:
        texts = pc.if_else(pc.equal(texts, ""), None, texts)
        if all_match(texts, _STORABLE):
            numbers = texts.cast("float64")
            if pc.all(pc.equal(numbers.cast("string"), texts)).as_py():
                return as_series(numbers.to_numpy(zero_copy_only=False))
        if self.cells.format != "text" and all_match(texts, r"^\d{4}-\d\d-\d\d( [\d:.]+)?$"):
            dates = read_dates(texts, "dmy", None).values
            if np.isnat(dates).sum() == texts.null_count < len(texts):
                return as_series(dates)
        return as_categories(texts)


def open_rows(
    file: File,
    columns: Iterable[Column],
    options: ReadOptions | None = None,
    like: Table | None = None,
) -> NewRows:
    options, training = options or ReadOptions(), like.options if like else ReadOptions()
    known = {column.name: _spelt(column, like, options) for column in columns}
    if like:
        options = replace(options, blanks=training.blanks, number_blanks=training.number_blanks)
    data = bytes_of(file)
    cells = read_cells(data, options, known)
    if options.sheet is None and len(cells.sheets) > 1:
        raise AmbiguityError(
            "This workbook has several sheets. Say which one holds the rows."
        ).offering(*((Message("“{name}”", name=name), {"sheet": name}) for name in cells.sheets))
    if cells.options.header and like and not training.header and not _matched(cells, known):
        cells = read_cells(data, replace(options, header=False), known)
    return NewRows(cells, _matched(cells, known), training)


def _spelt(column: Column, like: Table | None, options: ReadOptions) -> Column:
    spelling = like.spellings.get(column.name) if like else column.spelling
    if column.name in options.merged:
        spelling = replace(spelling or Spelling(options.blanks), merged=True)
    return replace(column, spelling=spelling)


def _matched(cells: Cells, known: dict[str, Column]) -> dict[str, Column]:
    names = unique_names(cells.names)
    meant = {name: name for name in names if name in known} | renamings(names, list(known))
    return {name: known[own] for name, own in meant.items()}


def _written_as(column: Column) -> Kind:
    """Numbers and dates that a tree took as categories match by value: 1.0 is the category 1."""
    numbers = column.values and all(type(value) in (int, float) for value in column.values)
    return "number" if numbers else column.written_as if column.values else column.kind


def _relabelled(series: pd.Series, column: Column) -> pd.Series:
    """Each label as the training table spelt it."""
    labels = {label: column.reader(label) for label in series.cat.categories}
    same = all(label == own for label, own in labels.items())
    return series if same else series.map(labels).astype("category")
