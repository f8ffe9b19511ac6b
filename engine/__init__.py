"""Splitscope's engine: all computation, with no state and no Streamlit."""

from .advice import Advice, advise, suggest
from .checkup import Finding, check_up, left_out_by_default, looks_like_classes
from .evaluation import (
    ClassDetails,
    Contender,
    CrossValidation,
    Evaluation,
    HoldOut,
    NumberDetails,
    Roc,
    Scheme,
    Score,
    SeparateTable,
    compare_algorithms,
    default_scheme,
    evaluate,
)
from .explanation import Candidate, Explanation, Group, explain
from .export.annotate import annotate
from .export.dictionary import to_dict
from .export.dot import to_dot, to_svg
from .export.python import to_python
from .export.rulebook import rules_table, rules_text
from .export.rules import Clause, Rule, fallback_rules, rule_for, rules_at, to_rules
from .export.saved import from_json, to_json
from .export.sql import DIALECTS, to_sql
from .export.tables import to_csv, to_excel
from .fitting import alpha_curve, fit, with_alpha
from .kernels.jit import compile_kernels, warm_up
from .limits import Limits, limits
from .messages import BudgetError, InputError, Message
from .nodes import Branch, Column, Condition, Equation, Kind, Label, Node, Summary, Term, as_text
from .parts import parts_for
from .prediction import Landings, used_columns
from .progress import reporting
from .pruning.cost_complexity import AlphaCurve
from .pruning.record import Comparison, Pruning
from .reading import (
    ENCODINGS,
    SEPARATORS,
    AmbiguityError,
    ReadOptions,
    Table,
    read_rows,
    read_table,
)
from .settings import ALGORITHMS, TOLERANCE, Forced, Parts, Settings
from .tree import Tree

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
    "Equation",
    "Evaluation",
    "Explanation",
    "Finding",
    "Forced",
    "Group",
    "HoldOut",
    "InputError",
    "Kind",
    "Label",
    "Landings",
    "Limits",
    "Message",
    "Node",
    "NumberDetails",
    "Parts",
    "Pruning",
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
    "advise",
    "alpha_curve",
    "annotate",
    "as_text",
    "check_up",
    "compare_algorithms",
    "compile_kernels",
    "default_scheme",
    "evaluate",
    "explain",
    "fallback_rules",
    "fit",
    "from_json",
    "left_out_by_default",
    "limits",
    "looks_like_classes",
    "parts_for",
    "read_rows",
    "read_table",
    "reporting",
    "rule_for",
    "rules_at",
    "rules_table",
    "rules_text",
    "suggest",
    "to_csv",
    "to_dict",
    "to_dot",
    "to_excel",
    "to_json",
    "to_python",
    "to_rules",
    "to_sql",
    "to_svg",
    "used_columns",
    "warm_up",
    "with_alpha",
]
