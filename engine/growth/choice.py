"""From the nodes × columns table of findings to a winner at each node."""

from dataclasses import dataclass

import numpy as np

from ..dataset import Dataset
from ..kernels.arrays import FALL, SPLIT_INFO, TRIED, Flags, Floats, Floats2, Floats3, Ints
from ..settings import TOLERANCE, Parts


@dataclass(frozen=True)
class Scores:
    """Arrays by node and column. A column with no admissible split scores −∞."""

    gain: Floats2
    penalty: Floats2
    score: Floats2
    eligible: Flags
    average_gain: Floats | None
    tolerance: Floats  # by node, in the units of the score

    def winners(self) -> tuple[Ints, Floats]:
        """Each node's earliest column among those that tie for the best score, and that score."""
        score = np.where(self.eligible, self.score, -np.inf)
        best = score.max(axis=1)
        return (score >= (best - self.tolerance)[:, None]).argmax(axis=1), best


def score(table: Floats3, weight: Floats, scale: Floats, data: Dataset, parts: Parts) -> Scores:
    """Classes are scored per row, in bits or Gini; regression by the fall in total error."""
    fall, split_info, tried = (table[..., field].T for field in (FALL, SPLIT_INFO, TRIED))
    admissible = fall > -np.inf
    fall = np.where(admissible & (fall <= TOLERANCE * scale[:, None]), 0.0, fall)
    unit = np.ones_like(weight) if parts.regression else weight
    gain, penalty = fall / unit[:, None], np.zeros_like(fall)
    if parts.release8 and parts.criterion != "gini":  # it takes bits to say which cut was meant
        penalty = np.log2(np.maximum(tried, 1)) / weight[:, None] * ~data.is_category
    net = gain - penalty
    ranked = net
    if parts.criterion == "gain_ratio":
        ranked = net / np.maximum(split_info, TOLERANCE)
    eligible, average = admissible, None
    if parts.release8:
        eligible, average = _above_average(net, admissible, data, parts.tolerance)
    return Scores(gain, penalty, ranked, eligible, average, parts.tolerance * scale / unit)


def _above_average(
    gain: Floats2, admissible: Flags, data: Dataset, tolerance: float
) -> tuple[Flags, Floats]:
    """Release 8's filter: a ratio counts only if its gain is at least the average gain."""
    valid = admissible & (data.is_category | (gain > tolerance))
    many_valued = np.array([len(c.values) for c in data.columns]) >= 0.3 * len(data) - tolerance
    averaged = valid & (~many_valued | many_valued.all())
    count = averaged.sum(axis=1)
    average = np.where(averaged, gain, 0).sum(axis=1) / np.where(count, count, np.nan)
    return valid & (gain >= average[:, None] - 1e-3), average


def worth_splitting(best: Floats, scores: Scores, parts: Parts, min_gain: float) -> Flags:
    """A gain of zero passes, as the splits below it may gain. Release 8 does not look ahead."""
    enough = best >= min_gain - scores.tolerance
    return enough & (best > scores.tolerance) if parts.release8 else enough
