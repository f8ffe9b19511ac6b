"""The arithmetic that a student does on paper, with which a drawn table is accepted or refused.

It stands apart from the grower, so that no change there can alter the table of a seed.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

Row = tuple[Any, ...]
"""Cells, with None for a blank. The target comes last."""

Impurity = Callable[[Sequence[Any]], float]

LEAD = 0.02  # of a winner over every rival: far more than rounding to three decimals can undo


class Split(NamedTuple):
    column: int
    groups: dict[Any, list[Row]]
    known_gain: float  # among the rows without a blank
    rho: float

    @property
    def gain(self) -> float:
        return self.rho * self.known_gain

    @property
    def gain_ratio(self) -> float:
        return self.gain / entropy([value for value, rows in self.groups.items() for _ in rows])


class Node(NamedTuple):
    rows: list[Row]
    column: int
    children: dict[Any, Node]


def entropy(values: Sequence[Any]) -> float:
    return -sum(n / len(values) * math.log2(n / len(values)) for n in Counter(values).values())


def gini(values: Sequence[Any]) -> float:
    return 1 - sum((n / len(values)) ** 2 for n in Counter(values).values())


def variance(values: Sequence[Any]) -> float:
    mean = sum(values) / len(values)
    return float(sum((value - mean) ** 2 for value in values) / len(values))


def targets(rows: Sequence[Row]) -> list[Any]:
    return [row[-1] for row in rows]


def majority(rows: Sequence[Row]) -> Any:
    """None for a tie."""
    (label, most), *others = Counter(targets(rows)).most_common(2)
    return None if others and others[0][1] == most else label


def splits(rows: Sequence[Row], impurity: Impurity) -> list[Split]:
    """A branch for each value of a category, and every cut of a number."""
    found = []
    for column in range(len(rows[0]) - 1):
        known = [row for row in rows if row[column] is not None]
        before = impurity(targets(known))
        for groups in _partitions(known, column):
            after = sum(len(group) * impurity(targets(group)) for group in groups.values())
            found.append(Split(column, groups, before - after / len(known), len(known) / len(rows)))
    return found


def is_clear(lead: float) -> bool:
    """Rounded first, since a float's last digit can differ between machines."""
    return round(lead, 9) >= LEAD


def clear_winner(rivals: Sequence[Split], score: Callable[[Split], float]) -> Split | None:
    """None if another split comes close, or if making no split does."""
    scores = [score(split) for split in rivals]
    *_, second, best = sorted([0.0, 0.0, *scores])
    return rivals[scores.index(best)] if is_clear(best - second) else None


def clear_tree(rows: list[Row], impurity: Impurity, depth: int) -> Node | None:
    """None unless every split is a clear winner, and the leaves are pure within this depth."""
    if len(set(targets(rows))) == 1:
        return Node(rows, -1, {})
    if not (depth and (best := clear_winner(splits(rows, impurity), lambda split: split.gain))):
        return None
    children = {}
    for value, group in best.groups.items():
        if not (child := clear_tree(group, impurity, depth - 1)):
            return None
        children[value] = child
    return Node(rows, best.column, children)


def _partitions(rows: list[Row], column: int) -> Iterator[dict[Any, list[Row]]]:
    values = sorted({row[column] for row in rows})
    if not isinstance(values[0], str):
        for cut, _next in pairwise(values):
            yield {low: [r for r in rows if (r[column] <= cut) == low] for low in (True, False)}
    elif len(values) > 1:
        yield {value: [row for row in rows if row[column] == value] for value in values}
