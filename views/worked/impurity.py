"""Entropy, the Gini index and squared error, with a set of rows' numbers filled in."""

import math
from collections.abc import Callable, Sequence

import pandas as pd

from engine import Parts, Summary
from views.i18n import _

from . import words
from .document import Document, Text, equals
from .figures import Figures

MOST_TERMS = 20  # in one sum; the smaller ones beyond are added up in a last term
MOST_CLASSES = 10

GINI = r"\mathrm{Gini}"
SSE = r"\mathrm{SSE}"


def symbol(parts: Parts) -> str:
    return {"gini": GINI, "squared_error": SSE}.get(parts.criterion, "H")


def heaviest(weights: Sequence[float], most: int) -> list[int]:
    """The places of the largest weights above zero, in their own order."""
    present = [i for i, weight in enumerate(weights) if weight > 0]
    return sorted(sorted(present, key=lambda i: -weights[i])[:most])


def entropy_sum(weights: Sequence[float], figures: Figures, most: int = MOST_CLASSES) -> str:
    """−Σ p log₂ p."""
    shares, rest = _shares(weights, most, figures, lambda p: -p * math.log2(p))
    terms = " - ".join(rf"{share}\log_2{share}" for share in shares)
    return f"-{terms}" + (f" + {figures.tex(rest)}" if rest else "")


def gini_sum(weights: Sequence[float], figures: Figures) -> str:
    """1 − Σ p²."""
    shares, rest = _shares(weights, MOST_CLASSES, figures, lambda p: p * p)
    terms = [rf"\left({share}\right)^2" for share in shares] + [figures.tex(rest)] * bool(rest)
    return " - ".join(["1", *terms])


def of_classes(name: str, summary: Summary, parts: Parts, figures: Figures) -> Document:
    """The impurity of the set of rows called `name`."""
    write = gini_sum if parts.criterion == "gini" else entropy_sum
    filled = write(summary.counts, figures)
    return [equals(f"{symbol(parts)}({name})", filled, figures.tex(summary.impurity))]


def note_on_classes(summary: Summary) -> Document:
    if sum(n > 0 for n in summary.counts) <= MOST_CLASSES:
        return []
    note = _(
        "Each sum shows its {most} largest classes. Its last term adds up the others.",
        most=MOST_CLASSES,
    )
    return [Text(note)]


def of_numbers(
    name: str, summary: Summary, rows: pd.DataFrame | None, figures: Figures
) -> Document:
    """The squared error about the mean or the line; term by term if the `rows` are given."""
    total, error = figures.tex(summary.loss), f"{SSE}({name})"
    if summary.equation:
        fit = _("The least-squares fit is ŷ = {equation}", equation=words.prediction(summary))
        return [Text(fit), equals(error, r"\textstyle\sum(y-\hat{y})^2", total)]
    means = words.mean_figures(summary)
    mean = means.tex(float(summary.prediction))
    if rows is None or len(rows) < 2:
        about = rf"\textstyle\sum(y-{_operand(mean)})^2"
        return [equals(error, about, total)]
    exact = Figures(means.decimals + 3)
    pairs = [
        ("" if weight == 1 else rf"{figures.tex(weight)}\times", exact.tex(y))
        for weight, y in zip(rows["weight"], rows["target"], strict=True)
    ]
    added = " + ".join(times + _operand(y) for times, y in pairs)
    squares = " + ".join(rf"{times}\left({y}-{_operand(mean)}\right)^2" for times, y in pairs)
    return [
        equals(rf"\bar{{y}}({name})", rf"({added})/{figures.tex(summary.weight)}", mean),
        equals(error, squares, total),
    ]


def _operand(number: str) -> str:
    return f"({number})" if number.startswith("-") else number


def _shares(
    weights: Sequence[float], most: int, figures: Figures, term: Callable[[float], float]
) -> tuple[list[str], float]:
    """The largest shares as fractions, and the sum of the others' terms."""
    total, shown = sum(weights), heaviest(weights, most)
    rest = sum(term(w / total) for i, w in enumerate(weights) if w > 0 and i not in shown)
    return [figures.fraction(weights[i], total) for i in shown], rest
