"""The target: whether its numbers are classes, where it is blank, and what gives it away."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ...base.messages import Message
from ..columns import as_text
from ..encoding import kind_of
from .finding import Finding

FEWEST_FOR_LEAK = 30
MOST_CLASSES = 10


def looks_like_classes(target: pd.Series) -> bool:
    """Whether numbers are more likely labels than amounts: a few whole ones, each repeated."""
    if kind_of(target) != "number":
        return False
    values = target.dropna().unique()
    few = len(values) <= MOST_CLASSES and (2 * len(values) <= target.count() or {*values} <= {0, 1})
    return bool(few and (values.astype(float) % 1 == 0).all())


def missing_targets(target: pd.Series) -> Iterator[Finding]:
    if count := int(target.isna().sum()):
        reason = Message(
            "Rows with no value for “{name}” are not used to grow the tree: {count:,} of {rows:,}.",
            name=target.name,
            count=count,
            rows=len(target),
        )
        yield Finding("no_target", str(target.name), reason, None, by_default=True)


def leak(sample: pd.Series, target: pd.Series) -> Iterator[Finding]:
    rows = pd.DataFrame({"x": sample.array, "y": target.array}).dropna(subset="y")
    if len(rows) < FEWEST_FOR_LEAK or rows["y"].nunique() < 2 or rows["x"].isna().all():
        return
    ordered = kind_of(sample) != "category"
    if kind_of(target) == "number" and not looks_like_classes(target):
        known = rows.dropna()
        varies = ordered and len(known) >= FEWEST_FOR_LEAK and (known.nunique() > 1).all()
        leaks = varies and abs(known.rank().corr().to_numpy()[0, 1]) > 0.999
    else:
        leaks = _decides_class(rows, ordered)
        if not leaks and (revealed := _class_told_by_blanks(rows)) is not None:
            reason = Message(
                "Whether “{name}” is blank tells that “{target}” is “{value}”. If it is only "
                "filled in afterwards, the tree will look better than it is.",
                name=sample.name,
                target=target.name,
                value=as_text(revealed),
            )
            yield Finding("leak", str(sample.name), reason, "leave_out")
    if leaks:
        reason = Message(
            "“{name}” alone gives “{target}” away. If it is only known afterwards, the tree will "
            "look better than it is.",
            name=sample.name,
            target=target.name,
        )
        yield Finding("leak", str(sample.name), reason, "leave_out")


def _class_told_by_blanks(rows: pd.DataFrame) -> object | None:
    """A class in which alone the column is filled, or blank, in a third of its rows or more."""
    everyone = rows["y"].value_counts()
    for _blank, side in rows["y"].groupby(rows["x"].isna()):
        here = side.value_counts()
        name, count = here.index[0], here.iloc[0]
        by_chance = (everyone[name] / len(rows)) ** count
        if count >= 0.99 * len(side) and 3 * count >= everyone[name] and by_chance < 1e-9:
            return name if everyone[name] < 0.9 * len(rows) or count == len(side) else None
    return None


def _decides_class(rows: pd.DataFrame, ordered: bool) -> bool:
    """Whether knowing the column mends nineteen in twenty of the majority guess's errors."""
    y = pd.factorize(rows["y"])[0]
    groups = pd.factorize(rows["x"], sort=ordered, use_na_sentinel=False)[0]
    if ordered:  # in order, with one stretch for each class
        by_value = y[np.unique(groups, return_index=True)[1]]
        stretches = np.cumsum(np.diff(by_value, prepend=by_value[0]) != 0)
        groups = stretches[groups] if stretches[-1] <= y.max() + 1 else groups
    if 5 * groups.max() >= len(y):
        return False
    right = pd.Series(y).groupby(groups).value_counts().groupby(level=0).max().sum()
    return bool(20 * (len(y) - right) <= len(y) - np.bincount(y).max())
