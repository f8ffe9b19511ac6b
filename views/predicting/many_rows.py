"""Many rows: a file comes in, and goes back out with its predictions."""

from pathlib import PurePath

import pandas as pd
import streamlit as st

import engine
from engine.data.reading.rows import open_rows
from engine.render.i18n import _, language, ngettext, series, translate
from engine.render.text import escape
from views import upload, workspace
from views.data.columns import formats
from views.downloads import table_buttons

PREVIEW_ROWS = 1_000


def many_rows(tree: engine.Tree, table: engine.Table | None) -> None:
    """`table` is the tree's training table, if there is one: new rows are read as it was."""

    def predicted(source: workspace.Source) -> tuple[pd.DataFrame, pd.DataFrame]:
        key = ("predictions", tree, source, language())
        return workspace.remember(key, lambda: _predict(tree, table, source))

    if names := [column.name for column in tree.asked]:
        st.caption(escape(_("The file needs these columns: {names}", names=series(names))))
    source = workspace.table_state().file_to_predict
    upload.file_field(
        "rows to predict",
        _("A file of new rows"),
        source,
        predicted,
        lambda new: workspace.set_table_state(file_to_predict=new),
    )
    if source is None:
        return
    cells, added = predicted(source)
    if unseen := int((added.iloc[:, -1] != "").sum()):
        warning = ngettext(
            "{n} row has a value that the tree did not see in training.",
            "{n} rows have a value that the tree did not see in training.",
            unseen,
        )
        st.warning(warning, icon=":material/warning:")
    added = added.rename(columns=lambda name: _free_name(name, cells))
    with st.container(horizontal=True, vertical_alignment="center"):
        table_buttons(pd.concat([cells, added], axis=1), f"{PurePath(source.name).stem}-predicted")
        count = ngettext("{n} row", "{n} rows", len(cells))
        st.caption(escape(" · ".join(filter(None, (source.options.sheet, count)))))
    _preview(cells[:PREVIEW_ROWS], added[:PREVIEW_ROWS])
    if len(cells) > PREVIEW_ROWS:
        st.caption(
            _(
                "This shows and sorts the first {most:,} rows. The files have them all.",
                most=PREVIEW_ROWS,
            )
        )


def _predict(
    tree: engine.Tree, table: engine.Table | None, source: workspace.Source
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The file's cells as they were sent, and the columns to add."""
    new = open_rows(source.data or b"", tree.columns, source.options, like=table)
    rows = new.read(only=[column.name for column in tree.asked])
    cells = new.as_sent()
    return cells, engine.annotate(tree, rows, translate, segment=not tree.is_homework)


def _free_name(name: str, cells: pd.DataFrame) -> str:
    while name in cells.columns:
        name = _("{name} (new)", name=name)
    return name


def _preview(cells: pd.DataFrame, added: pd.DataFrame) -> None:
    """The answers come first here, so that a wide table does not hide them."""
    percent = st.column_config.NumberColumn(format="percent")
    shares = added.iloc[:, 1:].select_dtypes("number", exclude="integer").columns
    st.dataframe(
        pd.concat([added, cells], axis=1).astype(
            dict.fromkeys(added.select_dtypes("category"), "str")
        ),
        hide_index=True,
        placeholder="",
        column_config=formats(cells) | dict.fromkeys(shares, percent),
    )
