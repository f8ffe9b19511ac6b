"""The whole tree: click a node for its rule, its rows and its reasons, or to edit it."""

from functools import partial

import streamlit as st

import engine
from engine.export.rulebook import conclusion
from engine.export.segments import segment_numbers
from engine.render import text
from engine.render.i18n import _, translate
from views import feedback, navigation, panel, titles, viewer, workspace
from views.data import checkup
from views.panel import rows
from views.teaching import presentation
from views.tree import editor, edits, extras, firmness, importance, left_out, segments
from views.tree.leaves import how_many_leaves

navigation.guard()


def show_heading(tree: engine.Tree) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(gap=None):
            titles.show(*titles.method(), titles.size(tree))
            left_out.show(tree)
        if tree.is_homework:
            extras.switches()
        else:
            firmness.switch()
            how_many_leaves(tree)


def show_rule(tree: engine.Tree, node: int) -> None:
    if node == 0:
        st.caption(_("This is the root, where every row starts. Click any node to see its rule."))
        return
    rule = engine.rule_for(tree, node)
    slots = {
        "premise": text.escape(rule.premise(translate, most=12)),
        "target": text.escape(tree.target.name),
        "prediction": text.escape(conclusion(tree, rule)),
    }
    with st.container(border=True, key="rule", gap="xsmall"):
        if rule.name:
            st.markdown(f"**{text.escape(rule.name)}**")
        st.markdown(
            _("**If** {premise}, **then** {target} = {prediction}", **slots)
            if tree.is_leaf[node]
            else _("**Rows where** {premise}", **slots)
        )
        if not tree.is_homework:
            number = segment_numbers(tree)[node]
            with st.container(horizontal=True, vertical_alignment="center"):
                if number:
                    st.badge(_("Segment {number}", number=number), color="violet")
                rows.download(tree, node, "rule rows", f"segment-{number}" if number else "node")


def last_selected(tree: engine.Tree) -> int:
    node = workspace.tree_state().selected
    return node if node in tree.ids else 0


def show_details(tree: engine.Tree, node: int, firm: engine.TreeFirmness | None) -> None:
    with st.container(gap="xsmall"):
        if workspace.table_state().editing_tree or not tree.is_homework:
            editor.show(tree, node)
        edits.show(tree)
        show_rule(tree, node)
        if firm:
            firmness.of_node(firm, node)
    panel.show(tree, node, key="node", more=extras.tab if tree.is_homework else None)


@st.fragment
def explore(tree: engine.Tree) -> None:
    with st.container():  # always there, so that the picture keeps its place
        firm = firmness.bar(tree)
    height = presentation.height(640 if tree.is_homework else 600)
    height -= firmness.BAR * workspace.table_state().firmness
    widths = [3, 2] if tree.is_homework else [2, 1]
    if resampling := firmness.resample():
        height, widths = height - firmness.CAPTION, [1, 1]
    picture, beside = st.columns(widths, gap="medium")
    with feedback.refusals():
        with picture:
            if resampling:
                firmness.original_title(tree)
            shaky = firm.shaky if firm else ()
            node = viewer.browse(
                tree, key="tree", height=height, start=last_selected(tree), shaky=shaky
            )
            workspace.set_tree_state(selected=node)
        # The segments follow at once, so the details are no taller than the picture.
        if not (tree.is_homework or resampling):
            beside = beside.container(height=height, border=False, key="details")
        with beside:
            if resampling:
                firmness.resampled(tree, height)
            else:
                show_details(tree, node, firm)
        if not tree.is_homework:
            segments.show(tree, node, partial(viewer.select, "tree"))


tree = workspace.tree()
show_heading(tree)
checkup.leaks(tree)
explore(tree)
importance.show(tree)
