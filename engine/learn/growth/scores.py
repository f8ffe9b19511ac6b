"""From each column's best split at each node to its score, and to the node's winner."""

from typing import NamedTuple

import numpy as np

from ...base.arrays import TOLERANCE, Flags, Floats, Floats2, Ints
from ...data.dataset import Dataset
from ..kernels.arrays import SPLIT_INFO, TRIED, BestSplits
from ..kernels.nodes import find_winners
from ..policies import Policy
from .tallies import Tallied


class Scores(NamedTuple):
    """Arrays by node and column. A column with no admissible split scores −∞."""

    gain: Floats2
    penalty: Floats2 | None
    score: Floats2
    competing: Floats2  # the scores, with −∞ for a split that the policy turns away
    average_gain: Floats | None
    tolerance: Floats  # by node, in the units of the score

    @property
    def eligible(self) -> Flags:
        return self.competing > -np.inf

    def winners(self) -> tuple[Ints, Floats]:
        """Each node's earliest column among those that tie for the best score, and that score."""
        best, winner = np.empty(len(self.tolerance)), np.empty(len(self.tolerance), np.int64)
        find_winners(np.ascontiguousarray(self.competing.T), self.tolerance, best, winner)
        return winner, best


def score(best: BestSplits, tallied: Tallied, data: Dataset, policy: Policy) -> Scores:
    """Classes are scored per row; regression by the fall in total error."""
    criterion, weight, gain = policy.parts.scoring, tallied.summaries.weight, best.gain.T
    tolerance = np.empty(len(weight))
    tolerance[:] = policy.tolerance * (tallied.scale if criterion.regression else 1)
    penalty = policy.penalty(data, best.table[..., TRIED].T, weight)
    ranked = net = gain if penalty is None else gain - penalty
    if criterion.ratio:
        ranked = net / np.maximum(best.table[..., SPLIT_INFO].T, TOLERANCE)
    competing, average = policy.admit(data, net, ranked)
    return Scores(gain, penalty, ranked, competing, average, tolerance)


def worth_splitting(best: Floats, scores: Scores, policy: Policy, min_gain: float) -> Flags:
    enough = best >= min_gain - scores.tolerance
    return enough if policy.looks_ahead else enough & (best > scores.tolerance)


def chosen(scores: Scores, policy: Policy, min_gain: float) -> Ints:
    """The column that each node asks about, or −1 for a leaf."""
    columns, best = scores.winners()
    columns[~worth_splitting(best, scores, policy, min_gain)] = -1
    return columns
