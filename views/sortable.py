"""A table of results that can be sorted, and whose rows can be picked.

Streamlit's grid gives all rows one height, cannot write a number with its column's unit, and
reaches a screen reader late. So this is a plain HTML table. The server sorts and writes the cells.
"""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
import streamlit as st

from engine.render.i18n import _
from engine.render.picture import assets

MOST_ROWS = 300

_SCRIPT = assets.elements() + Path(__file__).with_suffix(".js").read_text("utf-8")
_STYLE = Path(__file__).with_suffix(".css").read_text("utf-8")


class Field(NamedTuple):
    title: str
    write: Callable[[Any], str] | None = None  # for a number; text is shown as it is
    meaning: str = ""
    has_bars: bool = False


def show(
    table: pd.DataFrame,
    fields: Mapping[str, Field],
    *,
    key: str,
    title: str,
    selected: int | None = None,
    on_pick: Callable[[int], None] | None = None,
) -> None:
    """Show the columns that `fields` names. A row goes by its number in the table's index."""
    order = st.session_state.get(key, {}).get("order")
    if order and order["by"] in fields:
        table = table.sort_values(order["by"], ascending=order["rising"], kind="stable")
    shown = table[(pd.RangeIndex(len(table)) < MOST_ROWS) | (table.index == selected)]

    def picked() -> None:
        if on_pick and (row := st.session_state[key]["picked"]) in table.index:
            on_pick(int(row))

    data = {
        "title": title,
        "columns": [_column(table[name], shown[name], field) for name, field in fields.items()],
        "rows": shown.index.tolist(),
        "order": order,
        "selected": selected,
        "canPick": on_pick is not None,
    }
    component = st.components.v2.component("sortable", js=_SCRIPT, css=_STYLE)
    component(key=key, data=data, on_order_change=lambda: None, on_picked_change=picked)
    if len(shown) < len(table):
        st.caption(
            _(
                "Rows shown: {shown} of {count:,}. Click a heading to sort them all.",
                shown=len(shown),
                count=len(table),
            )
        )


def _column(whole: pd.Series, shown: pd.Series, field: Field) -> dict[str, Any]:
    write = field.write or str
    return {
        "name": whole.name,
        "title": field.title,
        "meaning": field.meaning,
        "isNumber": field.write is not None,
        "cells": ["–" if pd.isna(value) else write(value) for value in shown.tolist()],
        "bars": (shown / whole.max()).fillna(0).tolist() if field.has_bars else None,
    }
