"""Where a table comes from: a file, pasted cells, the keyboard or the gallery."""

from dataclasses import replace
from typing import Any

import streamlit as st

import engine
from engine.data.reading import is_project
from engine.render.i18n import _
from engine.render.text import escape
from views import samples, sharing, upload, workspace
from views.data import recent
from views.workspace import Source

KEY = "table"


def _read(source: Source) -> None:
    if not is_project(source.data or b""):
        workspace.table_of(source)


def _open(source: Source) -> None:
    if is_project(data := source.data or b""):
        sharing.open_project(data)
    else:
        workspace.open_file(source.name, data, source.options)


def reread(**fields: Any) -> None:
    """Read the same file with these options changed."""
    source = workspace.choices().source
    changed = replace(source, options=replace(source.options, **fields))
    upload.offer(KEY, changed, workspace.table_of, workspace.read_as)


def open_sheet(name: str) -> None:
    if (book := workspace.workbook()) and not workspace.reopen_sheet(name):
        sheet = Source(workspace.choices().source.name, book.data, engine.ReadOptions(sheet=name))
        upload.offer(KEY, sheet, workspace.table_of, workspace.read_as)


def own_table() -> None:
    label = _("Your table or project: CSV, Excel, ODS, Parquet, ARFF, Orange, SPSS, Stata or SAS")
    upload.uploader(KEY, label, _read, _open)
    with st.container(horizontal=True):
        if st.button(_("Paste cells"), icon=":material/content_paste:", width="stretch"):
            st.dialog(_("Paste cells"), width="medium")(_paste)()
        st.button(_("Type a table"), icon=":material/edit:", width="stretch", on_click=_start)
    recent.tables()


def _paste() -> None:
    with st.form("paste", border=False):
        cells = st.text_area(
            _("Copy the cells in your spreadsheet, with their column names, and paste them here."),
            height=260,
        )
        if st.form_submit_button(_("Use these cells"), type="primary"):
            source = Source(_("Pasted cells"), cells.encode(errors="replace"))
            upload.offer(KEY, source, workspace.table_of, _open)
            st.rerun()


def _start() -> None:
    starter = _("sky,wind,walk\nsunny,calm,yes\nrainy,calm,yes\nrainy,strong,no")
    workspace.open_file(_("Typed table"), starter.encode())
    workspace.set_table_state(editing=True, predicts_last=True, likely_targets=())
    workspace.mark_saved()  # nothing has been typed yet


def gallery() -> None:
    listed = {sample.name: sample for sample in samples.gallery()}
    shown = workspace.sample()
    st.markdown(_("Or start from a sample"))
    with st.container(height=390, key="gallery"):
        st.radio(
            _("Samples"),
            list(listed),
            index=None,
            format_func=lambda name: escape(listed[name].title),
            captions=[escape(sample.teaches) for sample in listed.values()],
            label_visibility="collapsed",
            **workspace.bound(
                "sample choice", shown.name if shown else None, workspace.open_sample
            ),
        )
