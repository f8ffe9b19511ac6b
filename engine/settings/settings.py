"""What a person may choose."""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass, fields
from numbers import Real
from typing import Any, Literal, get_args

import numpy as np

from ..base.messages import InputError
from ..base.numbers import is_whole
from .algorithms import Algorithm, Blanks, Cost, Pruner, Shape, Thresholds
from .criteria import CRITERIA

AlphaRule = Literal["minimum", "one_se", "near_best"]

Path = tuple[tuple[str, str], ...]
"""The way from the root to a node, as (column, answer) pairs. `Tree.path` makes one."""


@dataclass(frozen=True)
class Forced:
    """A split chosen by hand at the node that `path` leads to.

    No column makes a leaf. A column alone takes its best split; `threshold` fixes the cut of a
    number or date, and `values` sets those categories, as text, against the others.
    """

    path: Path = ()
    column: str | None = None
    threshold: float | None = None
    values: tuple[str, ...] = ()

    @property
    def is_given(self) -> bool:
        """Whether it fixes the split itself, and not only its column."""
        return self.threshold is not None or bool(self.values)


Place = tuple[tuple[str, int], ...]
"""The way from the root to a node, as (column, branch) pairs. It outlasts a moved threshold."""

Action = Literal["cut", "split", "grow", "change", "name", "answer"]


@dataclass(frozen=True)
class Edit:
    """A change by hand to the pruned tree, which touches nothing outside one node's subtree.

    `split` gives the node a new question, with leaves below it. `change` moves its threshold or
    regroups its values, and keeps the questions below. `name` and `answer` take `text`, and are
    removed by an empty one.
    """

    place: Place
    action: Action
    column: str | None = None
    threshold: float | None = None
    values: tuple[str, ...] = ()
    text: str = ""


@dataclass(frozen=True)
class Settings:
    """How to grow and prune. A field left as None takes the algorithm's own default."""

    algorithm: Algorithm = "cart"
    criterion: str | None = None  # a key of `CRITERIA`
    split: Shape | None = None
    blanks: Blanks | None = None
    categorical: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    max_depth: int | None = None
    min_split: float | None = None
    min_leaf: float | None = None
    min_gain: float = 0.0
    pruning: Pruner | None = None
    cost: Cost = "error"
    alpha: float | None = None
    alpha_rule: AlphaRule = "minimum"
    confidence: float = 0.25
    validation_share: float = 1 / 3
    validation_rows: tuple[int, ...] = ()  # positions from 0; they take the place of the share
    forced: tuple[Forced, ...] = ()
    seed: int = 0
    weights: str | None = None  # a column of row weights
    positive: Any = None  # the class of interest; by default the rarer of two
    class_costs: Any = ()  # of getting a row of each class wrong: a mapping, kept as its pairs
    max_leaves: int | None = None  # the largest cost-complexity subtree of at most so many
    smoothing: float = 0.0  # rows of its parent's class shares that are added to each node
    folds: int = 10  # of the cross-validation that chooses alpha
    repeats: int = 1  # of that cross-validation, each with other folds
    group_copies: bool = False  # copies of a row share a fold, or a side of the validation share
    thresholds: Thresholds = "midpoint"
    edits: tuple[Edit, ...] = ()  # made in order, after pruning

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if field.name in ("weights", "positive"):  # the table decides whether these exist
                object.__setattr__(self, field.name, _plain(value))
            elif field.name == "class_costs":
                object.__setattr__(self, field.name, _cost_pairs(value))
            elif field.default == ():
                object.__setattr__(self, field.name, _items(value))
            elif value is not None or field.default is not None:
                _check(field.name, value)

    def question(self) -> Settings:
        """Only what says which question is asked of the table, and not how to grow the tree."""
        return Settings(**{name: getattr(self, name) for name in QUESTION})


QUESTION = ("categorical", "ignore", "weights", "positive", "class_costs")


_OPTIONS: dict[str, Collection[str]] = {
    "algorithm": get_args(Algorithm),
    "criterion": CRITERIA,
    "split": get_args(Shape),
    "blanks": get_args(Blanks),
    "pruning": get_args(Pruner),
    "cost": get_args(Cost),
    "thresholds": get_args(Thresholds),
    "alpha_rule": get_args(AlphaRule),
}
_WHOLE_NUMBERS = ("max_depth", "max_leaves", "seed", "folds", "repeats")
_RANGES = {
    "confidence": (0.0001, 0.5),
    "validation_share": (0.01, 0.99),
    "max_leaves": (1, math.inf),
    "folds": (2, 100),
    "repeats": (1, 10),
    "smoothing": (0, 1e15),
    "class_costs": (1e-6, 1e6),
}


def _check(name: str, value: object) -> None:
    if name in _OPTIONS:
        if value not in (options := list(_OPTIONS[name])):
            raise InputError(
                "The setting {name} cannot be “{value}”. Choose one of: {options}.",
                name=name,
                value=value,
                options=", ".join(options),
            )
        return
    low, high = _RANGES.get(name, (0, math.inf))
    if name in _WHOLE_NUMBERS and not is_whole(value):
        raise InputError("The setting {name} must be a whole number.", name=name)
    if not (isinstance(value, Real) and low <= float(value) <= high):
        raise InputError(
            "The setting {name} cannot be “{value}”. Give a number from {low} to {high}.",
            name=name,
            value=value,
            low=low,
            high="∞" if high == math.inf else high,
        )


def _items(given: Any) -> tuple[Any, ...]:
    """One item, or any collection of them, such as an array or a DataFrame's columns."""
    if isinstance(given, Iterable) and not isinstance(given, str):
        return tuple(map(_plain, given))
    return () if given is None else (_plain(given),)


def _cost_pairs(costs: Any) -> tuple[tuple[Any, float], ...]:
    try:
        by_class = {} if costs is None else dict(costs)
    except TypeError, ValueError:
        raise InputError("Give class_costs as a dictionary from class to cost.") from None
    for cost in by_class.values():
        if cost == 0:
            raise InputError("A cost cannot be 0. For a mistake that hardly matters, try 0.01.")
        _check("class_costs", cost)
    return tuple((_plain(name), float(cost)) for name, cost in by_class.items())


def _plain(value: Any) -> Any:
    """A NumPy scalar as Python's own."""
    return value.item() if isinstance(value, np.generic) else value
