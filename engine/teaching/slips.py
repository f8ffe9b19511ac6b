"""The figures that a student may be asked for, and what each usual slip would make of them."""

import math
from dataclasses import dataclass

from ..explanation import Candidate, Explanation
from ..messages import Message

NATURAL_LOG = Message("That comes from natural logarithms. Use base 2: log₂ p = ln p / ln 2.")
COMMON_LOG = Message("That comes from logarithms to base 10. Use base 2: log₂ p = lg p / lg 2.")
NO_MINUS = Message("The minus sign is missing: the logarithm of a share is negative.")
GINI_FOR_ENTROPY = Message("That is the Gini index, and this tree uses entropy.")
NO_COMPLEMENT = Message("That is the sum of the squared shares. Subtract it from 1.")
MEAN_FOR_TOTAL = Message("That is the mean squared error. Add the squares up, without dividing.")
UNWEIGHTED = Message("The branches were not weighted. Multiply each by its share of the rows.")
REMAINDER = Message("That is what the split leaves. Subtract it from the node's own figure.")
CLASS_ENTROPY = Message(
    "That is the gain divided by the class entropy. Gain ratio divides it by the split "
    "information: the entropy of the branches' sizes."
)
UNDIVIDED = Message("That is the information gain. Divide it by the split information.")
DIVIDED = Message("That is the gain ratio. Information gain is not divided by anything.")
NO_RHO = Message("That is for the known rows alone. Multiply it by their share of the node, ρ.")
NO_PENALTY = Message("C4.5 first takes off the bits that it needs to name the threshold.")


@dataclass(frozen=True)
class Working:
    right: tuple[float, ...]  # the figure, and any other form of it that the books use
    slips: tuple[tuple[float, Message], ...]
    size: float = 1.0  # the scale of such figures


def impurity_working(node: Explanation) -> Working:
    """The node's entropy, Gini index or total squared error."""
    summary, value = node.summary, node.summary.impurity
    if node.parts.regression:
        return Working((summary.loss,), ((value, MEAN_FOR_TOTAL),), _size(node))
    if node.parts.criterion == "gini":
        return Working((value,), ((1 - value, NO_COMPLEMENT),))
    gini = 1 - sum((count / summary.weight) ** 2 for count in summary.counts)
    return Working((value,), (*_other_bases(value), (-value, NO_MINUS), (gini, GINI_FOR_ENTROPY)))


def score_working(node: Explanation, c: Candidate) -> Working:
    """A split's score. Under Gini, the weighted index is as right as its fall."""
    if node.parts.regression:
        left, mean = c.remainder * c.known.weight, c.score / node.summary.weight
        return Working((c.score,), ((left, REMAINDER), (mean, MEAN_FOR_TOTAL)), _size(node))
    criterion, branches = node.parts.criterion, [group.summary.impurity for group in c.groups]
    unweighted = (sum(branches) / len(branches), sum(branches))
    divisor = c.split_info if criterion == "gain_ratio" else 1.0
    slips = [
        *((c.rho * (c.known.impurity - left) / divisor, UNWEIGHTED) for left in unweighted),
        (c.score / c.rho, NO_RHO),
        (c.gain / divisor, NO_PENALTY),
    ]
    if criterion == "gini":
        return Working((c.remainder, c.score), (*slips, *((x, UNWEIGHTED) for x in unweighted)))
    if criterion == "gain":
        slips += [(c.remainder, REMAINDER), (c.gain / c.split_info, DIVIDED)]
    else:
        slips += [(c.gain, UNDIVIDED)]
    slips += [(c.gain / (node.summary.impurity or 1), CLASS_ENTROPY), *_other_bases(c.score)]
    return Working((c.score,), tuple(slips))


def _other_bases(bits: float) -> list[tuple[float, Message]]:
    return [(bits * math.log(2), NATURAL_LOG), (bits * math.log10(2), COMMON_LOG)]


def _size(node: Explanation) -> float:
    """A squared error has the target's units, so two places means a hundredth of the node's."""
    return node.summary.loss or 1.0
