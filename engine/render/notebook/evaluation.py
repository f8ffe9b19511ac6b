"""An evaluation: the score beside the guess, the verdict, and what lies behind them."""

from collections.abc import Iterable
from html import escape

import numpy as np

from ...base import display
from ...data.columns import as_text
from ...evaluation import ClassDetails, Evaluation
from .. import text, worked
from ..evaluation import breakdown, summary
from ..evaluation.verdict import verdict
from ..i18n import _, sentences
from .output import folded, lead, output, quiet, table

MOST_CLASSES = 12


@display.html.register(Evaluation)
def html(result: Evaluation) -> str:
    _nothing, bold, rest = verdict(result, max(result.leaves), str).split("**", 2)
    pieces = [_figures(summary.figures(result)), lead(bold, rest)]
    if both := result.hindsight:
        pieces.append(lead("", summary.hindsight(result, both)))
    ranges = _("Each range is a 95% interval.")
    pieces.append(quiet(sentences(summary.procedure(result), ranges, summary.remarks(result))))
    if isinstance(result.details, ClassDetails):
        return output(*pieces, *_classes(result.details))
    return output(*pieces, _figures(breakdown.errors(result.details, result.score.value)))


def _figures(figures: Iterable[summary.Figure]) -> str:
    tiles = (
        f'<div title="{escape(meaning or "")}">{escape(name)}<b>{escape(value)}</b>'
        f'<span class="quiet">{escape(interval)}</span></div>'
        for name, value, interval, meaning in figures
    )
    return f'<div class="figures">{"".join(tiles)}</div>'


def _classes(details: ClassDetails) -> list[str]:
    shown = details.largest(MOST_CLASSES)
    names, count = [as_text(details.classes[i]) for i in shown], len(details.classes)
    columns = {_("Class"): names, _("Rows"): list(map(text.count, details.support[shown]))}
    for title, shares in breakdown.shares(details).items():
        columns[title] = ["–" if np.isnan(x) else text.percent(x) for x in shares[shown]]
    counts = details.confusion[np.ix_(shown, shown)]
    matrix = worked.Table(
        [f"{_('Actual')} ↓  {_('Predicted')} →", *names],
        [[name, *map(text.count, row)] for name, row in zip(names, counts, strict=True)],
    )
    largest = _("The {shown} largest of {count} classes.", shown=len(shown), count=count)
    return [
        table(columns),
        quiet(sentences(largest * (len(shown) < count), breakdown.about_shares(details))),
        folded(_("Confusion matrix"), [matrix]),
    ]
