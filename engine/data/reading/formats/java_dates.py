"""Dates written by a pattern of Java's SimpleDateFormat, which is how ARFF declares them."""

import re
from datetime import datetime
from functools import lru_cache

from ...spelling import DateOrder

_CODES = {  # by the letters themselves, or else by their first
    "yy": "%y", "y": "%Y", "MMM": "%b", "MMMM": "%B", "M": "%m", "d": "%d", "D": "%j",
    "EEEE": "%A", "E": "%a", "H": "%H", "k": "%H", "h": "%I", "a": "%p", "m": "%M", "s": "%S",
    "S": "%f", "Z": "%z", "X": "%z", "z": "%Z", "%": "%%",
}  # fmt: skip


def in_iso(pattern: str, text: str) -> str:
    """What does not follow the pattern is left to be read as any cell is."""
    try:
        date = datetime.strptime(text, _format(pattern))
    except ValueError, re.error:
        return text
    return date.isoformat(" ")


def order_of(pattern: str) -> DateOrder | None:
    if re.match(r"dd?\W+MM?\W", pattern):
        return "dmy"
    return "mdy" if re.match(r"MM?\W+dd?\W", pattern) else None


@lru_cache(maxsize=64)
def _format(pattern: str) -> str:
    def code(part: re.Match[str]) -> str:
        if part[1] is not None:
            return part[1].replace("%", "%%") or "'"
        return _CODES.get(part[0]) or _CODES.get(part[0][0], part[0])

    return re.sub(r"'([^']*)'|([A-Za-z])\2*|%", code, pattern)
