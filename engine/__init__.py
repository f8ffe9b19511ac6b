"""Splitscope's engine: all computation, with no state and no Streamlit."""

from .advice import Advice, advise, suggest
from .explanation import Candidate, Explanation, Group, explain
from .fitting import alpha_curve, fit, with_alpha
from .kernels.jit import compile_kernels, warm_up
from .limits import Limits, limits
from .messages import BudgetError, InputError, Message
from .nodes import Branch, Column, Condition, Equation, Kind, Label, Node, Summary, Term, as_text
from .parts import parts_for
from .prediction import Landings
from .progress import reporting
from .pruning.cost_complexity import AlphaCurve
from .pruning.record import Comparison, Pruning
from .settings import ALGORITHMS, TOLERANCE, Forced, Parts, Settings
from .tree import Tree

__all__ = [
    "ALGORITHMS",
    "TOLERANCE",
    "Advice",
    "AlphaCurve",
    "Branch",
    "BudgetError",
    "Candidate",
    "Column",
    "Comparison",
    "Condition",
    "Equation",
    "Explanation",
    "Forced",
    "Group",
    "InputError",
    "Kind",
    "Label",
    "Landings",
    "Limits",
    "Message",
    "Node",
    "Parts",
    "Pruning",
    "Settings",
    "Summary",
    "Term",
    "Tree",
    "advise",
    "alpha_curve",
    "as_text",
    "compile_kernels",
    "explain",
    "fit",
    "limits",
    "parts_for",
    "reporting",
    "suggest",
    "warm_up",
    "with_alpha",
]
