"""Tables for download. They open correctly in Excel, and no text in them is a formula."""

import io
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from ..base.messages import InputError

WORKBOOK_CELLS = 1_000_000  # it is built in memory; this also keeps within Excel's rows
WORKBOOK_COLUMNS = 16_384  # Excel's limit
WORKBOOK_TEXT = 32_767  # Excel's limit for one cell

# A spreadsheet may start a new cell after a semicolon, tab or line break, whatever the quoting.
_FORMULA = r'(^|[;\t\r\n])([\s"]*[=+\-@＝＋－＠])'
_HARMLESS = r"^([+\-]?[\d.,]+([eE][+\-]?\d+)?%?|-+)$"  # a number, or a dash for "nothing"


def to_csv(frame: pd.DataFrame) -> bytes:
    """UTF-8 with a byte-order mark. Text that could be a formula gets an apostrophe first."""
    names = _defused(pd.Series(list(map(str, frame.columns)))).to_pylist()
    columns = [
        pa.array(column, from_pandas=True) if column.dtype.kind in "iuf" else _defused(column)
        for _, column in frame.items()
    ]
    file = io.BytesIO()
    csv.write_csv(pa.table(columns, names=names), file)
    return b"\xef\xbb\xbf" + file.getvalue()


def to_excel(frame: pd.DataFrame) -> bytes:
    """A workbook, in which text is stored as text: codes keep their zeros and need no guard."""
    import xlsxwriter

    if not fits_workbook(frame):
        raise InputError("This table is too large for a workbook. Download it as CSV.")
    file = io.BytesIO()
    options = {"in_memory": True, "remove_timezone": True, "nan_inf_to_errors": True}
    with xlsxwriter.Workbook(
        file, options | {"default_date_format": "yyyy-mm-dd hh:mm:ss"}
    ) as book:
        sheet = book.add_worksheet()
        sheet.add_write_handler(str, _write_text)
        lasting = book.add_format({"num_format": "[h]:mm:ss"})
        sheet.write_row(0, 0, map(str, frame.columns), book.add_format({"bold": True}))
        for place, (_, column) in enumerate(frame.items()):
            cells = map(_for_excel, column.astype(object).where(column.notna(), None))
            sheet.write_column(1, place, cells, lasting if column.dtype.kind == "m" else None)
        sheet.freeze_panes(1, 0)
        if not frame.empty:
            sheet.autofilter(0, 0, len(frame), frame.shape[1] - 1)
        sheet.autofit(600)
    return file.getvalue()


def fits_workbook(frame: pd.DataFrame) -> bool:
    if frame.size > WORKBOOK_CELLS or frame.shape[1] > WORKBOOK_COLUMNS:
        return False
    texts = (column.astype("str") for _, column in frame.items() if column.dtype.kind == "O")
    return not any((text.str.len() > WORKBOOK_TEXT).any() for text in texts)


def _defused(column: pd.Series) -> Any:
    text = pa.array(column.astype("str"), pa.large_string(), from_pandas=True)
    guarded = pc.replace_substring_regex(text, _FORMULA, r"\1'\2")
    return pc.if_else(pc.match_substring_regex(text, _HARMLESS), text, guarded)


def _for_excel(value: Any) -> Any:
    """What Excel would refuse or change goes in as text. It keeps 15 digits, and its calendar is
    wrong before March 1900."""
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, int | Decimal):
        fits = len(Decimal(value).as_tuple().digits) <= 15
    elif isinstance(value, date):
        fits = (1900, 3) <= (value.year, value.month) <= (9999, 12)
    elif isinstance(value, timedelta):
        fits = value >= timedelta(0)
    else:
        fits = isinstance(value, float | time | None)
    return value if fits else str(value)


def _write_text(sheet: Any, row: int, column: int, text: str, style: Any = None) -> Any:
    return sheet.write_string(row, column, text, style)
