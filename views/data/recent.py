"""The way back: to a recent table with its own choices, or to before the last change."""

import streamlit as st

from engine.render.i18n import _, ngettext
from engine.render.text import escape
from views import samples, workspace
from views.workspace.history import Recent


def undo() -> None:
    if workspace.visitor().history.changes:
        st.button(
            _("Undo"),
            "undo change",
            help=_("Take back the last change to the table or the settings"),
            icon=":material/undo:",
            type="tertiary",
            on_click=workspace.undo,
        )


def tables() -> None:
    history = workspace.visitor().history
    if not history.tables:
        return
    with st.popover(
        _("Recent tables"),
        width="stretch",
        key=f"recent tables {workspace.revision()}",  # a new key closes it
    ):
        for i, table in enumerate(history.tables):
            st.button(
                f"**{escape(_name(table))}** · {escape(_about(table))}",
                f"recent table {i} {workspace.revision()}",
                on_click=_reopen,
                args=(table,),
                type="tertiary",
                wrap=True,
            )
    st.button(
        escape(_("Back to “{name}”", name=_name(history.tables[0]))),
        key="go back",
        icon=":material/arrow_back:",
        width="stretch",
        on_click=workspace.go_back,
    )


def _reopen(table: Recent) -> None:
    workspace.reopen(table.work)


def _name(table: Recent) -> str:
    source = table.work.choices.source
    name = samples.find(source.name).title if source.data is None else source.name
    return f"{name} · {table.workbook.sheet}" if table.workbook else name


def _about(table: Recent) -> str:
    predicts = _("predicts {target}", target=table.work.choices.target)
    return f"{ngettext('{n} row', '{n} rows', table.rows)} · {predicts}"
