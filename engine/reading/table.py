"""Cells become a table: columns get their names and kinds, and doubts are settled or asked."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from ..dataset import kind_of
from ..limits import limits
from ..messages import InputError, Message
from ..nodes import Column, Kind
from .cells import Cells, Format, no_rows, shortened
from .formats import read_cells
from .kinds import Parsed, Values, as_categories, as_series, merge_labels, parse, strays
from .options import AmbiguityError, ReadOptions

File = str | PathLike[str] | bytes


@dataclass(frozen=True, eq=False)
class Table:
    frame: pd.DataFrame
    format: Format
    options: ReadOptions  # with all that was found out filled in
    sheets: tuple[str, ...] = ()
    notes: tuple[Message, ...] = ()  # what was left out, renamed or made blank
    made_blank: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # words, by column

    @cached_property
    def columns(self) -> tuple[Column, ...]:
        return tuple(
            Column(str(name), kind, tuple(series.cat.categories) if kind == "category" else ())
            for name, series in self.frame.items()
            for kind in [kind_of(series)]
        )


def read_table(file: File, options: ReadOptions | None = None) -> Table:
    """Read a path or bytes. Where two readings are possible, raise an `AmbiguityError`."""
    options = options or ReadOptions()
    cells = read_cells(_bytes_of(file), options, ())
    table = _typed(cells, dict(options.kinds))
    for name in options.merged:
        if name in table.frame and kind_of(table.frame[name]) == "category":
            table.frame[name] = merge_labels(table.frame[name])
    return table


def read_rows(
    file: File,
    columns: Iterable[Column],
    options: ReadOptions | None = None,
    like: Table | None = None,
) -> pd.DataFrame:
    """Read new rows for columns that are already known. Any other column stays as typed.

    The table `like` lends its spellings of blank and its merged labels, and settles doubts.
    """
    known = {column.name: column for column in columns}
    options, lent = options or ReadOptions(), like.options if like else None
    if lent:
        options = replace(
            options, blanks=lent.blanks, number_blanks=lent.number_blanks, merged=lent.merged
        )
    cells = read_cells(_bytes_of(file), options, known)
    if options.sheet is None and len(cells.sheets) > 1:
        raise AmbiguityError(
            "This workbook has several sheets. Say which one holds the rows."
        ).offering(*((Message("“{name}”", name=name), {"sheet": name}) for name in cells.sheets))
    if cells.options.header and lent and not lent.header and not known.keys() & {*cells.names}:
        cells = read_cells(_bytes_of(file), replace(options, header=False), known)
    kinds: dict[str, Kind] = dict.fromkeys(_unique(cells.names), "category")
    kinds |= {name: _written_as(column) for name, column in known.items()}
    frame = _typed(cells, kinds, like, strict=True).frame
    for name in options.merged:
        if name in frame and name in known and kinds[name] == "category":
            frame[name] = merge_labels(frame[name], map(str, known[name].values))
    return frame


def _written_as(column: Column) -> Kind:
    """Numbers that a tree took as categories must match by value: 1.0 is the category 1."""
    numbers = column.values and all(type(value) in (int, float) for value in column.values)
    return "number" if numbers else column.kind


def _bytes_of(file: File) -> bytes:
    most = limits().file_mb * 2**20
    if not isinstance(file, bytes):
        try:
            with Path(file).open("rb") as stream:
                file = stream.read(most + 1)
        except OSError as error:
            raise InputError(
                "The file “{name}” cannot be opened: {cause}.", name=file, cause=error.strerror
            ) from None
    if len(file) > most:
        raise InputError(
            "This file is larger than the limit of {limit:,} MB. Use a sample of the rows, or "
            "fewer columns.",
            limit=limits().file_mb,
        )
    return file


def _unique(names: Sequence[str]) -> list[str]:
    tidy = [" ".join(name.split()) or f"unnamed {i + 1}" for i, name in enumerate(names)]
    taken, seen, unique = set(tidy), Counter[str](), []
    for name in tidy:
        seen[name] += 1
        while seen[name] > 1 and f"{name} ({seen[name]})" in taken:
            seen[name] += 1
        unique.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return unique


def _typed(
    cells: Cells, kinds: dict[str, Kind], like: Table | None = None, strict: bool = False
) -> Table:
    if not cells.columns or not len(cells.columns[0]):
        raise no_rows()
    names, kinds = _unique(cells.names), {**cells.declared, **kinds}
    options, lent = cells.options, like.options if like else None
    if cells.format in ("parquet", "arff"):
        options = replace(options, decimal=".")

    def parse_column(name: str, texts: Any) -> Parsed:
        words = options.number_blanks + (like.made_blank.get(name, ()) if like else ())
        return parse(texts, kinds.get(name), replace(options, number_blanks=words))

    with ThreadPoolExecutor(limits().threads) as pool:
        parsed = dict(zip(names, pool.map(parse_column, names, cells.columns), strict=True))
    styles = {
        "number": _usual_mark(cells, _proven(parsed.values(), "number"), lent),
        "date": _proven(parsed.values(), "date") or (lent.date_order if lent else None),
    }
    notes = [*cells.notes, *_renamings(cells.names, names)]
    series, made_blank, used = {}, {}, dict[Kind, Any]()
    for name, column in parsed.items():
        if column.kind == "category":
            series[name] = as_categories(column.texts)
            continue
        style = _style(name, column, styles[column.kind])
        if column.shows or column.example:
            used.setdefault(column.kind, style)
        series[name] = as_series(column.readings[style])
        if len(places := strays(column.texts, column.readings[style])):
            notes.append(_stray_cells(name, column, places, strict))
            made_blank[name] = tuple(column.texts.take(places).unique().to_pylist())
    options = replace(
        options,
        decimal=options.decimal or used.get("number"),
        date_order=options.date_order or used.get("date"),
    )
    frame = pd.DataFrame(series, copy=False)
    return Table(frame, cells.format, options, cells.sheets, tuple(notes), made_blank)


def _renamings(typed: Sequence[str], names: Sequence[str]) -> list[Message]:
    return [
        Message("Column {place} has an empty or repeated name, so is “{name}”.", place=i, name=new)
        for i, (old, new) in enumerate(zip(typed, names, strict=True), 1)
        if old.split() != new.split()
    ]


def _proven(columns: Iterable[Parsed], kind: Kind) -> str | None:
    """The decimal mark or date order that the other columns agree on."""
    shown = {column.shows for column in columns if column.kind == kind and column.shows}
    return shown.pop() if len(shown) == 1 else None


def _usual_mark(cells: Cells, proven: str | None, lent: ReadOptions | None) -> str | None:
    """Programs that part cells by commas or spaces write a decimal point."""
    if cells.format == "workbook" or cells.options.separator in (",", "，", " "):
        return None if proven == "," else "."
    return proven or (lent.decimal if lent else None)


def _style(name: str, column: Parsed, usual: str | None) -> str:
    if column.example is None:
        return next(iter(column.readings))
    if usual:
        return usual
    if column.kind == "number":
        raise AmbiguityError(
            "In the column “{name}”, the mark in “{value}” may set off decimals or thousands. "
            "Say which decimal mark this file uses.",
            name=name,
            value=column.example,
        ).offering(
            (Message("A point, as in 1,234.5"), {"decimal": "."}),
            (Message("A comma, as in 1.234,5"), {"decimal": ","}),
        )
    if "." in column.example[:3]:  # nobody who writes dates with points puts the month first
        return "dmy"
    raise AmbiguityError(
        "In the column “{name}”, the date “{value}” may begin with the day or with the month. "
        "Say which comes first.",
        name=name,
        value=column.example,
    ).offering(
        (Message("The day, as in 31/12/2024"), {"date_order": "dmy"}),
        (Message("The month, as in 12/31/2024"), {"date_order": "mdy"}),
    )


def _stray_cells(name: str, column: Parsed, places: Values, strict: bool) -> Message:
    """A kind chosen by hand makes a few stray cells blank, but never most of a column."""
    row = int(places[0])
    slots = {"name": name, "value": shortened(column.texts[row].as_py()), "row": row + 1}
    if not strict and 2 * len(places) <= len(column.texts) - column.texts.null_count:
        return Message(
            "Cells made blank in “{name}”: {count:,}, such as “{value}” in row {row:,}.",
            count=len(places),
            **slots,
        )
    if column.kind == "date":
        raise InputError(
            "The column “{name}” needs dates, but row {row:,} holds “{value}”. Correct that cell "
            "or make it blank.",
            **slots,
        )
    raise InputError(
        "The column “{name}” needs numbers, but row {row:,} holds “{value}”. Correct that cell or "
        "make it blank.",
        **slots,
    )
