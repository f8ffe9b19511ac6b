"""A homework table is offered edits and firmness only in a tab, until one is asked for."""

import streamlit as st

from engine.render.i18n import _
from views import workspace
from views.tree import firmness


def tab() -> None:
    state = workspace.table_state()
    about = _("Cut, split or name any branch by hand.")
    if _offer(_("Edit the tree"), ":material/edit:", about, state.editing_tree):
        workspace.set_table_state(editing_tree=True)
        st.rerun()  # the whole page, and not only the fragment
    about = _("See how often resamples of the rows choose the same splits.")
    if _offer(_("How firm is it?"), ":material/casino:", about, state.firmness):
        workspace.set_table_state(firmness=True)
        st.rerun()


def _offer(label: str, icon: str, about: str, is_on: bool) -> bool:
    with st.container(horizontal=True, vertical_alignment="center"):
        pressed = st.button(label, icon=icon, disabled=is_on, width=180)
        st.caption(about)
    return pressed


def switches() -> None:
    """One for each that is on, to turn it off again."""
    state = workspace.table_state()
    if state.firmness:
        firmness.switch()
    if state.editing_tree:
        st.toggle(
            _("Edit the tree"),
            **workspace.bound(
                "edit the tree", True, lambda on: workspace.set_table_state(editing_tree=on)
            ),
        )
