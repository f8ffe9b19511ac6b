"""How a column's cells were spelt. It travels with a table's frame, and then with its trees."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from functools import cached_property, partial
from typing import Any, Literal

import pandas as pd

from . import cell

Kind = Literal["number", "date", "time", "category"]
Mark = Literal[".", ","]
DateOrder = Literal["dmy", "mdy"]

READERS: dict[Kind, Callable[..., float | None]] = {
    "number": cell.number,
    "date": cell.date,
    "time": cell.time,
}


_ATTRIBUTE = "splitscope"


@dataclass(frozen=True)
class Spelling:
    """All that `cell` needs to read a column's cells, and that printing a value like them needs."""

    blanks: tuple[str, ...] = ()  # words that count as an empty cell
    merged: bool = False  # labels that fold alike are one
    aliases: tuple[str, ...] = ()  # the labels that merging did away with
    kind: Kind = "category"  # of the cells, even if a tree takes their values as categories
    header: str | None = None  # the name in the file, if it had to be tidied
    marks: str = ""  # the characters other than digits, in cells that a program would not write
    decimal: Mark | None = None
    units: tuple[str, ...] = ()  # or currencies
    order: DateOrder | None = None
    last_year: int | None = None  # that a year of two digits can mean
    zone: int | None = None  # the minutes by which the column's clock is ahead of UTC
    example: str = ""  # a date or time, as the file wrote it
    months: tuple[str, ...] = ()  # the names that the file had for them

    def reader(self, kind: Kind) -> partial[Any]:
        """The function from a cell to its number, or to None for a blank."""
        how = ("decimal", "units", "order", "last_year", "zone")
        given = {name: value for name, value in self.given().items() if name in how}
        return partial(cell.cell, READERS[kind], self.blanks, **given)

    @property
    def is_formatted(self) -> bool:
        """Whether its numbers, dates or times are not written as programs write them."""
        return bool(self.marks) or self.decimal == ","

    @property
    def is_percent(self) -> bool:
        """Whether a cell such as 3% was read as 0.03."""
        return "%" in self.marks and "%" not in self.units

    def given(self) -> dict[str, Any]:
        """The fields that differ from their defaults."""
        values = ((field, getattr(self, field.name)) for field in fields(self))
        return {field.name: value for field, value in values if value != field.default}

    @cached_property
    def blank_numbers(self) -> dict[str, float]:
        """The words for blank, such as -999, that another program may have read as numbers."""
        return {word: x for word in self.blanks if (x := stored_number(word)) is not None}


def tried[T](read: Callable[..., T], *arguments: Any) -> T | None:
    """None for a cell that cannot be read."""
    try:
        return read(*arguments)
    except ValueError:
        return None


def stored_number(text: str) -> float | None:
    """The number that a spreadsheet or a database would make of this text."""
    number = tried(float, text)
    return number if number == number and text.isascii() and "_" not in text else None


def attach(spellings: Mapping[str, Spelling], frame: pd.DataFrame) -> None:
    """As one string, since pandas copies `attrs` deeply at each step and writes them as JSON."""
    frame.attrs[_ATTRIBUTE] = json.dumps({name: s.given() for name, s in spellings.items()})


def attached(frame: pd.DataFrame) -> dict[str, Spelling]:
    """By column, for a frame that came from `read_table`."""

    def spelling(given: dict[str, Any]) -> Spelling:
        given |= {name: tuple(x) for name, x in given.items() if isinstance(x, list)}
        return Spelling(**given)

    return {k: spelling(v) for k, v in json.loads(frame.attrs.get(_ATTRIBUTE, "{}")).items()}
