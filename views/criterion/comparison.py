"""The criteria themselves: each formula, and the impurity curves."""

from typing import Literal

import altair as alt
import numpy as np
import pandas as pd
import streamlit as st

from views import text, theme
from views.charts.layers import Layers
from views.i18n import N_, _

FORMULAS = {
    "gain": (
        r"\mathrm{Gain} = H(D) - \sum_v \tfrac{|D_v|}{|D|} H(D_v)",
        r"H(D) = -\sum_k p_k \log_2 p_k",
    ),
    "gain_ratio": (
        r"\mathrm{GainRatio} = \dfrac{\mathrm{Gain}}{\mathrm{SplitInfo}}",
        r"\mathrm{SplitInfo} = -\sum_v \tfrac{|D_v|}{|D|} \log_2 \tfrac{|D_v|}{|D|}",
    ),
    "gini": (
        r"\mathrm{GiniIndex} = \sum_v \tfrac{|D_v|}{|D|} \mathrm{Gini}(D_v)",
        r"\mathrm{Gini}(D) = 1 - \sum_k p_k^2",
    ),
    "squared_error": (
        r"\Delta = \mathrm{SSE}(D) - \sum_v \mathrm{SSE}(D_v)",
        r"\mathrm{SSE}(D) = \sum_i (y_i - \hat y_i)^2",
    ),
}
MEANINGS = {
    "gain": N_(
        "The bits of doubt about the class that a split removes. $D$ is the node's rows, $D_v$ a "
        "branch's, and $p_k$ a class's share. The highest wins."
    ),
    "gain_ratio": N_(
        "Information gain, divided by how finely the split cuts the node's rows $D$ into "
        "branches $D_v$. The highest wins."
    ),
    "gini": N_(
        "The chance that two rows of a branch $D_v$ differ in class, where $p_k$ is a class's "
        "share. The lowest index wins, which is the greatest fall."
    ),
    "squared_error": N_(
        "How much closer the branches $D_v$ come to the true values $y$ than the node $D$ does, "
        "each with its own mean or linear model. The greatest fall wins."
    ),
}


def formula(criterion: str) -> None:
    with st.container(horizontal=True, gap="medium", vertical_alignment="center"):
        for line in FORMULAS[criterion]:
            st.markdown(rf"$\displaystyle {line}$", width="content")
    st.caption(_(MEANINGS[criterion]))


def impurity_curves(counts: tuple[float, ...], largest: str) -> Layers:
    """Entropy and Gini against the largest class's share, with these counts marked on them."""
    shares = np.sort(counts)[::-1] / sum(counts)
    curves, marks = _impurities(np.linspace(0, 1, 201), shares), _impurities(shares[:1], shares)
    marks["shown"] = [
        _("{measure} {value}", measure=measure, value=text.fixed(value))
        for measure, value in zip(marks["measure"], marks["impurity"], strict=True)
    ]
    encoding = (
        alt.X(
            "share",
            title=_("Share of “{name}”", name=largest),
            axis=alt.Axis(format="%", tickCount=5),
        ),
        alt.Y("impurity", title=None, scale=alt.Scale(domainMax=curves["impurity"].max() * 1.15)),
    )
    lines = alt.Chart(curves).mark_line(color=theme.MUTED, tooltip=None)
    table = alt.Chart(marks).encode(*encoding)
    side: Literal["left", "right"] = "right" if shares[0] > 0.75 else "left"
    return Layers(
        layer=[
            lines.encode(*encoding, strokeDash=alt.StrokeDash("measure", legend=None, sort=None)),
            table.mark_circle(size=110, opacity=1, color=theme.ACCENT, tooltip=None),
            table.mark_text(align=side, dy=-14, fontSize=13, color=theme.INK).encode(
                text=alt.Text("shown")
            ),
        ],
        height=230,
    )


def _impurities(first: np.ndarray, shares: np.ndarray) -> pd.DataFrame:
    """As the first class's share varies, the other classes keep their proportions."""
    others = shares[1:] / shares[1:].sum() if shares[1:].any() else np.ones(1)
    p = np.column_stack([first, np.outer(1 - first, others)])
    measures = {
        _("Entropy"): -(p * np.log2(np.where(p > 0, p, 1))).sum(axis=1),
        _("Gini"): 1 - (p**2).sum(axis=1),
    }
    wide = pd.DataFrame({"share": first, **measures})
    return wide.melt("share", var_name="measure", value_name="impurity")
