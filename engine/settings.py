"""What a person may choose, and the row of parts that each algorithm's name stands for."""

import math
from dataclasses import dataclass, fields
from numbers import Integral, Real
from typing import Literal, get_args

from .messages import InputError

Algorithm = Literal["id3", "c45", "j48", "cart", "model_tree"]
Criterion = Literal["gain", "gain_ratio", "gini", "squared_error"]
Shape = Literal["multiway", "subsets", "one_vs_rest"]
Blanks = Literal["share", "better_side"]
Pruner = Literal["none", "cost_complexity", "reduced_error", "pre_validation", "error_based"]
Cost = Literal["error", "impurity"]
AlphaRule = Literal["minimum", "one_se"]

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


@dataclass(frozen=True)
class Settings:
    """How to grow and prune. A field left as None takes the algorithm's own default."""

    algorithm: Algorithm = "cart"
    criterion: Criterion | None = None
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

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if field.default == ():
                items = (value,) if isinstance(value, str) else tuple(value or ())
                object.__setattr__(self, field.name, items)
            elif value is not None or field.default is not None:
                _check(field.name, value)


_OPTIONS = {
    "algorithm": Algorithm,
    "criterion": Criterion,
    "split": Shape,
    "blanks": Blanks,
    "pruning": Pruner,
    "cost": Cost,
    "alpha_rule": AlphaRule,
}
_RANGES = {"confidence": (0.0001, 0.5), "validation_share": (0.01, 0.99)}


def _check(name: str, value: object) -> None:
    if name in _OPTIONS:
        if value not in (options := get_args(_OPTIONS[name])):
            raise InputError(
                "The setting {name} cannot be “{value}”. Choose one of: {options}.",
                name=name,
                value=value,
                options=", ".join(options),
            )
        return
    low, high = _RANGES.get(name, (0, math.inf))
    if name in ("max_depth", "seed") and not isinstance(value, Integral):
        raise InputError("The setting {name} must be a whole number.", name=name)
    if not (isinstance(value, Real) and low <= float(value) <= high):
        raise InputError(
            "The setting {name} cannot be “{value}”. Give a number from {low} to {high}.",
            name=name,
            value=value,
            low=low,
            high="∞" if high == math.inf else high,
        )


@dataclass(frozen=True)
class Parts:
    """An algorithm: the parts that the one grower is run with."""

    criterion: Criterion
    split: Shape
    blanks: Blanks
    pruning: Pruner = "none"
    min_split: float = 2
    min_leaf: float = 1
    numeric_criterion: Criterion | None = None  # takes over when the target is a number
    release8: bool = False  # C4.5 release 8's rules for admitting and choosing candidates
    linear: bool = False  # leaves hold a linear model, not a mean

    @property
    def regression(self) -> bool:
        return self.criterion == "squared_error"

    @property
    def tolerance(self) -> float:
        """Scores closer than this tie. Release 8 has its own, which its trees depend on."""
        return 1e-6 if self.release8 else TOLERANCE


TOLERANCE = 1e-10

ALGORITHMS: dict[Algorithm, Parts] = {
    "id3": Parts("gain", "multiway", "share"),
    "c45": Parts("gain_ratio", "multiway", "share"),
    "j48": Parts("gain_ratio", "multiway", "share", "error_based", min_leaf=2, release8=True),
    "cart": Parts("gini", "subsets", "better_side", numeric_criterion="squared_error"),
    "model_tree": Parts("squared_error", "subsets", "better_side", linear=True),
}
