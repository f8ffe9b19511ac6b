"""How well the trees' probabilities put the rows of one class first.

Rows are ranked only against those of their own fold. Each fold's tree has its own base rate, which
is lowest where the fold holds most of the class, so pooling would put a single leaf below chance.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..base.arrays import Flags, Floats
from ..data.columns import Label
from .sample import Sample, effective_rows
from .scores import Score, Scores, is_enough, judged, wilson

FEWEST_POSITIVES = 10
CLEAR_LEAD = 3.5
"""How many standard errors above 0.5 an AUC must be to count as better than guessing.

The usual 1.96 is too few. Folds train on each other's rows, so on noise the AUC strays up to √2
times as far as its standard error says, and a rare class skews it too.
"""


@dataclass(frozen=True)
class Flagged:
    """The scored rows, by weight, when those from some probability up are flagged."""

    found: float
    false_alarms: float
    missed: float
    cleared: float

    @property
    def rows(self) -> float:
        return self.found + self.false_alarms

    @property
    def share(self) -> float:
        return self.rows / (self.rows + self.missed + self.cleared)

    @property
    def recall(self) -> float:
        return self.found / (self.found + self.missed)

    @property
    def precision(self) -> float:
        return self.found / self.rows if self.rows else np.nan

    def cost(self, of_miss: float, of_false_alarm: float) -> float:
        """Per scored row."""
        total = of_miss * self.missed + of_false_alarm * self.false_alarms
        return total / (self.rows + self.missed + self.cleared)


@dataclass(frozen=True, eq=False)
class Ranking:
    """Arrays by scored row."""

    positive: Label
    is_positive: Flags
    chance: Floats
    sample: Sample

    @cached_property
    def positives(self) -> Floats:
        """Each row's weight if it is of the class, and otherwise 0."""
        return self.sample.weight * self.is_positive

    @cached_property
    def negatives(self) -> Floats:
        return self.sample.weight * ~self.is_positive

    @property
    def rate(self) -> float:
        return float(self.positives.sum() / self.sample.weight.sum())

    def captured(self, top: Floats | float) -> Floats:
        """The share of the class in this top share of the rows. Tied rows are taken evenly."""
        found = np.zeros_like(top, dtype=np.float64)
        for _, _, positives, negatives in self._folds:
            rows, hits = (np.append(0, x.cumsum()) for x in (positives + negatives, positives))
            found += np.interp(top, rows / rows[-1], hits)
        return np.asarray(found / self.positives.sum())

    def at(self, cut_off: float) -> Flagged:
        flagged = self.chance >= cut_off
        parts = (x[rows] for rows in (flagged, ~flagged) for x in (self.positives, self.negatives))
        return Flagged(*(float(part.sum()) for part in parts))

    def auc(self) -> Scores | None:
        """How often a row of the class outranks another row of its fold, where a tie counts half.

        The standard error is DeLong's. None if no fold holds both kinds of row.
        """
        won, met = np.zeros((2, len(self.chance)))
        by_fold, total = [], self.sample.weight.sum()
        for rows, rank, positives, negatives in self._folds:
            above = positives.cumsum() - positives / 2
            below = negatives[::-1].cumsum()[::-1] - negatives / 2
            won[rows] = np.where(self.is_positive[rows], below[rank], above[rank]) / total
            met[rows] = np.where(self.is_positive[rows], negatives.sum(), positives.sum()) / total
            if positives.any() and negatives.any():
                by_fold.append(float(positives / positives.sum() @ below / negatives.sum()))
        if not by_fold:
            return None
        pairs = self.sample.mean(met)  # each is counted from both of its rows
        area = round(self.sample.mean(won) / pairs, 12)
        error = self.sample.standard_error(2 * (won - area * met) / pairs)

        sides = (self.sample.weight[(met > 0) & (self.is_positive == x)] for x in (True, False))
        fewest, most = sorted(map(effective_rows, sides))
        trials = area * (1 - area) / max(error, 1e-12) ** 2 if 0 < area < 1 else fewest
        low, high = map(float, wilson(area, trials))
        by_chance = max(error, self._rank_deviation * (1 / fewest + 1 / most) ** 0.5)
        lead = judged(
            (area - 0.5, low - 0.5, high - 0.5),
            guess_loss=0.5,
            enough=is_enough(self.sample) and fewest >= FEWEST_POSITIVES,
            clear=area - 0.5 > CLEAR_LEAD * by_chance,
        )
        return Scores(Score(area, low, high, tuple(by_fold)), Score(0.5, 0.5, 0.5, ()), lead)

    @property
    def _rank_deviation(self) -> float:
        """The standard deviation of the rows' ranks from 0 to 1, which ties reduce.

        It gives the standard error of a random ranking (Mann and Whitney). DeLong's is far smaller
        if a small leaf happens to hold no row of the class.
        """
        sizes = (positives + negatives for _, _, positives, negatives in self._folds)
        ties = [size / size.sum() for size in sizes]
        return float(np.sqrt(np.mean([max(1 - (tie**3).sum(), 0) / 12 for tie in ties])))

    @cached_property
    def _folds(self) -> list[tuple[Flags, np.ndarray, Floats, Floats]]:
        """By fold: its rows, their ranks, and the weights of positives and negatives by rank."""
        folds = []
        for k in range(self.sample.trial.max() + 1):
            rows = self.sample.trial == k
            _, rank = np.unique(-self.chance[rows], return_inverse=True)
            positives, negatives = (
                np.bincount(rank, x[rows]).astype(np.float64)
                for x in (self.positives, self.negatives)
            )
            folds.append((rows, rank, positives, negatives))
        return folds
