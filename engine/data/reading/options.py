"""How to read a file, and the question that is asked when the file allows two readings."""

from dataclasses import dataclass
from typing import Any, Literal

from ...base.messages import InputError, Message
from ..cell import NUMBER_BLANKS
from ..spelling import DateOrder, Kind, Mark


@dataclass(frozen=True)
class ReadOptions:
    """What is left as None is found out from the file."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None  # " " stands for any run of spaces and tabs
    skip_top: int | None = None  # rows above the table, empty ones not counted
    skip_bottom: int | None = None
    header: bool | None = None
    ragged: Literal["pad", "skip", "row_names"] | None = None  # for rows of another length
    decimal: Mark | None = None
    date_order: DateOrder | None = None
    blanks: tuple[str, ...] = ("?", "#N/A")  # in any column, as an empty cell is
    number_blanks: tuple[str, ...] = NUMBER_BLANKS  # among numbers and dates, in any case
    kinds: tuple[tuple[str, Kind], ...] = ()  # by column name
    merged: tuple[str, ...] = ()  # columns whose labels ignore case and spaces
    header_rows: int | None = None  # with the rows that give groups, units or kinds
    skip_rows: tuple[int, ...] | None = None  # subtotals, counted from 0 below the header
    quote: Literal['"', "'"] | None = None
    bare_na: bool | None = None  # NA without quotation marks is blank, as R writes it
    markdown: bool | None = None  # the table is a Markdown table, or lies in a fenced block
    fill_merged: bool | None = None  # a cell merged downwards holds for each of its rows
    last_year: int | None = None  # that a year of two digits can mean
    zones: bool = True  # without them, each time stays as its own clock shows it
    orders: tuple[tuple[str, tuple[str, ...]], ...] = ()  # by column name: its labels, lowest first


Answer = tuple[Message, dict[str, Any]]


class AmbiguityError(InputError):
    """The file allows several readings. Each answer has words, and the options that choose it."""

    answers: tuple[Answer, ...] = ()

    def offering(self, *answers: Answer) -> AmbiguityError:
        self.answers = answers
        for words, fields in answers:  # a traceback shows these to the author of a script
            arguments = ", ".join(f"{name}={value!r}" for name, value in fields.items())
            self.add_note(f"{words}: ReadOptions({arguments})")
        return self
