"""Why a node asks what it asks: the grower's own scorer, run again at that one node."""

from .candidates import Candidate, Group
from .decision import Explanation, explain, explainer

__all__ = ["Candidate", "Explanation", "Group", "explain", "explainer"]
