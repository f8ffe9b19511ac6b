"""Tables of fruit, drawn at random. Links name a table by its seed, so no draw may ever change.

Each function makes one attempt, and gives None if its table would be a poor exercise.
"""

import itertools
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from . import paper
from .paper import Node, Row, clear_winner, majority

VALUES: dict[str, tuple[Any, ...]] = {
    "colour": ("red", "green", "yellow"),
    "size": ("small", "medium", "large"),
    "skin": ("smooth", "rough"),
    "smell": ("sweet", "none"),
    "farm": ("north", "south", "east", "west", "central"),
    "weight": (100, 120, 140, 160, 180),
    "days": (1, 2, 3, 4, 5),
}
CLASSES = ("yes", "no")
TRAINING, VALIDATION = 10, 7  # rows of a table to prune


def for_id3(columns: Sequence[str], chance: Random) -> list[Row] | None:
    """Two or three columns tell which are ripe, and no one does. Splits may tie."""
    rows = _by_hidden_rule(_distinct(columns, 12, chance), chance)
    pairs = ({(row[column], row[-1]) for row in rows} for column in range(len(columns)))
    one_tells = any(len(seen) == len(dict(seen)) for seen in pairs)
    return rows if _rarer(rows) >= 4 and not one_tells else None


def for_gain(columns: Sequence[str], chance: Random) -> list[Row] | None:
    """The tree has two levels."""
    rows = _by_hidden_rule(_distinct(columns, 10, chance), chance)
    root = _rarer(rows) >= 3 and paper.clear_tree(rows, paper.entropy, 2)
    return rows if root and _inner(root) and _has_every_branch(root) else None


def for_gain_ratio(columns: Sequence[str], chance: Random) -> list[Row] | None:
    """Gain prefers the first column, which has the most values, and gain ratio does not."""
    rows = _at_random(_distinct(columns, 10, chance), chance)
    rivals = paper.splits(rows, paper.entropy)
    by_gain = clear_winner(rivals, lambda split: split.gain)
    best = clear_winner(rivals, lambda split: split.gain_ratio)
    if not (by_gain and best and by_gain.column == 0 != best.column):
        return None
    # Some books pass over a split of below-average gain, and they must get the same answer.
    above_average = paper.is_clear(best.gain - sum(split.gain for split in rivals) / len(rivals))
    tells_apart = paper.is_clear(abs(best.gain_ratio - by_gain.gain))
    return rows if above_average and tells_apart and _has_majorities(best) else None


def for_gini(columns: Sequence[str], chance: Random) -> list[Row] | None:
    """It takes a threshold of each column to tell which are ripe."""
    cuts = [_pick(VALUES[name][:-1], chance) for name in columns]
    rule = _pick((all, any), chance)
    rows = [
        (*row, "yes" if rule(x > cut for x, cut in zip(row, cuts, strict=True)) else "no")
        for row in _distinct(columns, 8, chance)
    ]
    root = _rarer(rows) >= 3 and paper.clear_tree(rows, paper.gini, 2)
    return rows if root and _inner(root) else None


def for_blanks(columns: Sequence[str], chance: Random) -> list[Row] | None:
    """Every column has a blank, and leaving out ρ picks the wrong one."""
    rows = _at_random(_distinct(columns, 10, chance), chance)
    gappy = _pick(range(len(columns)), chance)
    for row, column in enumerate([gappy, gappy, *range(len(columns))]):
        rows[row] = (*rows[row][:column], None, *rows[row][column + 1 :])
    rivals = paper.splits(rows, paper.entropy)
    without_rho = clear_winner(rivals, lambda split: split.known_gain)
    best = clear_winner(rivals, lambda split: split.gain)
    # The winner's one blank adds less than a row to a leaf, so it neither makes nor upsets a lead.
    is_good = without_rho and best and best is not without_rho and _has_majorities(best)
    return _shuffled(rows, chance) if is_good else None


