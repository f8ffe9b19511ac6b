"""The explanation of one node, beside the tree. `show` is only its three parts in a row."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

import engine
from engine import Candidate, Explanation, Tree
from views import feedback, i18n, worked, workspace
from views.i18n import _, pgettext, sentences
from views.panel import tabs
from views.panel.candidates import ranking
from views.text import escape
from views.workspace.values import Order

__all__ = ["details", "explained", "heading", "ranking", "show"]


def show(
    tree: Tree, node_id: int, *, key: str, seen: int | None = None, order: Order = "depth"
) -> None:
    """With `seen`, the plot shows the tree as it stands after so many steps in this order."""
    st.html(Path(__file__).with_name("panel.css"))
    with st.container(key=f"panel-{key}", gap="xsmall"), feedback.refusals():
        node = explained(tree, node_id)
        heading(tree, node)
        with st.container():  # always there, so that the tabs keep their place at a leaf
            candidate = ranking(node, key=key)
        details(tree, node, candidate, key=key, seen=seen, order=order)


def explained(tree: Tree, node_id: int) -> Explanation:
    return workspace.remember(
        ("explanation", tree, node_id), lambda: engine.explain(tree, workspace.frame(), node_id)
    )


def heading(tree: Tree, node: Explanation) -> None:
    """Where the node is, and why it splits or stops."""
    reason, *more = map(escape, worked.verdict(tree, node))
    lines = [f":gray[{escape(worked.whereabouts(tree, node))}]", f"**{reason}** {sentences(*more)}"]
    st.markdown("  \n".join(lines))


def details(
    tree: Tree,
    node: Explanation,
    candidate: Candidate | None,
    *,
    key: str,
    seen: int | None = None,
    order: Order = "depth",
) -> None:
    """The tabs. Only the open one is computed."""
    contents: dict[str, Callable[[], None]] = {
        _("Arithmetic"): lambda: tabs.arithmetic(tree, node, candidate),
        _("Thresholds"): lambda: tabs.thresholds(tree, node, candidate),
        pgettext("tab", "Rows"): lambda: tabs.rows(node),
        _("Plot"): lambda: tabs.plot(tree, seen, order, key),
        _("LaTeX"): lambda: tabs.latex(tree, node),
    }
    opened = i18n.tabs(list(contents), f"{key}-tab")
    for tab, fill in zip(opened, contents.values(), strict=True):
        if tab.open:
            with tab:
                fill()
