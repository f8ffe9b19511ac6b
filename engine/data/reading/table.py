"""Cells become a table: columns get their names, kinds and spellings."""

from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any
from unicodedata import normalize

import pandas as pd

from ...base.limits import limits
from ...base.messages import InputError, Message
from ..cell import NUMBER_BLANKS
from ..columns import Column, Kind, Spelling, as_text
from ..encoding import kind_of
from ..spelling import attach, stored_number
from .cells import Cells, Format, Texts, no_rows, shortened
from .doubts import style_of, usual_styles
from .formats import read_cells
from .kinds import Parsed, as_categories, as_series, in_order, merge_labels, parse, strays
from .naming import naming
from .options import ReadOptions
from .readings import Reading, Values

File = str | PathLike[str] | bytes


@dataclass(frozen=True, eq=False)
class Table:
    frame: pd.DataFrame
    format: Format
    options: ReadOptions  # with all that was found out filled in
    sheets: tuple[str, ...] = ()
    notes: tuple[Message, ...] = ()  # what was left out, renamed or made blank
    spellings: Mapping[str, Spelling] = field(default_factory=dict)  # by column
    # What the file itself says that its columns are for.
    target: str | None = None
    weights: str | None = None
    ignore: tuple[str, ...] = ()

    @cached_property
    def columns(self) -> tuple[Column, ...]:
        def column(name: str, series: pd.Series) -> Column:
            plain = Column(name, kind_of(series), spelling=self.spellings.get(name))
            if plain.kind != "category":
                return plain
            labels = series.cat
            return replace(plain, values=tuple(labels.categories), ordered=bool(labels.ordered))

        return tuple(column(str(name), series) for name, series in self.frame.items())


def read_table(file: File, options: ReadOptions | None = None) -> Table:
    """Read a path or bytes. Where two readings are possible, raise an `AmbiguityError`."""
    options = options or ReadOptions()
    orders = dict(options.orders)
    kinds: dict[str, Kind] = dict.fromkeys(orders, "category")
    with naming(file):
        cells = read_cells(bytes_of(file), options, ())
        table = typed(cells, kinds | dict(options.kinds), {}, None)
    frame, spellings = table.frame, dict(table.spellings)
    for name in (name for name, spelling in table.spellings.items() if spelling.kind == "category"):
        if name in options.merged:
            before, frame[name] = frame[name].cat, merge_labels(frame[name])
            if before.ordered:
                frame[name] = in_order(frame[name], before.categories)
            lost = before.categories.difference(frame[name].cat.categories)
            spellings[name] = replace(spellings[name], merged=True, aliases=tuple(lost))
        if name in orders:
            frame[name] = in_order(frame[name], orders[name])
    attach(spellings, frame)
    return replace(table, spellings=spellings, **cells.roles.among(cells.names, frame.columns))


def bytes_of(file: File) -> bytes:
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


def unique_names(names: Sequence[str]) -> list[str]:
    tidy = [" ".join(name.split()) or f"unnamed {i + 1}" for i, name in enumerate(names)]
    taken, seen, unique = set(tidy), Counter[str](), []
    for name in tidy:
        seen[name] += 1
        while seen[name] > 1 and f"{name} ({seen[name]})" in taken:
            seen[name] += 1
        unique.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return unique


def typed(
    cells: Cells,
    kinds: Mapping[str, Kind],
    known: Mapping[str, Spelling],
    training: ReadOptions | None,
) -> Table:
    """`kinds` and the `known` spellings are by column. New rows come with the options that their
    `training` table was read with, and must have no stray cell."""
    if not cells.columns or not len(cells.columns[0]):
        raise no_rows()
    texts = dict(zip(unique_names(cells.names), cells.columns, strict=True))
    in_file, options = dict(zip(texts, cells.names, strict=True)), cells.options
    if cells.format not in ("text", "workbook"):
        options = replace(options, decimal=None)  # its stored numbers have a point regardless

    def parse_column(name: str) -> Parsed:
        own = replace(options, blanks=known[name].blanks) if name in known else options
        kind = kinds.get(name, cells.declared.get(in_file[name]))
        return parse(texts[name], kind, own, known.get(name))

    with ThreadPoolExecutor(limits().threads) as pool:
        parsed = dict(zip(texts, pool.map(parse_column, texts), strict=True))
    usual = usual_styles(cells, parsed, known, training or ReadOptions())
    styles = {name: style_of(name, x, usual[name]) for name, x in parsed.items() if x.readings}
    shown = {name: styles[name] for name, x in parsed.items() if x.shows or x.example}
    first: dict[Kind, Any] = {parsed[name].kind: shown[name] for name in reversed(shown)}
    options = replace(
        options,
        decimal=options.decimal or first.get("number"),
        date_order=options.date_order or first.get("date"),
    )
    notes = [*cells.notes, *_renamings(cells.names, list(texts))]
    series, spellings = {}, {}
    for name, column in parsed.items():
        if column.kind == "category":
            order = None if name in kinds else cells.orders.get(in_file[name], column.order)
            labels = as_categories(column.texts)
            series[name] = in_order(labels, order) if order else labels
            spelling = Spelling(tuple(filter(None, options.blanks)))
        else:
            reading = column.readings[styles[name]]
            series[name] = as_series(reading.values)
            spelling = _spelling(texts[name], reading, shown.get(name), options)
            if len(places := strays(column.texts, reading.values)):
                notes.append(_stray_cells(name, column, places, strict=training is not None))
        spellings[name] = _headed(spelling, name, in_file[name], cells)
    frame = pd.DataFrame(series, copy=False)
    return Table(frame, cells.format, options, cells.sheets, tuple(notes), spellings)


def _spelling(texts: Texts, reading: Reading, style: Any, options: ReadOptions) -> Spelling:
    """Of the many usual words for a missing number, it lists only those that the column has."""
    words = [
        *options.blanks,
        *(word for word in options.number_blanks if word not in NUMBER_BLANKS),
    ]
    words += texts.filter(pd.isna(reading.values)).unique().to_pylist()
    words += [as_text(x) for word in words if (x := stored_number(word)) is not None]
    spelling = replace(reading.spelling, blanks=tuple(dict.fromkeys(filter(None, words))))
    if spelling.kind == "number":
        return replace(spelling, decimal=style or options.decimal)
    if spelling.kind == "date":
        return replace(spelling, order=style or options.date_order)
    return spelling


def _headed(spelling: Spelling, name: str, in_file: str, cells: Cells) -> Spelling:
    """With what the header says: the name before it was tidied, and a unit for bare numbers."""
    header, unit = cells.untrimmed.get(in_file, in_file), cells.units.get(in_file)
    if header != name and in_file.split() == name.split():
        spelling = replace(spelling, header=header)
    if unit and spelling.kind == "number" and not spelling.marks:
        spelling = replace(spelling, units=(normalize("NFKC", unit),))
    return spelling


def _renamings(typed: Sequence[str], names: Sequence[str]) -> list[Message]:
    return [
        Message("Column {place} has an empty or repeated name, so is “{name}”.", place=i, name=new)
        for i, (old, new) in enumerate(zip(typed, names, strict=True), 1)
        if old.split() != new.split()
    ]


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
    if column.kind == "time":
        raise InputError(
            "The column “{name}” needs times, but row {row:,} holds “{value}”. Correct that cell "
            "or make it blank.",
            **slots,
        )
    raise InputError(
        "The column “{name}” needs numbers, but row {row:,} holds “{value}”. Correct that cell or "
        "make it blank.",
        **slots,
    )
