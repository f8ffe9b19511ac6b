"""What is wrong with a table's columns for growing a tree, and the change that mends it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
import pyarrow as pa

from .dataset import column_named, kind_of
from .messages import Message, Series
from .nodes import as_text, fold
from .reading.cells import shortened
from .reading.kinds import Parsed, merge_labels, parse, strays
from .reading.options import ReadOptions

Change = Literal["leave_out", "as_category", "as_number", "as_date", "merge"]

SAMPLE_ROWS = 20_000
FEWEST_ROWS = 10  # in a smaller table, a value for each row is no sign of anything
FEWEST_FOR_LEAK = 30
MOST_CLASSES = 10

_IDENTIFIER = re.compile(
    r"(^| )(id|uuid|guid)$|^id |^(no|nr|#|№|index|idx|key|serial|row|rownames|unnamed:? \d+)$"
    r"|(row|serial|case|record|order|customer|account|sample) (no|nr|num|number)$| (no|nr)\.$"
    r"|^(no|nr)\.$|^index level|编号|序号|学号|工号|单号|編號|序號|[^\x00-\x7f]id$"
)
_CODE = re.compile(r"(^| )(zip|zipcode|postcode|postal|plz|code|id|type|category)$|邮编|代码|编码")


@dataclass(frozen=True)
class Finding:
    kind: Literal[
        "identifier", "free_text", "constant", "codes", "strays", "labels", "no_target", "leak"
    ]
    column: str
    reason: Message
    change: Change | None
    by_default: bool = False  # the suggested settings already make the change


def check_up(frame: pd.DataFrame, target: str) -> tuple[Finding, ...]:
    goal, sample = column_named(frame, target), _sample(frame)
    useless = _useless(frame, target)
    answers = column_named(sample, target)
    if any(_near_labels(answers)):  # or "yes" beside "Yes" would hide a leak
        answers = merge_labels(answers.astype("category"))
    findings = [*useless.values(), *_missing_targets(goal)]
    for name, series in frame.items():
        if str(name) in useless:
            continue
        few, is_target = sample[name], str(name) == target
        found = [*_stray_words(few, series), *_near_labels(series)]
        if not is_target:
            found += [*_constant(few, series), *_numbering(few), *_codes(few)]
            found = found or list(_leak(few, answers))
        findings += found
    return tuple(findings)


def left_out_by_default(frame: pd.DataFrame, target: str) -> tuple[str, ...]:
    """Identifiers and free text, which would win every split and predict nothing."""
    return tuple(name for name, found in _useless(frame, target).items() if found.by_default)


def looks_like_classes(target: pd.Series) -> bool:
    """Whether numbers are more likely labels than amounts: a few whole ones, each repeated."""
    if kind_of(target) != "number":
        return False
    values = target.dropna().unique()
    few = len(values) <= MOST_CLASSES and (2 * len(values) <= target.count() or {*values} <= {0, 1})
    return bool(few and (values % 1 == 0).all())


def _sample(frame: pd.DataFrame) -> pd.DataFrame:
    return frame.sample(SAMPLE_ROWS, random_state=0) if len(frame) > SAMPLE_ROWS else frame


def _words(name: object) -> str:
    """PassengerId and passenger_id both become "passenger id"."""
    return " ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]|\.(?=\w)", " ", str(name)).lower().split())


def _useless(frame: pd.DataFrame, target: str) -> dict[str, Finding]:
    features = {name: few for name, few in _sample(frame).items() if str(name) != target}
    found = {name: why for name, few in features.items() if (why := _unique(few, frame[name]))}
    others = any(few.nunique() > 1 for name, few in features.items() if name not in found)
    stays = None if others else next(reversed(found), None)
    return {
        str(name): Finding(kind, str(name), reason, "leave_out", by_default=name != stays)
        for name, (kind, reason) in found.items()
    }


def _unique(
    few: pd.Series, series: pd.Series
) -> tuple[Literal["identifier", "free_text"], Message] | None:
    kind, count, distinct = kind_of(few), few.count(), few.nunique()
    named = bool(_IDENTIFIER.search(_words(few.name)))
    if kind == "date" or count < 2 or distinct <= count / 2:
        return None
    if kind == "number":
        if not (named and distinct >= 0.95 * count and (few.dropna() % 1 == 0).all()):
            return None
    elif not (named and distinct == count):
        if count < FEWEST_ROWS or _mostly_parsed(few):
            return None
        spelt = few.dropna().head(1000).astype("str")
        if spelt.str.len().mean() > 30 or spelt.str.count(" ").mean() >= 3:
            return "free_text", Message(
                "“{name}” is free text. Few rows share a value, so a tree could only learn them "
                "by heart.",
                name=few.name,
            )
        enough = 0.9 if count < 100 else 0.6
        if series.nunique() < enough * series.count():
            return None
    return "identifier", Message(
        "“{name}” names the rows instead of describing them. A split on it looks perfect, and "
        "predicts nothing about new rows.",
        name=few.name,
    )


def _mostly_parsed(few: pd.Series) -> Parsed | None:
    """The reading as numbers or dates of a category column that only a few words keep from it."""
    if kind_of(few) != "category":
        return None
    texts = pa.array(few.dropna().astype("str"), pa.string())
    if not pd.Series(texts[:200], dtype="str").str.contains(r"\d").any():
        return None
    for kind in ("number", "date"):
        parsed = parse(texts, kind, ReadOptions())
        count = len(strays(parsed.texts, next(iter(parsed.readings.values()))))
        if 4 * count <= len(texts) - parsed.texts.null_count and (count or len(few) >= SAMPLE_ROWS):
            return parsed
    return None


def _stray_words(few: pd.Series, series: pd.Series) -> Iterator[Finding]:
    if not (likely := _mostly_parsed(few)):
        return
    labels = pa.array(pd.Series(series.dropna().unique()).astype("str"), pa.string())
    parsed = parse(labels, likely.kind, ReadOptions())
    places = strays(parsed.texts, next(iter(parsed.readings.values())))
    if not len(places):
        return
    words = Series(f"“{shortened(labels[int(i)].as_py(), 20)}”" for i in places[:3])
    name = str(few.name)
    if likely.kind == "number":
        reason = Message(
            "“{name}” holds numbers, but is read as categories because of {words}.",
            name=name,
            words=words,
        )
        yield Finding("strays", name, reason, "as_number")
    else:
        reason = Message(
            "“{name}” holds dates, but is read as categories because of {words}.",
            name=name,
            words=words,
        )
        yield Finding("strays", name, reason, "as_date")


def _near_labels(series: pd.Series) -> Iterator[Finding]:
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


def _missing_targets(goal: pd.Series) -> Iterator[Finding]:
    if count := int(goal.isna().sum()):
        reason = Message(
            "Rows with no value for “{name}” are not used to grow the tree: {count:,} of {rows:,}.",
            name=goal.name,
            count=count,
            rows=len(goal),
        )
        yield Finding("no_target", str(goal.name), reason, None, by_default=True)


def _constant(few: pd.Series, series: pd.Series) -> Iterator[Finding]:
    if few.nunique(dropna=False) > 1 or series.nunique(dropna=False) > 1:
        return
    reason = Message("“{name}” is empty, so it cannot split the rows.", name=few.name)
    if few.count():
        reason = Message(
            "“{name}” is “{value}” in every row, so it cannot split them.",
            name=few.name,
            value=shortened(as_text(few.iloc[0])),
        )
    yield Finding("constant", str(few.name), reason, "leave_out")


def _is_whole(few: pd.Series) -> bool:
    return kind_of(few) == "number" and bool((few.dropna() % 1 == 0).all())


def _numbering(few: pd.Series) -> Iterator[Finding]:
    if _is_whole(few) and few.nunique() == len(few) >= FEWEST_ROWS:
        reason = Message(
            "“{name}” is a different whole number in every row. If it only numbers the rows, "
            "leave it out.",
            name=few.name,
        )
        yield Finding("identifier", str(few.name), reason, "leave_out")


def _codes(few: pd.Series) -> Iterator[Finding]:
    if _CODE.search(_words(few.name)) and _is_whole(few) and 2 < few.nunique() < few.count():
        reason = Message(
            "“{name}” is read as amounts, but its name suggests codes, whose order means nothing.",
            name=few.name,
        )
        yield Finding("codes", str(few.name), reason, "as_category")


def _leak(few: pd.Series, goal: pd.Series) -> Iterator[Finding]:
    rows = pd.DataFrame({"x": few.to_numpy(), "y": goal.to_numpy()}).dropna(subset="y")
    if len(rows) < FEWEST_FOR_LEAK or rows["y"].nunique() < 2 or rows["x"].nunique() < 1:
        return
    ordered = kind_of(few) != "category"
    if kind_of(goal) == "number" and not looks_like_classes(goal):
        known = rows.dropna()
        varies = ordered and len(known) >= FEWEST_FOR_LEAK and (known.nunique() > 1).all()
        leaks = varies and abs(known.rank().corr().to_numpy()[0, 1]) > 0.999
    else:
        leaks = _decides_class(rows, ordered)
    if leaks:
        reason = Message(
            "“{name}” alone gives “{target}” away. If it is only known afterwards, the tree will "
            "look better than it is.",
            name=few.name,
            target=goal.name,
        )
        yield Finding("leak", str(few.name), reason, "leave_out")


def _decides_class(rows: pd.DataFrame, ordered: bool) -> bool:
    """Whether knowing the column mends nineteen in twenty of the majority guess's errors."""
    y = pd.factorize(rows["y"])[0]
    groups = pd.factorize(rows["x"], sort=ordered, use_na_sentinel=False)[0]
    if ordered:  # in order, with one stretch for each class
        by_value = pd.Series(y).groupby(groups).first().to_numpy()
        stretches = np.cumsum(np.diff(by_value, prepend=by_value[0]) != 0)
        groups = stretches[groups] if stretches[-1] <= y.max() + 1 else groups
    if 5 * groups.max() >= len(y):
        return False
    right = pd.Series(y).groupby(groups).value_counts().groupby(level=0).max().sum()
    return bool(20 * (len(y) - right) <= len(y) - np.bincount(y).max())
