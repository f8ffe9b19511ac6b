"""The price of a leaf as Li Hang, scikit-learn and rpart each state it."""

from dataclasses import dataclass

from ...tree import Tree
from ..i18n import _


@dataclass(frozen=True)
class Unit:
    name: str
    meaning: str
    times: float  # the engine's alpha, which is per training row, times this
    divisor: str  # in LaTeX: what it divides the price of a leaf by, if anything
    corresponds: bool  # that book or tool uses this tree's cost, so it cuts the same branches


def units(tree: Tree) -> dict[str, Unit]:
    """rpart's is left out where the root costs nothing, since it is a share of that cost."""
    rows, root = float(tree.grown.summaries.weight[0]), float(tree.grown.cost[0])
    by_mean = tree.parts.regression and not tree.parts.linear
    by_error = bool(tree.classes) and tree.parts.cost == "error"
    by_impurity = bool(tree.classes) and not by_error
    found = {
        "lihang": Unit(
            _("Li Hang's α"),
            _("The price of a leaf in Σ N·H + α·leaves."),
            rows,
            "",
            by_mean or by_impurity,
        ),
        "sklearn": Unit(
            _("scikit-learn's α"),
            _("ccp_alpha: the price divided by the training rows."),
            1.0,
            "N",
            by_mean or by_impurity,
        ),
    }
    if root:
        found["rpart"] = Unit(
            _("rpart's cp"),
            _("The price divided by the root's cost."),
            rows / root,
            r"C(\mathrm{root})",
            by_mean or by_error,
        )
    return found


def caveat(tree: Tree) -> str:
    """Says why the units marked with an asterisk do not correspond."""
    if tree.parts.linear:
        return _("∗ The same scale only: Li Hang, scikit-learn and rpart prune no model trees.")
    if tree.parts.regression:
        return ""
    if tree.parts.cost == "error":
        return _("∗ The same scale only: Li Hang and scikit-learn prune by impurity, not errors.")
    return _("∗ The same scale only: rpart prunes by misclassified rows, not impurity.")
