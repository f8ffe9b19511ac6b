"""Settings for someone who has chosen none."""

from dataclasses import dataclass

import pandas as pd

from .dataset import column_named, kind_of
from .messages import Message
from .settings import Settings

HOMEWORK_ROWS = 30


@dataclass(frozen=True)
class Advice:
    settings: Settings
    reason: Message


def suggest(frame: pd.DataFrame, target: str) -> Settings:
    """The textbook tree for a homework-sized table, and a small, pruned one for a real table."""
    return advise(frame, target).settings


def advise(frame: pd.DataFrame, target: str) -> Advice:
    goal = column_named(frame, target)
    if (rows := int(goal.count())) <= HOMEWORK_ROWS:
        return Advice(
            Settings("cart" if kind_of(goal) == "number" else "id3"),
            Message(
                "With {rows} rows this looks like an exercise, so the tree is the textbooks' "
                "unpruned one.",
                rows=rows,
            ),
        )
    return Advice(
        Settings(pruning="cost_complexity"),
        Message(
            "A full tree would learn the noise in these {rows:,} rows, so CART is pruned to the "
            "size that does best in cross-validation.",
            rows=rows,
        ),
    )
