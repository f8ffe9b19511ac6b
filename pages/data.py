"""Choose a table, see how it was read, and say what to predict from it."""

import streamlit as st

from engine.render import text
from engine.render.i18n import _, ngettext, pgettext
from views import language, navigation, titles, upload, workspace
from views.data import checkup, columns, editor, reading, recent, roles, sources, stakes

navigation.guard()


def show_heading() -> None:
    asking = workspace.table_state().likely_targets
    rows, width = workspace.frame().shape
    about = [ngettext("{n} row", "{n} rows", rows), ngettext("{n} column", "{n} columns", width)]
    about += titles.question()
    if (sample := workspace.sample()) and sample.credit:
        about.append(sample.credit)
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(gap=None):
            st.subheader(text.escape(titles.table()), anchor=False)
            st.caption(text.escape(" · ".join(about)))
        if st.button(
            _("Watch the tree grow"),
            type="secondary" if asking else "primary",
            icon=":material/play_arrow:",
        ):
            st.switch_page(navigation.pages()["steps"])


def show_columns() -> None:
    columns.kinds()
    stakes.in_the_columns_tab()


def show_table() -> None:
    contents = {
        pgettext("tab", "Rows"): lambda: editor.show() if editor.switch() else columns.preview(),
        _("Columns"): show_columns,
        _("How it was read"): reading.controls,
    }
    language.tabs(contents, "data-tab")


with st.container():
    upload.ask(sources.KEY)
choosing, showing = st.columns([3, 7], gap="large")
with choosing:
    with st.container(horizontal=True, vertical_alignment="center", key="sources-heading"):
        st.subheader(_("From a table to a tree"), anchor=False)
        recent.undo()
    sources.own_table()
    sources.gallery()
with showing:
    with st.container():  # what comes and goes stays in here, so that the tabs keep their place
        show_heading()
        reading.sheet()
        if not editor.is_on():
            reading.notes()
            roles.ask_target()
        with st.container(horizontal=True):
            roles.target()
            roles.task()
            roles.features()
        if not editor.is_on():
            stakes.on_the_page()
            checkup.findings()
    show_table()
    if editor.is_on():  # below the cells, which must not move while one types
        reading.notes()
        roles.ask_target()
        stakes.on_the_page()
        checkup.findings()
