"""Watch the tree grow a node at a time, with the arithmetic behind each decision."""

import streamlit as st

from views import handout, names, navigation, panel, viewer, workspace
from views.i18n import _
from views.text import escape

navigation.guard()

ORDERS = {"depth": _("Depth first"), "level": _("Level by level")}


@st.fragment
def replay() -> None:
    """A step reruns this alone."""
    order = workspace.order()
    picture, explanation = st.columns([11, 9], gap="medium")
    with picture:
        at = viewer.replay_growth(
            tree, key="steps", order=order, start=workspace.step() or 1, height=625
        )
    workspace.set_step(at.step)
    if st.query_params.get("step", str(at.step)) != str(at.step):
        del st.query_params["step"]  # the address no longer says what is on show
    with explanation:
        panel.show(tree, at.node, key="steps", seen=at.step, order=order)


tree, notes = workspace.tree(), workspace.notes()
with st.container(horizontal=True, vertical_alignment="center"):
    st.markdown(f"**{escape(names.headline())}**", width="stretch")
    if tree.n_nodes < tree.grown.n_nodes and st.toggle(
        _("Before pruning"),
        **workspace.bound(
            "unpruned", notes.get("unpruned", False), lambda on: notes.update(unpruned=on)
        ),
    ):
        tree = tree.grown
    st.segmented_control(
        _("Order"),
        list(ORDERS),
        format_func=ORDERS.__getitem__,
        required=True,
        label_visibility="collapsed",
        **workspace.bound("order", workspace.order(), workspace.set_order),
    )
    with st.popover(_("Worked solution"), icon=":material/description:"):
        handout.buttons(workspace.tree())
replay()
