"""The tree's leaves as a table of segments, best first. Choosing a row selects its node."""

import math
import re
from collections.abc import Callable
from functools import partial

import pandas as pd
import streamlit as st

import engine
from engine.render.i18n import _, language, sentences, translate
from engine.render.text import escape, fixed, percent
from engine.tree import wording
from views import downloads, feedback, sortable, upload, workspace
from views.sortable import Field


def show(tree: engine.Tree, selected: int, select: Callable[[int], None]) -> None:
    found, unseen = _segments(tree)
    fields = _fields(tree, found)
    table = found.set_index("node")[list(fields)]
    if tree.classes:
        table = table.assign(prediction=table["prediction"].map(engine.as_text))

    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(_("Segments"), anchor=False, width="content")
        st.caption(_("A row for each leaf. Click one to find it in the tree."), width="stretch")
        titles = {name: field.title for name, field in fields.items()} | {"segment": _("Segment")}
        downloads.table_buttons(table.rename(columns=titles).reset_index(drop=True), "segments")
    sortable.show(
        table, fields, key="segments", title=_("Segments"), selected=selected, on_pick=select
    )
    hopeful = _(
        "The tree chose these segments to fit its training rows, so on new rows the best and the"
        " worst tend to be less extreme."
    )
    untested = _("A test file on the Evaluate page adds a column that checks this.")
    st.caption(escape(sentences(hopeful, unseen if "held_out_rows" in found else untested)))


def _segments(tree: engine.Tree) -> tuple[pd.DataFrame, str]:
    """The segments, and a sentence on which rows had no say in the tree."""
    frame = workspace.frame()

    def tested_on(file: workspace.Source | None) -> pd.DataFrame:
        test = upload.rows_of(file) if file else None
        return workspace.remember_briefly(
            ("segments", tree, file, language()),
            lambda: engine.segments(tree, frame, test, translate),
        )

    idle_file = None if tree.parts.needs_validation else workspace.choices().validation
    if file := workspace.table_state().test_file or idle_file:
        try:
            return tested_on(file), _("The unseen rows are those of {file}.", file=file.name)
        except engine.InputError as error:
            st.caption(escape(_("The segments cannot be checked on {file}.", file=file.name)))
            feedback.show(error)
    return tested_on(None), _("The unseen rows are those that were set aside.")


def _fields(tree: engine.Tree, found: pd.DataFrame) -> dict[str, Field]:
    """The columns to show, in order, by their names in `engine.segments`."""
    weighted = tree.settings.weights is not None
    rows = partial(fixed, digits=0 if (found["rows"].round(6) % 1 == 0).all() else 1)
    fields = {
        "segment": Field("#", str),
        "name": Field(_("Segment name")),
        "rule": Field(_("Rule")),
        "rows": Field(_("Weight") if weighted else _("Rows"), rows),
        "share": Field(_("Share of rows"), percent),
        **(_for_classes(tree) if tree.classes else _for_numbers(tree)),
        "held_out_rows": Field(_("Unseen weight") if weighted else _("Unseen rows"), rows),
    }
    return {name: field for name, field in fields.items() if name in found}


def _for_classes(tree: engine.Tree) -> dict[str, Field]:
    rate = _("The share of the segment's rows that have the class it predicts.")
    if tree.positive is not None:
        name = engine.as_text(tree.classes[tree.positive])
        rate = _("The share of the segment's rows that are “{name}”.", name=name)
    interval = _("An end of the rate's 95% interval (Wilson).")
    captured = _("The share of all that class's rows that are in the segment.")
    return {
        "rate": Field(_("Rate"), percent, rate, has_bars=True),
        "low": Field(_("Low"), percent, interval),
        "high": Field(_("High"), percent, interval),
        "lift": Field(_("Lift"), "{:.2f}×".format, _("The rate, divided by the whole table's.")),
        "captured": Field(_("Captured"), percent, captured),
        "prediction": Field(_("Prediction")),
        "held_out_rate": Field(_("Unseen rate"), percent),
    }


def _for_numbers(tree: engine.Tree) -> dict[str, Field]:
    """A model tree's leaf predicts by an equation, so the range of its rows would mislead."""
    write = _in_unit(tree.target, spread=tree.summary(0).impurity ** 0.5)
    by_hand = not tree.parts.linear and any(tree.is_leaf[node] for node in tree.answers)
    most = _("Most of the segment's rows (80%) lie between Low and High.")
    ends = {"low": Field(_("Low"), write, most), "high": Field(_("High"), write, most)}
    return {
        "mean": Field(_("Mean"), write),
        **({} if tree.parts.linear else ends),
        **({"prediction": Field(_("Prediction"), write)} if by_hand else {}),
        "held_out_mean": Field(_("Unseen mean"), write),
    }


def _in_unit(column: engine.Column, spread: float) -> Callable[[float], str]:
    """Writes numbers in the column's unit, all with the same decimals so that they line up."""
    one = re.fullmatch(r"(\D*)(1|100)(\D*)", wording.number(1, None, column))  # 100 in percent
    before, scale, after = (one[1], int(one[2]), one[3]) if one else ("", 1, "")
    decimals = max(2 - math.floor(math.log10(scale * spread or 1)), 0)
    return lambda number: f"{before}{fixed(scale * number, decimals)}{after}"
