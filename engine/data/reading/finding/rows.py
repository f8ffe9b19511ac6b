"""What a single row or cell looks like."""

import re
from collections.abc import Sequence

from ....base.messages import Message
from ..cells import Texts, shortened

Row = Sequence[str]

HEAD_ROWS = 200
MOST_TITLES = 30  # and as many footnotes

_FIGURE = re.compile(r"[-+−(]?[$€£¥￥]? ?[.,]?\d[\d.,:/' \xa0\u202f-]*([eE][-+]?\d+)? ?[%€)]?")
_REMARK = re.compile(
    r"((data )?sources?|notes?|n\.?b\.?|quelle|fuente|(数据|资料)?来源|备?注|说明) ?[:：]"
    r"|(\*+|†|©) ?\w+ \w|(generated|exported|printed|created|(last )?updated) (on|by|at)\b"
    r"|\(\d+ rows?( affected)?\)$",
    re.IGNORECASE,
)


def filled(row: Row) -> list[str]:
    return list(filter(None, map(str.strip, row)))


def is_figure(cell: str) -> bool:
    """A number, a date or a time, by its looks."""
    return bool(_FIGURE.fullmatch(cell))


def is_lone(row: Row) -> bool:
    """It holds words in one cell, and nothing else."""
    cells = filled(row)
    return len(cells) == 1 and not is_figure(cells[0])


def is_remark(row: Row) -> bool:
    """It begins as a footnote does, such as “Source: …”."""
    return any(map(_REMARK.match, filled(row)[:1]))


def rows_of(columns: Sequence[Texts], start: int, stop: int) -> list[Row]:
    return list(zip(*(column[start:stop].to_pylist() for column in columns), strict=True))


def quoted(row: Row) -> str:
    return shortened(" ".join(filled(row)))


def left_out(rows: Sequence[Row]) -> tuple[Message, ...]:
    return tuple(
        Message("Left out, as no part of the table: “{row}”", row=quoted(row))
        for row in rows[:MOST_TITLES]
    )
