"""The table on show: its first rows, and its columns with their kinds."""

from typing import Any

import pandas as pd
import streamlit as st

import engine
from engine.data.encoding import encoded
from engine.data.writing import is_month
from engine.render.i18n import _
from engine.render.text import escape
from views import workspace
from views.data.sources import reread

PREVIEW_ROWS = 1_000
MOST_ORDERS, MOST_LABELS = 50, 1_000


def set_kind(name: str, kind: str) -> None:
    """The kind "ordered" is categories with an order, which starts as their natural one."""
    options = workspace.choices().source.options
    orders = {column: order for column, order in options.orders if column != name}
    if kind == "ordered":
        kind, orders[name] = "category", ()
    reread(kinds=tuple({**dict(options.kinds), name: kind}.items()), orders=tuple(orders.items()))
    if kind != "category" and name in (listed := workspace.settings().categorical):
        workspace.adjust(categorical=tuple(c for c in listed if c != name))


def formats(rows: pd.DataFrame) -> dict[str, Any]:
    """Numbers with all their digits, and dates without a time if none has one."""
    config = {
        name: st.column_config.NumberColumn(format="%.15g") for name in rows.select_dtypes("number")
    }
    for name, dates in rows.select_dtypes("datetime").items():
        if dates.equals(dates.dt.normalize()):
            config[name] = st.column_config.DateColumn(format="YYYY-MM-DD")
    return {str(name): column for name, column in config.items()}


def show_rows(rows: pd.DataFrame, most_height: int, alt: str | None = None) -> None:
    """Rows of the table. Percentages are shown as such, and still sort as numbers."""
    spellings, config = workspace.table().spellings, formats(rows)
    rows = rows.copy()
    for name in rows.select_dtypes("number"):
        if (spelling := spellings.get(str(name))) and spelling.is_percent:
            rows[name] = rows[name] * 100.0
            config[str(name)] = st.column_config.NumberColumn(format="%.14g%%")
    st.dataframe(
        rows,
        column_config=config,
        placeholder="",
        row_height=28,
        height=min(28 * len(rows) + 38, most_height),
        alt=alt,
    )


def preview() -> None:
    frame = workspace.frame()
    head = frame[:PREVIEW_ROWS]
    labels = dict.fromkeys(head.select_dtypes("category").columns, "str")
    head = head.astype(labels).set_axis(range(1, len(head) + 1))
    for column in workspace.table().columns:
        if column.kind == "time" or (column.spelling and is_month(column.spelling.example)):
            head[column.name] = as_typed(head[column.name], column)
    show_rows(head, 430, alt=_("The table's rows"))
    if len(frame) > len(head):
        st.caption(_("The first {shown:,} of {rows:,} rows.", shown=len(head), rows=len(frame)))


def kinds() -> None:
    table, key = workspace.table(), f"kinds {workspace.revision()}"
    words = {
        "category": _("Category"),
        "ordered": _("Ordered category"),
        "number": _("Number"),
        "date": _("Date"),
        "time": _("Time"),
    }
    as_category = workspace.settings().categorical
    shown = workspace.remember(("profile", table), lambda: _profile(table)).assign(
        kind=[
            words["ordered" if c.ordered else "category" if c.name in as_category else c.kind]
            for c in table.columns
        ]
    )

    def change() -> None:
        for row, edit in st.session_state[key]["edited_rows"].items():
            kind = next(kind for kind, word in words.items() if word == edit["kind"])
            set_kind(table.columns[row].name, kind)

    st.caption(
        _(
            "Numbers, dates and times split at a threshold, and categories by their values. "
            "Double-click a kind to change it."
        )
    )
    st.data_editor(
        shown,
        key=key,
        on_change=change,
        hide_index=True,
        disabled=["name", "values", "blanks", "examples"],
        column_order=["name", "kind", "values", "blanks", "examples"],
        column_config={
            "name": _("Column"),
            "kind": st.column_config.SelectboxColumn(
                _("Kind"), options=list(words.values()), required=True
            ),
            "values": _("Different values"),
            "blanks": _("Blanks"),
            "examples": _("For example"),
        },
        alt=_("The columns and their kinds"),
    )
    for column in [column for column in table.columns if column.ordered][:MOST_ORDERS]:
        _order(column)


def _order(column: engine.Column) -> None:
    orders = dict(workspace.choices().source.options.orders)
    labels = list(column.codes)[:MOST_LABELS]
    picked = [label for label in orders.get(column.name, ()) if label in labels]

    def change(order: list[str]) -> None:
        reread(orders=tuple((orders | {column.name: tuple(order)}).items()))

    st.multiselect(
        escape(_("Order of “{name}”: {order}", name=column.name, order=_rising(labels))),
        sorted(labels),
        placeholder=_("To change it, pick the values from the lowest up"),
        **workspace.bound(f"order {column.name}", picked, change),
    )


def _rising(labels: list[str]) -> str:
    return " < ".join(labels if len(labels) <= 10 else [*labels[:8], "…", labels[-1]])


def as_typed(series: pd.Series, column: engine.Column) -> list[str]:
    """Cells as text that reads back the same."""
    if column.kind in ("date", "time"):
        return ["" if pd.isna(x) else column.text(x) for x in encoded(series, column).tolist()]
    return ["" if pd.isna(cell) else engine.as_text(cell) for cell in series]


def _profile(table: engine.Table) -> pd.DataFrame:
    frame = table.frame
    firsts = (series.dropna().drop_duplicates()[:4] for _name, series in frame[:200].items())
    return pd.DataFrame(
        {
            "name": frame.columns,
            "values": frame.nunique().to_numpy(),
            "blanks": frame.isna().sum().to_numpy(),
            "examples": list(map(", ".join, map(as_typed, firsts, table.columns, strict=True))),
        }
    )