def for_regression(columns: Sequence[str], chance: Random) -> list[Row] | None:
    """The price steps up at one threshold, with noise."""
    column = _pick(range(len(columns)), chance)
    cut = _pick(VALUES[columns[column]][:-1], chance)
    rows = [
        (*row, _pick(range(2, 8), chance) + 5 * (row[column] > cut))
        for row in _distinct(columns, 8, chance)
    ]
    if (spread := paper.variance(paper.targets(rows))) < 4:
        return None
    best = clear_winner(paper.splits(rows, paper.variance), lambda split: split.gain / spread)
    return rows if best and min(map(len, best.groups.values())) > 1 else None


def for_pruning(columns: Sequence[str], chance: Random) -> list[Row] | None:
    """Training rows and then validation rows, which cut one subtree and keep another."""
    fruit = _distinct(columns, TRAINING + VALIDATION, chance)
    rows = _by_hidden_rule(fruit[:TRAINING], chance)
    root = _rarer(rows) >= 3 and majority(rows) and paper.clear_tree(rows, paper.entropy, 2)
    if not (root and len(_inner(root)) > 1 and _has_every_branch(root)):
        return None
    if not all(majority(node.rows) for node in _inner(root).values()):
        return None
    for _attempt in range(30):  # such a tree is rare, so it gets several sets of validation rows
        held = _at_random(fruit[TRAINING:], chance)
        savings = [
            _errors(node, here, as_leaf=True) - _errors(node, here)
            for value, node in _inner(root).items()
            for here in [[row for row in held if row[root.column] == value]]
        ]
        pruned = _errors(root, held) + sum(saved for saved in savings if saved < 0)
        is_mixed = all(savings) and min(savings) < 0 < max(savings)
        if is_mixed and 0 < pruned < _errors(root, held, as_leaf=True):
            return rows + held
    return None


def _errors(node: Node, rows: list[Row], *, as_leaf: bool = False) -> int:
    if as_leaf or not node.children:
        return len(rows) - paper.targets(rows).count(majority(node.rows))
    return sum(
        _errors(child, [row for row in rows if row[node.column] == value])
        for value, child in node.children.items()
    )


def _inner(root: Node) -> dict[Any, Node]:
    return {value: child for value, child in root.children.items() if child.children}


def _has_every_branch(root: Node) -> bool:
    """The books differ over a branch without rows, so an exercise has none."""
    every = [set(values) for values in VALUES.values()]
    return all(set(node.children) in every for node in (root, *_inner(root).values()))


def _has_majorities(split: paper.Split) -> bool:
    return all(map(majority, split.groups.values()))


def _rarer(rows: list[Row]) -> int:
    return min(map(paper.targets(rows).count, CLASSES))


def _distinct(columns: Sequence[str], count: int, chance: Random) -> list[Row]:
    return _shuffled(itertools.product(*(VALUES[name] for name in columns)), chance)[:count]


def _at_random(rows: list[Row], chance: Random) -> list[Row]:
    return [(*row, _pick(CLASSES, chance)) for row in rows]


def _by_hidden_rule(rows: list[Row], chance: Random) -> list[Row]:
    """Classes from a random tree two levels deep."""
    first, *others = _shuffled(range(len(rows[0])), chance)
    second = {row[first]: _pick(others, chance) for row in rows}
    leaves = [(row[first], row[second[row[first]]]) for row in rows]
    label = {leaf: _pick(CLASSES, chance) for leaf in leaves}
    return [(*row, label[leaf]) for row, leaf in zip(rows, leaves, strict=True)]


def _pick[T](items: Iterable[T], chance: Random) -> T:
    return _shuffled(items, chance)[0]


def _shuffled[T](items: Iterable[T], chance: Random) -> list[T]:
    """Of all its methods, Python promises the same sequence in every version only for `random`."""
    return sorted(items, key=lambda _: chance.random())
