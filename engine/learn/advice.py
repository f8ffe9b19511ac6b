"""Settings for someone who has chosen none.

They follow from the table's shape alone and never from a trial fit, so an evaluation of them needs
no further nesting. `benchmarks/defaults.py` compares them with other tools' defaults.
"""

from dataclasses import dataclass, replace

import pandas as pd

from ..base.messages import Message
from ..data.checkup import left_out_by_default, looks_like_classes
from ..data.dataset import column_named, counted_rows
from ..data.encoding import kind_of
from ..settings import Settings
from ..tree import HOMEWORK_ROWS

LARGE_ROWS, LARGE_CELLS = 20_000, 500_000
"""Beyond either, two folds are enough to choose a size, and more would keep a person waiting."""

SCORED_ROWS = 10_000
"""Cross-validation is repeated until it has scored about so many rows, which steadies the size."""

ROWS_PER_SPLIT = 500
"""A node with under a 500th of the rows is not split."""


@dataclass(frozen=True)
class Advice:
    settings: Settings
    reason: Message


def suggest(frame: pd.DataFrame, target: str) -> Settings:
    """The textbook tree for a homework-sized table, and a small, pruned one for a real table."""
    return advise(frame, target).settings


def advise(frame: pd.DataFrame, target: str, columns: Settings | None = None) -> Advice:
    """The suggested settings, and why. They keep the question that `columns` asks."""
    goal = column_named(frame, target)
    question = columns.question() if columns else _suggest_columns(frame, goal)
    rows, regression = int(goal.count()), kind_of(goal, question.categorical) == "number"
    if rows <= HOMEWORK_ROWS:
        return _for_homework(question, regression)
    weighted = question.weights is not None
    one_row = float(counted_rows(frame, target, question.weights)[1].mean()) if weighted else 1
    is_large = rows > LARGE_ROWS or rows * (frame.shape[1] - len(question.ignore)) > LARGE_CELLS
    pruned = replace(
        question,
        thresholds="round",
        max_depth=12,
        min_split=max(rows // ROWS_PER_SPLIT, 6) * one_row,
        pruning="cost_complexity",
        cost="impurity",
        alpha_rule="near_best",
        folds=2 if is_large else 5,
        repeats=min(max(round(SCORED_ROWS / rows), 1), 3),
        group_copies=True,
    )
    return _for_numbers(pruned, one_row) if regression else _for_classes(pruned, one_row)


def _suggest_columns(frame: pd.DataFrame, goal: pd.Series) -> Settings:
    target = str(goal.name)
    coded = kind_of(goal) == "number" and looks_like_classes(goal)
    return Settings(ignore=left_out_by_default(frame, target), categorical=(target,) * coded)


def _for_homework(base: Settings, regression: bool) -> Advice:
    return Advice(
        replace(base, algorithm="cart" if regression else "id3"),
        Message(
            "A table of up to {rows} rows looks like an exercise, so the tree is the textbooks' "
            "unpruned one.",
            rows=HOMEWORK_ROWS,
        ),
    )


def _for_classes(pruned: Settings, one_row: float) -> Advice:
    return Advice(
        replace(pruned, criterion="gain", min_leaf=3 * one_row, smoothing=10 * one_row),
        Message(
            "A full tree would learn the table's noise. So cross-validation picks a small tree "
            "that ranks the rows and estimates their chances nearly as well as any."
        ),
    )


def _for_numbers(pruned: Settings, one_row: float) -> Advice:
    return Advice(
        replace(pruned, min_leaf=5 * one_row),
        Message(
            "A full tree would learn the table's noise. So cross-validation picks a small tree "
            "that predicts nearly as well as any."
        ),
    )
