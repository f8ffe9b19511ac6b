"""A quick test that spares most cuts of a mean or of two classes from being scored.

Take y as the target, or as 0 and 1 for the classes. If the left side has the weight L of N, and its
Σ w·y exceeds L times the mean by d, the cut removes d²·N / (L·(N − L)) of the squared error in y.
"""

import math

from ...base.arrays import TOLERANCE
from ...base.jit import helper
from ...settings.criteria import ENTROPY, GINI, SQUARES

CLEAR_LEAD = 10 * TOLERANCE
"""Relative to a node's scale, a cut that is so far behind another cannot tie with it."""

LN_2 = math.log(2)


@helper
def squares_needed(fall: float, mean: float, measure: int) -> float:
    """The least squared error that a cut must remove, if it is to lower the loss by `fall`.

    N·Gini is twice the squared error. A fall in N·H, in nats, is at most Pearson's χ², which is
    the squared error removed over the variance of y.
    """
    if measure == ENTROPY:
        return fall * LN_2 * mean * (1 - mean)
    return fall if measure == SQUARES else fall / 2 if measure == GINI else 0.0


@helper
def removes(squares: float, left: float, sum_y: float, total: float, mean: float) -> bool:
    """Whether a cut removes at least so much squared error."""
    excess = sum_y - left * mean
    return excess * excess >= squares / total * left * (total - left)
