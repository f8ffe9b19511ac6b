"""A scheme applied to a table: which rows train each tree, and which score it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..base.arrays import Flags, Floats, Ints
from ..base.messages import InputError
from ..data.columns import Column
from ..data.dataset import Dataset, column_named, encode, encode_column, encode_like
from ..data.encoding import kind_of
from ..learn.copies import copy_groups
from ..learn.resampling import folds, hold_out, latest, periods
from ..settings import Settings
from .schemes import CrossValidation, HoldOut


@dataclass(frozen=True)
class Trials:
    """Pairs of rows to train on and rows to score. Each is copied out only when its turn comes."""

    data: Dataset
    scored: Dataset | tuple[Flags, ...]  # another table's rows, or masks of this one's
    forward: bool = False  # the masks are in order of time, and a tree trains on earlier rows only

    @staticmethod
    def within(
        frame: pd.DataFrame, data: Dataset, scheme: CrossValidation | HoldOut, seed: int
    ) -> Trials:
        if len(data) < 2:
            raise InputError("One row is too few to hold some out for a score. Add rows.")
        if scheme.time is not None:
            times = _times(_filled(frame, scheme.time, data))
            _check_enough(
                scheme.time, times, scheme.folds + 1 if isinstance(scheme, CrossValidation) else 2
            )
            if isinstance(scheme, HoldOut):
                return Trials(data, (latest(times, scheme.share),))
            period = periods(times, scheme.folds + 1)
            return Trials(data, tuple(period == k + 1 for k in range(period.max())), forward=True)
        if scheme.group is None:
            data = replace(data, groups=copy_groups(data))
        else:
            groups = pd.factorize(_filled(frame, scheme.group, data))[0]
            _check_enough(
                scheme.group, groups, scheme.folds if isinstance(scheme, CrossValidation) else 2
            )
            data = replace(data, groups=groups)
        if isinstance(scheme, HoldOut):
            return Trials(data, (hold_out(data, scheme.share, seed),))
        return Trials(data, tuple(folds(data, scheme.folds, seed)))

    @property
    def within_table(self) -> bool:
        return not isinstance(self.scored, Dataset)

    def __len__(self) -> int:
        return 1 if isinstance(self.scored, Dataset) else len(self.scored)

    def __iter__(self) -> Iterator[tuple[Dataset, Dataset]]:
        if isinstance(self.scored, Dataset):
            yield self.data, self.scored
            return
        for k, held in enumerate(self.scored):
            unseen = np.any(self.scored[k:], axis=0) if self.forward else held
            yield self.data.weighted(~unseen), self.data.weighted(held)


def _filled(frame: pd.DataFrame, name: str, data: Dataset) -> pd.Series:
    """The column that decides which rows are held out, for the rows that count."""
    if str(name) == data.target.name:
        raise InputError("The target cannot decide which rows are held out. Choose another column.")
    cells = column_named(frame, name).iloc[data.rows]
    if blanks := int((cells.isna() | cells.eq("")).sum()):
        raise InputError(
            "“{name}” is blank in {count:,} of the rows, so it cannot decide where they belong. "
            "Fill those cells in, or choose another column.",
            name=name,
            count=blanks,
        )
    return cells


def _times(cells: pd.Series) -> Floats:
    if (kind := kind_of(cells)) == "category":
        raise InputError(
            "“{name}” holds neither dates nor numbers, so it cannot put the rows in order of "
            "time. Choose another column.",
            name=cells.name,
        )
    return encode_column(cells.to_frame(), Column(str(cells.name), kind))


def _check_enough(name: str, values: Floats | Ints, needed: int) -> None:
    if (count := len(np.unique(values))) == 1:
        raise InputError(
            "“{name}” is the same in every row, so no rows can be held out by it. Choose another "
            "column.",
            name=name,
        )
    if count < needed:
        raise InputError(
            "“{name}” has only {count} different values, and these folds need {needed}. Choose "
            "fewer folds, a hold-out or another column.",
            name=name,
            count=count,
            needed=needed,
        )


def encode_test(frame: pd.DataFrame, data: Dataset, settings: Settings) -> Dataset:
    """Encode a test table. Classes that only it has are numbered after the training table's."""
    target = data.target
    if target.values:
        own = encode(column_named(frame, target.name).to_frame(), target.name, Settings(), False)
        new = tuple(
            own.target.values[i] for t, i in own.target.codes.items() if t not in target.codes
        )
        if len(new) == len(own.target.values):
            raise InputError(
                "No class in the test file's column “{name}” is one of the table's: it has "
                "“{theirs}” where the table has “{ours}”. Spell the classes the same in both.",
                name=target.name,
                theirs=new[0],
                ours=target.values[0],
            )
        target = replace(target, values=(*target.values, *new))
    return encode_like(frame, data.columns, target, settings)
