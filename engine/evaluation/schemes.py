"""The ways to keep rows away from a tree, so that it can be scored on them."""

from dataclasses import dataclass

import pandas as pd

from ..base.messages import InputError
from ..base.numbers import is_whole
from ..data.dataset import column_named

MOST_FOLDS = 100
TEN_FOLD_ROWS = 1_500
FIVE_FOLD_ROWS = 10_000
"""Beyond this, a fifth of the rows already pins an accuracy to within about two points."""


@dataclass(frozen=True, kw_only=True)
class _Within:
    """Rows are held out at random, unless one of these names a column."""

    group: str | None = None  # rows with the same value are held out together
    time: str | None = None  # a tree is scored only on rows later than its own

    def __post_init__(self) -> None:
        if self.group is not None and self.time is not None:
            raise InputError("Hold rows out by group or by time, but not by both.")


@dataclass(frozen=True)
class CrossValidation(_Within):
    """Each row is scored once, by a tree grown on the other folds.

    By time there is one period more than folds, and each but the first is scored by a tree grown
    on those before it.
    """

    folds: int = 10

    def __post_init__(self) -> None:
        super().__post_init__()
        if not (is_whole(self.folds) and 2 <= self.folds <= MOST_FOLDS):
            raise InputError("Choose a whole number of folds from 2 to {most}.", most=MOST_FOLDS)


@dataclass(frozen=True)
class HoldOut(_Within):
    """One tree is grown without this share of the rows."""

    share: float = 0.2

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 0 < self.share < 1:
            raise InputError("The share of rows to hold out must lie between 0 and 1.")


@dataclass(frozen=True, eq=False)
class SeparateTable:
    """The tree of the whole table is scored on another table."""

    frame: pd.DataFrame


Scheme = CrossValidation | HoldOut | SeparateTable


def default_scheme(frame: pd.DataFrame, target: str) -> CrossValidation | HoldOut:
    """The more rows there are, the fewer trees it takes to get a steady score."""
    rows = column_named(frame, target).count()
    if rows > FIVE_FOLD_ROWS:
        return HoldOut()
    return CrossValidation(10 if rows <= TEN_FOLD_ROWS else 5)
