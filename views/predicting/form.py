"""The fields for one row: only those that its way through the tree asks for."""

import random
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

import engine
from engine.data.dataset import encode_column
from engine.data.spelling import tried
from engine.render.i18n import _
from engine.render.text import escape
from views import workspace
from views.workspace.state import Cell

Row = dict[str, Cell]
Cells = dict[tuple[str, str], Cell]  # by the column's name and kind

MOST_OPTIONS = 1_000  # any other value can still be typed
MOST_IN_VIEW = 7  # fields; more of them scroll


def fill_in(tree: engine.Tree, table: pd.DataFrame | None, height: int) -> Row:
    """The row, which starts as the table's first. Columns that are not asked for are blank."""
    columns = list(tree.asked)

    def row_at(position: int | None) -> Cells:
        blank = table is None or position is None
        return {_key(c): None if blank else _cell(table, position, c) for c in columns}

    with st.container(horizontal=True, gap="xsmall"):
        if table is not None and st.button(_("Random row"), icon=":material/casino:", size="small"):
            _store(row_at(random.randrange(len(table))))
        if st.button(_("Clear"), icon=":material/backspace:", size="small"):
            _store(row_at(None))
    # The first row is not stored, so that a link to an untouched page stays short.
    cells = row_at(0) | dict(workspace.table_state().row_to_predict)
    row: Row = dict.fromkeys(column.name for column in columns)
    asked = _on_the_way(tree, {c.name: _readable(c, cells[_key(c)]) for c in columns})
    with st.container(height=height if len(asked) > MOST_IN_VIEW else "content", border=False):
        return row | {c.name: _understood(c, _field(c, cells[_key(c)])) for c in asked}


def _on_the_way(tree: engine.Tree, row: Row) -> list[engine.Column]:
    """The columns that this row is asked about, in that order, and then those of its equations."""
    ends = tree.apply(pd.DataFrame([row], dtype=object)).node.tolist()
    reached = tree.subtree_sums(np.isin(np.arange(tree.size), ends)) > 0
    places = tree.splits.column[tree.ids[reached[tree.ids]]]
    asked = [tree.columns[i] for i in pd.unique(places[places >= 0])]
    if tree.parts.linear:
        equations = filter(None, (tree.summary(end).equation for end in ends))
        asked += [term.column for equation in equations for term in equation.terms]
    return list({column.name: column for column in asked}.values())


def _readable(column: engine.Column, cell: Cell) -> Cell:
    """A cell that cannot be read counts as blank for the way, so that its field stays on show."""
    typed = _understood(column, cell)
    is_label = column.kind == "category" and engine.as_text(typed) in column.codes
    return typed if is_label or tried(column.reader, typed) is not None else None


def _key(column: engine.Column) -> tuple[str, str]:
    """A field for numbers takes no sign such as $ or %, so those are typed as text."""
    formatted = column.kind == "number" and column.spelling and column.spelling.is_formatted
    return column.name, "text" if formatted else column.kind


def _cell(table: Any, position: Any, column: engine.Column) -> Cell:
    (x,) = encode_column(table.iloc[[position]], column).tolist()
    if pd.isna(x) or (column.values and x < 0):
        return None
    if column.kind == "category":
        return engine.as_text(column.values[int(x)])
    return float(x) if _key(column)[1] == "number" else column.written(x)


def _store(cells: Cells) -> None:
    typed = {key: None if value == "" else value for key, value in cells.items()}
    workspace.set_table_state(row_to_predict={**workspace.table_state().row_to_predict, **typed})


def _field(column: engine.Column, value: Cell) -> Cell:
    name, kind = _key(column)
    common = workspace.bound(f"cell {kind} {name}", value, lambda new: _store({(name, kind): new}))
    common["placeholder"] = _("blank")
    if kind == "number":
        st.number_input(escape(name), value=None, step=1.0, format="%.15g", **common)
    elif kind == "category":
        options = list(column.codes)[:MOST_OPTIONS]
        st.selectbox(escape(name), options, index=None, accept_new_options=True, **common)
    else:
        st.text_input(escape(name), value=None, help=_hint(column), **common)
    return value


def _hint(column: engine.Column) -> str | None:
    if column.kind == "date":
        example = (column.spelling and column.spelling.example) or "2024-12-31"
        return escape(_("A date such as {example}", example=example))
    if column.kind == "time":
        return _("A time such as {example}", example=column.written(49_500))
    return None


def _understood(column: engine.Column, typed: Cell) -> Cell:
    """None for a word for blank, and the table's own label for another spelling of it."""
    if typed is None:
        return None
    try:
        read = typed if typed in column.codes else column.reader(typed)
    except ValueError:
        return typed  # predicting says what is wrong with it
    if read is None:
        return None
    return column.values[column.codes[read]] if read in column.codes else typed
