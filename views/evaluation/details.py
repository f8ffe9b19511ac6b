"""What lies behind the score: the classes one by one, or the size of the errors."""

import pandas as pd
import streamlit as st

import engine
from engine.render import text
from engine.render.charts import scores
from engine.render.evaluation import breakdown
from engine.render.i18n import _
from views import sortable, workspace
from views.evaluation import cut_off
from views.sortable import Field
from views.teaching import presentation


def show(result: engine.Evaluation) -> None:
    if isinstance(result.details, engine.NumberDetails):
        _show_errors(result.details, result.score.value)
        return
    details = result.details
    roc = details.roc
    if result.measure == "auc" and result.ranking:
        cut_off.show(result, result.ranking)
        roc = None  # the gains curve says the same
    matrix, table, *rest = st.columns([4, 5, 4] if roc else 2, gap="medium")
    with matrix:
        _show_confusion(details)
    with table:
        _show_classes(details)
    if roc:
        with rest[0]:
            _show_roc(roc)


def _show_confusion(details: engine.ClassDetails) -> None:
    title = _("Confusion matrix")
    st.subheader(title, anchor=False)
    presentation.chart(scores.confusion(details), alt=title)
    if (count := len(details.classes)) > scores.MOST_CLASSES:
        shown = scores.MOST_CLASSES
        st.caption(_("The {shown} largest of {count} classes.", shown=shown, count=count))


@st.fragment
def _show_classes(details: engine.ClassDetails) -> None:
    title = _("Class by class")
    st.subheader(title, anchor=False)
    shares = breakdown.shares(details)
    names = map(engine.as_text, details.classes)
    table = pd.DataFrame({"class": names, "rows": details.support} | shares)
    fields = {"class": Field(_("Class")), "rows": Field(_("Rows"), text.count)}
    fields |= {name: Field(name, text.percent) for name in shares}
    sortable.show(table, fields, key="classes", title=title)
    st.caption(breakdown.about_shares(details))


def _show_roc(curve: engine.Roc) -> None:
    title = _("ROC curve")
    st.subheader(title, anchor=False)
    presentation.chart(scores.roc(curve), alt=title)
    words = _(
        "For finding “{value}”, the area under the curve is {area}, where guessing gives 0.5.",
        value=engine.as_text(curve.positive),
        area=text.fixed(curve.area),
    )
    st.caption(text.escape(words))


def _show_errors(details: engine.NumberDetails, rmse: float) -> None:
    target = workspace.tree().target
    figures, fit, misses = st.columns([2, 5, 5], gap="medium")
    with figures:
        st.subheader(_("Errors"), anchor=False)
        with st.container(horizontal=True):
            for name, value, _interval, meaning in breakdown.errors(details, rmse, target):
                st.metric(name, text.escape(value), help=meaning, width=max(105, 15 * len(value)))
    for column, title, chart in (
        (fit, _("Actual against predicted"), scores.predictions),
        (misses, _("Residuals"), scores.residuals),
    ):
        column.subheader(title, anchor=False)
        with column:
            presentation.chart(chart(details, target), alt=title)
    if len(details.rows) > scores.MOST_POINTS:
        misses.caption(
            _("A sample of {count:,} rows, with the worst misses.", count=scores.MOST_POINTS)
        )
