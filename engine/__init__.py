"""Splitscope's engine: the whole library. It holds no visitor's state, and needs no Streamlit."""

from inspect import isfunction
from typing import TYPE_CHECKING

from . import scikit
from .base.arrays import TOLERANCE
from .base.jit import compile_kernels, warm_up
from .base.limits import Limits, limits
from .base.messages import BudgetError, InputError, Message
from .base.progress import reporting
from .data.checkup import Finding, check_up, guess_target, left_out_by_default, looks_like_classes
from .data.columns import Column, Kind, Label, as_text
from .data.reading import (
    ENCODINGS,
    SEPARATORS,
    AmbiguityError,
    ReadOptions,
    Table,
    read_rows,
    read_table,
)
from .evaluation import (
    ClassDetails,
    Contender,
    CrossValidation,
    Evaluation,
    HoldOut,
    NumberDetails,
    Ranking,
    Roc,
    Scheme,
    Score,
    SeparateTable,
    Yardstick,
    against_forest,
    compare_algorithms,
    default_scheme,
    evaluate,
    importance,
    resampled,
    training_scores,
)
from .explanation import Candidate, Explanation, Group, explain
from .explanation.firmness import Firmness, TreeFirmness, firmness
from .export.annotate import annotate
from .export.dictionary import to_dict
from .export.python import to_python
from .export.rulebook import rules_table, rules_text
from .export.rules import Clause, Rule, fallback_rules, rule_for, rules_at, to_rules
from .export.saved import from_json, to_json
from .export.segments import rows_at, segments
from .export.sql import DIALECTS, to_sql
from .export.tables import to_csv, to_excel
from .learn.advice import Advice, advise, suggest
from .learn.editing import cut_at, edit_at, split_at
from .learn.fitting import fit
from .learn.forest import fit_forest
from .learn.parts import parts_for
from .learn.pruning.cost_complexity import alpha_curve, with_alpha
from .render.i18n import set_language
from .render.notebook import open_app, replay
from .render.offline import to_page
from .render.pack import homework_pack
from .render.picture.dot import to_dot, to_svg
from .render.slides import to_lecture, to_slides
from .scikit import as_frame, from_sklearn
from .settings import ALGORITHMS, Edit, Forced, Parts, Settings
from .tree import Pruning, Tree
from .tree.checking import with_checks
from .tree.forest import Forest
from .tree.nodes import Branch, Condition, Equation, Node, Summary, Term
from .tree.prediction import Destinations, used_columns
from .tree.pruned import AlphaCurve, Comparison

__all__ = [
    "ALGORITHMS",
    "DIALECTS",
    "ENCODINGS",
    "SEPARATORS",
    "TOLERANCE",
    "Advice",
    "AlphaCurve",
    "AmbiguityError",
    "Branch",
    "BudgetError",
    "Candidate",
    "ClassDetails",
    "Clause",
    "Column",
    "Comparison",
    "Condition",
    "Contender",
    "CrossValidation",
    "Destinations",
    "Edit",
    "Equation",
    "Evaluation",
    "Explanation",
    "Finding",
    "Firmness",
    "Forced",
    "Forest",
    "Group",
    "HoldOut",
    "InputError",
    "Kind",
    "Label",
    "Limits",
    "Message",
    "Node",
    "NumberDetails",
    "Parts",
    "Pruning",
    "Ranking",
    "ReadOptions",
    "Roc",
    "Rule",
    "Scheme",
    "Score",
    "SeparateTable",
    "Settings",
    "Summary",
    "Table",
    "Term",
    "Tree",
    "TreeFirmness",
    "Yardstick",
    "advise",
    "against_forest",
    "alpha_curve",
    "annotate",
    "as_frame",
    "as_text",
    "check_up",
    "compare_algorithms",
    "compile_kernels",
    "cut_at",
    "default_scheme",
    "edit_at",
    "evaluate",
    "explain",
    "fallback_rules",
    "firmness",
    "fit",
    "fit_forest",
    "from_json",
    "from_sklearn",
    "guess_target",
    "homework_pack",
    "importance",
    "left_out_by_default",
    "limits",
    "looks_like_classes",
    "open_app",
    "parts_for",
    "read_rows",
    "read_table",
    "replay",
    "reporting",
    "resampled",
    "rows_at",
    "rule_for",
    "rules_at",
    "rules_table",
    "rules_text",
    "segments",
    "set_language",
    "split_at",
    "suggest",
    "to_csv",
    "to_dict",
    "to_dot",
    "to_excel",
    "to_json",
    "to_lecture",
    "to_page",
    "to_python",
    "to_rules",
    "to_slides",
    "to_sql",
    "to_svg",
    "training_scores",
    "used_columns",
    "warm_up",
    "with_alpha",
]

# Every public function refuses the wrong kind of argument, such as an array in place of a table.
globals().update(
    {
        name: with_checks(globals()[name], __name__)
        for name in __all__
        if isfunction(globals()[name])
    }
)

# The estimators need scikit-learn, so they load on first use and `import *` leaves them out.
if TYPE_CHECKING:
    from .scikit.estimators import TreeClassifier as TreeClassifier
    from .scikit.estimators import TreeRegressor as TreeRegressor
else:

    def __getattr__(name):
        if name in scikit.ESTIMATORS:
            return scikit.estimator(name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return [*globals(), *scikit.ESTIMATORS * scikit.is_installed()]
