"""How well a tree does on rows that it has not seen."""

from .assessment import Evaluation, Hindsight, evaluate
from .comparison import Contender, compare_algorithms
from .metrics import ClassDetails, NumberDetails, Roc
from .schemes import CrossValidation, HoldOut, Scheme, SeparateTable, default_scheme
from .scores import Lead, Score

__all__ = [
    "ClassDetails",
    "Contender",
    "CrossValidation",
    "Evaluation",
    "Hindsight",
    "HoldOut",
    "Lead",
    "NumberDetails",
    "Roc",
    "Scheme",
    "Score",
    "SeparateTable",
    "compare_algorithms",
    "default_scheme",
    "evaluate",
]
