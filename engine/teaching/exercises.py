"""A small table to induce a tree from by hand. Links name it by its seed, so it must not change."""

import itertools
import random
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")

COLUMNS = {
    "colour": ("red", "green", "yellow"),
    "size": ("small", "medium", "large"),
    "skin": ("smooth", "rough"),
    "smell": ("sweet", "none"),
}
TARGET = "ripe"
ROWS, RAREST = 12, 4


def exercise(seed: int) -> bytes:
    """A CSV file of distinct fruit. Two or three columns tell which are ripe, and no one does."""
    chance = random.Random(seed)
    while True:
        rows = _shuffled(itertools.product(*COLUMNS.values()), chance)[:ROWS]
        ripe = _by_hidden_rule(rows, chance)
        pairs = (set(zip(column, ripe, strict=True)) for column in zip(*rows, strict=True))
        one_tells = any(len(seen) == len(dict(seen)) for seen in pairs)
        if RAREST <= ripe.count("yes") <= ROWS - RAREST and not one_tells:
            lines = [(*COLUMNS, TARGET), *((*row, y) for row, y in zip(rows, ripe, strict=True))]
            return "".join(",".join(line) + "\n" for line in lines).encode()


def _by_hidden_rule(rows: list[tuple[str, ...]], chance: random.Random) -> list[str]:
    """A random tree two levels deep."""
    first, *others = _shuffled(range(len(COLUMNS)), chance)
    second = {row[first]: _shuffled(others, chance)[0] for row in rows}
    leaves = [(row[first], row[second[row[first]]]) for row in rows]
    label = {leaf: _shuffled(("yes", "no"), chance)[0] for leaf in leaves}
    return [label[leaf] for leaf in leaves]


def _shuffled(items: Iterable[T], chance: random.Random) -> list[T]:
    """Of all its methods, Python promises the same sequence in every version only for `random`."""
    return sorted(items, key=lambda _: chance.random())
