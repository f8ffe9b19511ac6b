"""Two settings' trees side by side, with the first node at which they differ."""

import streamlit as st

import engine
from engine import teaching
from engine.render.i18n import _, translate
from engine.render.text import escape
from engine.render.worked import words
from views import feedback, navigation, panel, titles, viewer, workspace
from views.teaching import guide, rival

navigation.guard()


def show_difference(trees: list[engine.Tree], difference: tuple[int, int] | None) -> None:
    if difference is None:
        said = _("The two trees ask the same questions.")
    elif difference[0] == 0:
        said = _("⚑ The trees part at the root.")
    else:
        said = _("⚑ The trees first part at {place}.", place=words.place(trees[0], difference[0]))
    titles.show(said)


@st.fragment
def show_side(tree: engine.Tree, flagged: int | None, key: str, height: int) -> None:
    with feedback.refusals():
        node_id = viewer.browse(tree, key=key, height=height, flagged=flagged, whole=True)
        with st.container(gap="xsmall"):
            node = workspace.explanation(tree, node_id)
            panel.heading(tree, node)
            panel.arithmetic(tree, node, panel.ranking(node, key=key), key=key)
        guide.note_selection(key, moved=node_id != (flagged or 0))


def title(name: str, tree: engine.Tree) -> str:
    by_hand = [_("steered by hand")] * rival.is_steered(tree.settings)
    return " · ".join([f"**{name}**", titles.size(tree), *by_hand])


panel.style()
with st.container(horizontal=True, vertical_alignment="center"):
    summary = st.container(width="stretch")
    st.button(_("Swap the two"), icon=":material/swap_horiz:", type="tertiary", on_click=rival.swap)
left, right = (column.container(gap="xsmall") for column in st.columns(2, gap="medium"))
with left:
    headings = [st.empty()]
    rival.controls(workspace.settings(), "left", rival.set_own)
with right:
    with st.container(horizontal=True, vertical_alignment="center", key="other-heading"):
        headings.append(st.container(width="stretch").empty())
        if rival.is_steered(rival.settings()):  # no other page can reach this tree's choices
            label, icon = _("Clear choices by hand"), ":material/restart_alt:"
            st.button(label, icon=icon, type="tertiary", on_click=rival.clear_other)
    rival.controls(rival.settings(), "right", rival.set_other)

trees = [workspace.tree()]
try:
    trees.append(workspace.tree(rival.settings()))
except engine.InputError as error:  # the frame's cure would change the wrong tree
    right.error(escape(translate(error)), icon=":material/error:")
    st.stop()
difference = workspace.remember(
    ("first difference", *trees),
    lambda: teaching.first_parting(trees[0], trees[1], workspace.frame()),
)
with summary:
    show_difference(trees, difference)
height = 450 if max(tree.depth for tree in trees) > 2 else 350
sides = ((left, "left", _("Your tree")), (right, "right", _("The other tree")))
for i, (side, key, name) in enumerate(sides):
    headings[i].markdown(title(name, trees[i]))
    with side:
        show_side(trees[i], difference[i] if difference else None, key, height)
