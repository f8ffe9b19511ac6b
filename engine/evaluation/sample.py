"""Means of weighted rows, and how far chance alone could move them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..base.arrays import Floats, Ints

Z = 1.959963984540054  # standard errors on either side of a 95% interval


@dataclass(frozen=True, eq=False)
class Sample:
    """The scored rows as evidence. A heavy row tells no more than a light one, and rows of one
    group may tell no more than one of them."""

    weight: Floats
    trial: Ints
    groups: Ints | None = None

    @cached_property
    def share(self) -> Floats:
        return np.asarray(self.weight / self.weight.sum())

    @cached_property
    def independent(self) -> int:
        """How many groups there are, or else rows."""
        return len(self.weight if self.groups is None else np.unique(self.groups))

    def mean(self, values: Floats) -> float:
        return float(np.average(values, weights=self.weight))

    def by_trial(self, values: Floats) -> Floats:
        return np.bincount(self.trial, self.weight * values) / np.bincount(self.trial, self.weight)

    def standard_error(self, values: Floats) -> float:
        """Of the mean: the sandwich estimate, by row and by group, whichever is larger."""
        scale = np.abs(values).max() or 1.0  # these may be squares already, and must not overflow
        influence = self.share * (values / scale - self.mean(values / scale))
        error = np.linalg.norm(influence)
        if self.groups is not None:
            # With few groups the estimate is itself unsure. This factor is close to Student's t.
            widened = self.independent / max(self.independent - 2, 0.25)
            error = max(error, widened * np.linalg.norm(np.bincount(self.groups, influence)))
        return float(scale * error)

    def rows_behind(self, hits: Floats) -> float:
        """How many plain rows would pin the share of hits as well as these do."""
        rows, share = effective_rows(self.weight), self.mean(hits)
        if not 0 < share < 1:
            return min(rows, self.independent)
        return min(rows, share * (1 - share) / self.standard_error(hits) ** 2)


def effective_rows(weight: Floats) -> float:
    """Kish's (Σ w)² / Σ w²."""
    scaled = weight / weight.max()
    return float(scaled.sum() ** 2 / np.square(scaled).sum())
