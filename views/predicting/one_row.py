"""One row: its fields, its path lit in the tree, and the answer with its reasons."""

import html
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

import engine
from engine.export.segments import usual_range
from engine.render import palette, text
from engine.render.i18n import _
from engine.render.text import escape
from engine.tree import wording
from engine.tree.summaries import leading
from views import feedback, viewer, workspace
from views.predicting import reasons
from views.predicting.effects import Effects
from views.predicting.form import fill_in
from views.teaching import presentation

HEIGHT = 620
MOST_CLASSES = 8


@st.fragment
def one_row(tree: engine.Tree, table: pd.DataFrame | None) -> None:
    fields, answer, picture = st.columns([4, 5.5, 11], gap="medium")
    below = st.container()
    with fields:
        row = fill_in(tree, table, HEIGHT - 50)
    with answer, feedback.refusals():
        rows = pd.DataFrame([row], dtype=object)
        destinations = tree.apply(rows)
        ends = dict(zip(destinations.node.tolist(), destinations.weight.tolist(), strict=True))
        (prediction,) = tree.predict(rows).tolist()
        by_hand = not tree.answers.keys().isdisjoint(ends)
        _verdict(tree, rows, prediction, by_hand)
        if by_hand:
            st.caption(_("This row reaches a leaf whose answer was set by hand."))
        elif table is not None and not (tree.classes or tree.parts.linear or tree.is_homework):
            _range(tree, table, ends)
        effects = Effects.of(tree, prediction)
        st.caption(escape(effects.caption()))
        st.container(key="reasons").markdown("\n".join(reasons.outline(effects, row, ends)))
        with picture:
            viewer.browse(tree, key="predict", height=presentation.height(HEIGHT), lit=ends)
        if len(ends) > 1:
            below.caption(
                _("The row ends in several places. Their answers are averaged by weight.")
            )
            below.dataframe(
                reasons.ends_table(tree, ends),
                hide_index=True,
                column_config={_("Weight"): st.column_config.NumberColumn(format="percent")},
            )


def _verdict(tree: engine.Tree, rows: pd.DataFrame, prediction: Any, by_hand: bool) -> None:
    shown = (
        engine.as_text(prediction) if tree.classes else wording.number(prediction, 6, tree.target)
    )
    st.metric(escape(_("Predicted {target}", target=tree.target.name)), escape(shown))
    if not tree.classes:
        return
    shares = tree.predict_proba(rows).iloc[0].tolist()
    likeliest = sorted(range(len(shares)), key=lambda k: -shares[k])[:MOST_CLASSES]
    colours = palette.class_colours(len(shares))
    st.html("".join(_bar(tree.classes[k], shares[k], colours[k]) for k in sorted(likeliest)))
    if by_hand:
        return
    if leading(tree.at_stake(np.array(shares))).sum() > 1:
        st.caption(_("A tie. It goes to the class that comes first in the table."))
    elif not leading(np.array(shares))[tree.classes.index(prediction)]:
        st.caption(_("Another class is likelier, but this answer has the least expected cost."))


def _range(tree: engine.Tree, table: pd.DataFrame, ends: dict[int, float]) -> None:
    key = ("usual range", tree, *ends.items())
    low, high = workspace.remember_briefly(key, lambda: usual_range(tree, table, ends))
    note = _(
        "That is the mean of the training rows like this one. Most of them (80%) lie between"
        " **{low}** and **{high}**.",
        low=escape(wording.number(low, 6, tree.target)),
        high=escape(wording.number(high, 6, tree.target)),
    )
    st.caption(note)


def _bar(label: engine.Label, share: float, colour: str) -> str:
    return (
        '<div style="display:flex;justify-content:space-between;gap:1em;overflow-wrap:anywhere">'
        f"<span>{html.escape(engine.as_text(label))}</span><b>{text.percent(share)}</b></div>"
        '<div style="height:.45em;margin:.1em 0 .45em;border-radius:.25em;background:'
        f'linear-gradient(to right,{colour} {share:.1%},#8883 0)"></div>'
    )
