"""Text tables: cells parted by commas, tabs, semicolons, bars or spaces."""

from collections.abc import Collection
from dataclasses import replace
from itertools import islice

import pyarrow as pa
import pyarrow.csv

from ....base.limits import limits
from ....base.messages import InputError
from ..cells import HEAD_BYTES, Cells, Texts, no_rows
from ..finding import find_table
from ..finding.rows import HEAD_ROWS, filled, left_out
from ..finding.titles import count_titles
from ..options import ReadOptions
from .dialects import find_quote, find_separator, quotes_all_text, without_bare_na
from .lines import Dialect, Line, lines
from .uneven import read_unevenly


def read_delimited(data: bytes, options: ReadOptions, expected: Collection[str] = ()) -> Cells:
    """`data` is UTF-8."""
    quote = options.quote or find_quote(data[:HEAD_BYTES])
    separator = options.separator or find_separator(data[:HEAD_BYTES], quote, expected)
    if len(separator) != 1 or separator in f'{quote}"\r\n':
        raise InputError("The separator must be one character, and no quotation mark or line end.")
    if separator == " ":
        data = data.replace(b"\t", b" ")
    data, options = _as_r_means_it(data, replace(options, separator=separator, quote=quote))
    dialect = Dialect(separator, quote)
    head = _head(data, dialect)
    top = options.skip_top
    if top is None:
        top = count_titles([row for _, row in head], expected)
    used = [(number, row) for number, row in head if filled(row)]
    titles, body = used[:top], [row for _, row in used[top:]]
    if not body:
        raise no_rows()
    options = replace(options, skip_top=top)
    start = titles[-1][0] if titles else 0
    notes = list(left_out([row for _, row in titles]))

    if expected and len(body[0]) > 1:  # only in one column can a last, empty line be a row
        data = data.rstrip(b"\r\n")
    grid = _read_quickly(data, dialect, start, len(body[0]))
    if grid is None:
        grid = read_unevenly(lines(data, dialect, start, strict=True), body, options, notes)
    cells = find_table("text", grid, options, expected)
    return replace(cells, notes=(*notes, *cells.notes))


def _as_r_means_it(data: bytes, options: ReadOptions) -> tuple[bytes, ReadOptions]:
    if options.bare_na is None and quotes_all_text(data[:HEAD_BYTES]) and b"NA" in data:
        options = replace(options, bare_na=True)
    if not options.bare_na:
        return data, options
    if b'"NA"' in data:  # such as North America, so the word itself is no blank
        return without_bare_na(data), options
    return data, replace(options, blanks=tuple(dict.fromkeys([*options.blanks, "NA"])))


def _head(data: bytes, dialect: Dialect) -> list[Line]:
    head, most = [], limits()
    for number, row in islice(lines(data, dialect), 50 * HEAD_ROWS):
        most.check_size(1, len(filled(row)))
        head.append((number, row))
        if len(head) >= HEAD_ROWS and filled(row):
            break
    return head


def _read_quickly(data: bytes, dialect: Dialect, start: int, width: int) -> list[Texts] | None:
    """Arrow's reading, if each line is one row of the right width. Otherwise None."""
    separator, quote = dialect
    quoted = quote.encode() in data
    if (
        separator == " "
        or not separator.isascii()
        or (quoted and f"{separator} {quote}".encode() in data)
    ):
        return None
    count = data.count(b"\n") + (not data.endswith(b"\n")) - start
    returns = data.count(b"\r") if b"\r" in data else 0  # looking is far faster than counting
    try:
        limits().check_size(max(count, returns - start) - 1, width)
    except InputError:
        if quoted:  # a cell may span lines, so the rows must be counted one by one
            return None
        raise
    names = [str(i) for i in range(width)]
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(data),
            pyarrow.csv.ReadOptions(column_names=names, skip_rows=start, block_size=2**22),
            pyarrow.csv.ParseOptions(
                delimiter=separator, quote_char=quote, ignore_empty_lines=False
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
        )
    except pa.ArrowInvalid:
        return None
    # Arrow lets a stray quotation mark swallow the lines after it.
    return list(table.columns) if len(table) == count else None
