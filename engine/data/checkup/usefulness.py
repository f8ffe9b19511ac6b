"""Columns that do not describe their rows: identifiers, free text, constants and codes."""

import re
from collections.abc import Iterator
from typing import Literal

import pandas as pd

from ...base.messages import Message
from ..columns import as_text
from ..encoding import factorize, kind_of
from ..reading.cells import shortened
from .finding import Finding, sample_of
from .labels import mostly_parsed

FEWEST_ROWS = 10  # in a smaller table, a value for each row is no sign of anything

_IDENTIFIER = re.compile(
    r"(^| )(id|uuid|guid)$|^id |^(no|nr|#|№|index|idx|key|serial|row|rownames|unnamed:? \d+)$"
    r"|(row|serial|case|record|order|customer|account|sample) (no|nr|num|number)$| (no|nr)\.$"
    r"|^(no|nr)\.$|^index level|编号|序号|学号|工号|单号|編號|序號|[^\x00-\x7f]id$"
)
UNNAMED = re.compile(r"column \d+|\d+")  # as the reader and pandas name columns without a header
_CODE = re.compile(r"(^| )(zip|zipcode|postcode|postal|plz|code|id|type|category)$|邮编|代码|编码")


def left_out_by_default(frame: pd.DataFrame, target: str) -> tuple[str, ...]:
    """Identifiers and free text, which would win every split and predict nothing."""
    return tuple(name for name, found in useless_columns(frame, target).items() if found.by_default)


def name_words(name: object) -> str:
    """PassengerId and passenger_id both become "passenger id"."""
    return " ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]|\.(?=\w)", " ", str(name)).lower().split())


def useless_columns(frame: pd.DataFrame, target: str | None) -> dict[str, Finding]:
    features = {name: sample for name, sample in sample_of(frame).items() if str(name) != target}
    found = {
        name: why
        for name, sample in features.items()
        if (why := _identifier_or_free_text(sample, frame[name]))
    }
    others = any(sample.nunique() > 1 for name, sample in features.items() if name not in found)
    stays = None if others else next(reversed(found), None)  # or no column would be left
    return {
        str(name): Finding(kind, str(name), reason, "leave_out", by_default=name != stays)
        for name, (kind, reason) in found.items()
    }


def _identifier_or_free_text(
    sample: pd.Series, series: pd.Series
) -> tuple[Literal["identifier", "free_text"], Message] | None:
    kind, named = kind_of(sample), bool(_IDENTIFIER.search(name_words(sample.name)))
    if kind != "category" and not (kind == "number" and (named or UNNAMED.match(str(sample.name)))):
        return None
    codes, labels = factorize(sample)
    count, distinct = int((codes >= 0).sum()), len(labels)
    if count < 2 or distinct <= count / 2:
        return None
    if kind == "number":
        looks_it = named and distinct >= 0.95 * count and _is_whole(sample)
        if not (looks_it or _counts_unnamed_rows(series)):
            return None
    elif not (named and distinct == count):
        if count < FEWEST_ROWS or mostly_parsed(sample):
            return None
        spelt = sample.dropna().head(1000).astype("str")
        if spelt.str.len().mean() > 30 or spelt.str.count(" ").mean() >= 3:
            return "free_text", Message(
                "“{name}” is free text. Few rows share a value, so a tree could only learn them "
                "by heart.",
                name=sample.name,
            )
        enough = 0.9 if count < 100 else 0.6
        if series.nunique() < enough * series.count():
            return None
    return "identifier", Message(
        "“{name}” names the rows instead of describing them. A split on it looks perfect, and "
        "predicts nothing about new rows.",
        name=sample.name,
    )


def _counts_unnamed_rows(series: pd.Series) -> bool:
    """Whole numbers that only rise, nearly all by one, in a column that nobody named."""
    if not (UNNAMED.fullmatch(str(series.name)) and len(series) >= FEWEST_ROWS):
        return False
    steps = series.diff()[1:]
    return _is_whole(series) and bool((steps > 0).all() and (steps == 1).mean() >= 0.9)


def constant(sample: pd.Series, series: pd.Series) -> Iterator[Finding]:
    if sample.nunique(dropna=False) > 1 or series.nunique(dropna=False) > 1:
        return
    reason = Message("“{name}” is empty, so it cannot split the rows.", name=sample.name)
    if sample.count():
        reason = Message(
            "“{name}” is “{value}” in every row, so it cannot split them.",
            name=sample.name,
            value=shortened(as_text(sample.iloc[0])),
        )
    yield Finding("constant", str(sample.name), reason, "leave_out")


def _is_whole(sample: pd.Series) -> bool:
    return kind_of(sample) == "number" and bool((sample.dropna().astype(float) % 1 == 0).all())


def numbering(sample: pd.Series) -> Iterator[Finding]:
    if _is_whole(sample) and sample.nunique() == len(sample) >= FEWEST_ROWS:
        reason = Message(
            "“{name}” is a different whole number in every row. If it only numbers the rows, "
            "leave it out.",
            name=sample.name,
        )
        yield Finding("identifier", str(sample.name), reason, "leave_out")


def codes(sample: pd.Series) -> Iterator[Finding]:
    if (
        _CODE.search(name_words(sample.name))
        and _is_whole(sample)
        and 2 < sample.nunique() < sample.count()
    ):
        reason = Message(
            "“{name}” is read as amounts, but its name suggests codes, whose order means nothing.",
            name=sample.name,
        )
        yield Finding("codes", str(sample.name), reason, "as_category")
