"""Splitscope's engine: all computation, with no state and no Streamlit."""

from .limits import Limits, limits
from .messages import BudgetError, InputError, Message
from .nodes import Branch, Column, Condition, Equation, Kind, Label, Node, Summary, Term, as_text
from .progress import reporting
from .settings import ALGORITHMS, TOLERANCE, Forced, Parts, Settings

__all__ = [
    "ALGORITHMS",
    "TOLERANCE",
    "Branch",
    "BudgetError",
    "Column",
    "Condition",
    "Equation",
    "Forced",
    "InputError",
    "Kind",
    "Label",
    "Limits",
    "Message",
    "Node",
    "Parts",
    "Settings",
    "Summary",
    "Term",
    "as_text",
    "limits",
    "reporting",
]
