"""An explanation for readers who are not to have the table.

Near the leaves, the candidates that lost would spell rows out: at a node of two rows, each
column's branches are those rows' cells. So their values are named only where several rows share
them. The winner's conditions stay, since they are the tree.
"""

from dataclasses import replace

import pandas as pd

from ...explanation import Candidate, Explanation
from ...tree.nodes import Condition

SMALLEST_GROUP = 3  # the fewest rows that a named value may stand for
WITHHELD = ("…",)


def redacted(node: Explanation, frame: pd.DataFrame) -> Explanation:
    def told(c: Candidate) -> Candidate:
        return _redacted(c, c is node.winner, _rarest(c, node, frame))

    winner = node.winner and told(node.winner)
    return replace(node, winner=winner, candidates=tuple(map(told, node.candidates)))


def is_withheld(c: Candidate) -> bool:
    return c.groups[0].condition.values is WITHHELD


def _redacted(c: Candidate, wins: bool, rarest: float) -> Candidate:
    """Marking a candidate "multiway" hides its values: it is then named by its column alone."""
    c = replace(c, tied_thresholds=())
    if rarest >= SMALLEST_GROUP or (wins and c.search != "one_vs_rest"):
        return c
    if wins:
        return replace(c, search="multiway")
    unnamed = Condition(c.column, values=WITHHELD)
    groups = tuple(replace(group, condition=unnamed) for group in c.groups)
    return replace(c, groups=groups, search="multiway")


def _rarest(c: Candidate, node: Explanation, frame: pd.DataFrame) -> float:
    """The fewest rows behind any one branch or value that the candidate names.

    A branch's weight is divided by the heaviest row's, so that one row never counts as several.
    """
    fewest = min(group.summary.weight for group in c.groups) / float(node.counted.max())
    if fewest < SMALLEST_GROUP or c.column.kind != "category" or c.tried <= len(c.groups):
        return fewest
    counts = frame[c.column.name].iloc[node.rows].value_counts()
    return float(counts[counts > 0].min())
