"""Rounding for print: three decimals as in the books, and more where scores would look equal."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from ...explanation import Candidate, Explanation

LEADERS = 6  # the candidates that are on show at first
LONGEST = 12  # decimals; beyond them a figure is written with a power of ten


@dataclass(frozen=True)
class Figures:
    decimals: int = 3

    def fixed(self, value: float) -> str:
        """Every decimal, so that a column lines up. A half rounds up, as it does by hand."""
        if not math.isfinite(value):
            return "∞"
        if value and (self.decimals > LONGEST or abs(value) >= 1e15):
            figures = self.decimals + _magnitude(value) + 1
            return f"{value:.{min(max(figures, 2), LONGEST)}g}"
        nudged = value + math.copysign(self._noise, value)
        return f"{nudged:z,.{self.decimals}f}" if self.decimals <= LONGEST else "0"

    def text(self, value: float) -> str:
        """0.420 if it is rounded, 0.42 if it is exact, and never 0 for what is only small."""
        if abs(value) < self._noise:
            return "0"
        written = self.fixed(value)
        if "." not in written or "e" in written:
            return written
        if (rounded := float(written.replace(",", ""))) == 0:
            return f"{value:.2g}"
        is_exact = math.isclose(rounded, value, abs_tol=self._noise)
        return written.rstrip("0").rstrip(".") if is_exact else written

    def tex(self, value: float) -> str:
        written = self.text(value).replace("∞", r"\infty").replace(",", "{,}")
        return re.sub(r"e\+?(-?)0*(\d+)", r"\\times10^{\1\2}", written)

    def fraction(self, above: float, below: float) -> str:
        return rf"\frac{{{self.tex(above)}}}{{{self.tex(below)}}}"

    def apart(self, values: Iterable[float], tolerance: float = 0.0) -> Figures:
        """With as many more decimals as it takes for values that differ to look different."""
        differing = [(a, b) for a, b in pairwise(sorted(values)) if b - a > tolerance]
        for decimals in range(self.decimals, self.decimals + LONGEST):
            figures = Figures(decimals)
            if all(figures.fixed(a) != figures.fixed(b) for a, b in differing):
                break
        return figures

    @property
    def _noise(self) -> float:
        return 10.0 ** -min(self.decimals + 6, 300)


def suited_to(size: float, significant: int = 3) -> Figures:
    """Enough decimals for numbers of this size, and fewer than three for large ones."""
    if not size or not math.isfinite(size):
        return Figures()
    magnitude = _magnitude(size)
    return Figures(max(significant - 1 - magnitude, min(3, 7 - magnitude), 0))


def figures_for(node: Explanation, *shown: Candidate) -> Figures:
    """The precision that tells the leaders apart; or all the candidates, if others are `shown`."""
    chosen = [node.winner] if node.winner else []
    candidates = [*node.candidates[:LEADERS], *chosen]
    if any(c not in candidates for c in shown):
        candidates = [*node.candidates, *chosen]
    if node.parts.regression:
        figures = suited_to(node.summary.loss, 4)
    else:
        for_gains = suited_to(max((c.gain for c in candidates), default=0), 2)
        for_counts = suited_to(node.summary.weight)  # light rows need more decimals
        figures = Figures(max(for_gains.decimals, for_counts.decimals))
    if node.parts.scoring.lowest_wins:
        figures = figures.apart((c.remainder for c in candidates), node.tolerance)
    return figures.apart([0, *(c.score for c in candidates)], node.tolerance)


def _magnitude(value: float) -> int:
    return math.floor(math.log10(abs(value)))
