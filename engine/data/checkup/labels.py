"""Slips of typing: stray words among numbers, and labels that are nearly the same."""

from collections.abc import Iterator

import pandas as pd
import pyarrow as pa

from ...base.messages import Message, Series
from ..columns import fold
from ..encoding import kind_of
from ..reading.cells import shortened
from ..reading.kinds import Parsed, parse
from ..reading.options import ReadOptions
from .finding import SAMPLE_ROWS, Finding


def mostly_parsed(sample: pd.Series) -> Parsed | None:
    """The reading as numbers or dates of a category column that only a few words keep from it."""
    if kind_of(sample) != "category" or getattr(sample.dtype, "ordered", False):
        return None
    texts = pa.array(sample.dropna().astype("str"), pa.string())
    if not pd.Series(texts[:200], dtype="str").str.contains(r"\d").any():
        return None
    for kind in ("number", "date", "time"):
        parsed = parse(texts, kind, ReadOptions())
        count = len(parsed.strays)
        if 4 * count <= len(texts) - parsed.texts.null_count and (
            count or len(sample) >= SAMPLE_ROWS
        ):
            return parsed
    return None


def stray_words(sample: pd.Series, series: pd.Series) -> Iterator[Finding]:
    if not (likely := mostly_parsed(sample)):
        return
    labels = pa.array(pd.Series(series.dropna().unique()).astype("str"), pa.string())
    parsed = parse(labels, likely.kind, ReadOptions())
    places = parsed.strays
    if not len(places):
        return
    words = Series(f"“{shortened(labels[int(i)].as_py(), 20)}”" for i in places[:3])
    name = str(sample.name)
    if likely.kind == "number":
        reason = Message(
            "“{name}” holds numbers, but is read as categories because of {words}.",
            name=name,
            words=words,
        )
        yield Finding("strays", name, reason, "as_number")
    elif likely.kind == "time":
        reason = Message(
            "“{name}” holds times, but is read as categories because of {words}.",
            name=name,
            words=words,
        )
        yield Finding("strays", name, reason, "as_time")
    else:
        reason = Message(
            "“{name}” holds dates, but is read as categories because of {words}.",
            name=name,
            words=words,
        )
        yield Finding("strays", name, reason, "as_date")


def near_labels(series: pd.Series) -> Iterator[Finding]:
    if kind_of(series) != "category":
        return
    labels = pd.Index(series.dropna().unique()).astype("str")
    folded = labels.map(fold)
    if folded.has_duplicates:
        one, other = labels[folded == folded[folded.duplicated()][0]][:2]
        reason = Message(
            "“{name}” has labels that differ only in case or spaces, such as “{one}” and "
            "“{other}”. They count as different values.",
            name=series.name,
            one=shortened(one),
            other=shortened(other),
        )
        yield Finding("labels", str(series.name), reason, "merge")
