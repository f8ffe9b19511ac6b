"""A cell such as 1.234 or 01/02/2024 has two readings. The file settles which, or its owner."""

from collections.abc import Iterable, Mapping

from ...base.messages import Message
from ..columns import Kind, Spelling
from .cells import Cells
from .kinds import Parsed
from .options import AmbiguityError, ReadOptions


def usual_styles(
    cells: Cells,
    columns: Mapping[str, Parsed],
    known: Mapping[str, Spelling],
    training: ReadOptions,
) -> dict[str, str | None]:
    """Each column's decimal mark or date order, as far as the other columns tell it.

    New rows keep to the `known` spellings, unless their file proves that it has other habits.
    """
    own = {name: spelling.decimal or spelling.order for name, spelling in known.items()}
    telling = [column for name, column in columns.items() if column.shows != own.get(name)]
    mark, order = _proven(telling, "number"), _proven(telling, "date")
    separator = cells.options.separator
    # Workbooks, and files parted by commas or spaces, have a decimal point by default. A training
    # table with the same separator and a decimal comma overrules that.
    as_before = separator == training.separator and training.decimal == ","
    pointed = cells.format == "workbook" or (separator in (",", "，", " ") and not as_before)

    def usual(name: str) -> str | None:
        if columns[name].kind != "number":
            return order or own.get(name) or training.date_order
        has_comma = "," in (columns[name].example or "")
        if cells.format not in ("text", "workbook"):  # it stores its numbers as numbers
            return own.get(name) or "." if has_comma else "."
        if not pointed:
            return mark or own.get(name) or training.decimal
        return own.get(name) if mark == "," or (has_comma and own.get(name)) else "."

    return {name: usual(name) for name in columns}


def _proven(columns: Iterable[Parsed], kind: Kind) -> str | None:
    """The decimal mark or date order that the columns agree on."""
    shown = {column.shows for column in columns if column.kind == kind and column.shows}
    return shown.pop() if len(shown) == 1 else None


def style_of(name: str, column: Parsed, usual: str | None) -> str:
    """Which of the column's readings holds."""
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
