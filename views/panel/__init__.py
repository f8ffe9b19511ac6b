"""The explanation of one node, beside the tree."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import Candidate, Explanation, Tree
from engine.render.i18n import _, pgettext, sentences
from engine.render.text import escape
from engine.render.worked import answer, verdict, whereabouts, words
from engine.tree import Order
from views import feedback, language, worked, workspace
from views.panel import code, effect, rows, tabs, what_if
from views.panel.candidates import ranking

__all__ = ["arithmetic", "box", "details", "heading", "ranking", "show", "style"]


def show(
    tree: Tree,
    node_id: int,
    *,
    key: str,
    seen: int | None = None,
    order: Order = "depth",
    more: Callable[[], None] | None = None,
) -> None:
    """With `seen`, it is part of a replay: the plot shows the tree as it stands after so many
    steps in this order, and a split can be forced. `more` fills a last tab."""
    replaying = seen is not None
    with box(key), feedback.refusals():
        node = workspace.explanation(tree, node_id)
        with st.container():  # these two are always there, so that the tabs keep their place
            if replaying:
                effect.show()
        with st.container(gap="xsmall"):
            heading(tree, node)
            if replaying:
                what_if.ties(tree, node)
            candidate = ranking(node, key=key)
        details(tree, node, candidate, key=key, node_id=node_id, seen=seen, order=order, more=more)


def style() -> None:
    st.html(Path(__file__).with_name("panel.css"))


def box(key: str) -> DeltaGenerator:
    """A container that is as tall as the window, and scrolls by itself."""
    style()
    return st.container(key=f"panel-{key}", gap="xsmall")


def heading(tree: Tree, node: Explanation) -> None:
    """Where the node is, and why it splits or stops."""
    reason, *more = map(escape, verdict(tree, node))
    lines = [f":gray[{escape(whereabouts(tree, node))}]", f"**{reason}** {sentences(*more)}"]
    st.markdown("  \n".join(lines))


def arithmetic(tree: Tree, node: Explanation, candidate: Candidate | None, key: str = "") -> None:
    """A candidate's sums, and those behind the node's answer. At a leaf, the answer comes first."""
    sums = answer(*words.standing(tree, node))
    is_leaf = node.pruned or not node.winner
    if sums and is_leaf:
        worked.write(sums, f"answer{key}")
    tabs.arithmetic(tree, node, candidate, key)
    if sums and not is_leaf:
        worked.write(sums, f"answer{key}")


def _thresholds(tree: Tree, node: Explanation, candidate: Candidate | None) -> None:
    if candidate and (counting := words.counting(tree)):
        st.caption(escape(counting))
    tabs.thresholds(tree, node, candidate)


def details(
    tree: Tree,
    node: Explanation,
    candidate: Candidate | None,
    *,
    key: str,
    node_id: int | None = None,
    seen: int | None = None,
    order: Order = "depth",
    editable: bool = True,
    more: Callable[[], None] | None = None,
) -> None:
    """The tabs. Only the open one is computed.

    `node_id` is the node in `tree`, if subtree raising may have moved it from where it was grown.
    """
    in_tree = node.node.id if node_id is None else node_id
    contents: dict[str, Callable[[], None]] = {
        _("Arithmetic"): lambda: arithmetic(tree, node, candidate),
        _("Thresholds"): lambda: _thresholds(tree, node, candidate),
        pgettext("tab", "Rows"): lambda: rows.tab(tree, in_tree, key),
        _("Plot"): lambda: tabs.plot(tree, seen, order, key),
        _("LaTeX"): lambda: worked.latex(tree, node),
    }
    if editable and seen is not None:  # in practice, the download would give the answers away
        contents[_("Code")] = lambda: code.tab(tree, node)
        contents[_("What if")] = lambda: what_if.tab(tree, node)
    if more:
        contents[pgettext("tab", "More")] = more
    language.tabs(contents, f"{key}-tab")
