"""The switch "How firm is it?", and what it adds to the Tree page."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import engine
from engine.render import firmness as words
from engine.render.charts import firmness as charts
from engine.render.i18n import _, sentences
from engine.render.text import escape
from views import feedback, titles, viewer, workspace
from views.teaching import presentation

BAR = 56  # pixels that the sentence takes from the picture
CAPTION = 52  # and that the titles of two trees do


def switch() -> None:
    st.toggle(
        _("How firm is it?"),
        **workspace.bound(
            "firmness",
            workspace.table_state().firmness,
            lambda on: workspace.set_table_state(firmness=on),
        ),
    )


def bar(tree: engine.Tree) -> engine.TreeFirmness | None:
    """If the switch is on, say what holds, offer a resample and return the tree's firmness."""
    firm = None
    if not workspace.table_state().firmness:
        return firm
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(), feedback.shown():
            firm = workspace.remember(
                ("firmness", tree), lambda: engine.firmness(tree, workspace.frame())
            )
            st.markdown(escape(words.summary(firm)), help=escape(words.method(tree)))
        st.button(_("Resample"), "resample", icon=":material/casino:", on_click=_next_resample)
    return firm


def resample() -> int:
    """The number of the resample that is on show, or 0."""
    return workspace.tree_state().resample if workspace.table_state().firmness else 0


def _next_resample() -> None:
    workspace.set_tree_state(resample=resample() + 1)


def of_node(firm: engine.TreeFirmness, node: int) -> None:
    with st.container(border=True, key="node-firmness", gap="xsmall"):
        if node not in firm:
            st.caption(words.at_leaf(firm, node))
            return
        split = firm[node]
        colour = "orange" if split.is_shaky else "gray"
        label = "≈ " * split.is_shaky + words.label(split)
        st.markdown(f":{colour}-badge[{label}] {escape(words.verdict(split))}")
        if split.same < split.resamples:
            presentation.chart(charts.chart(split), alt=_("What the resamples choose here"))
        if remarks := words.remarks(firm, node):
            st.caption(escape(remarks))


def original_title(tree: engine.Tree) -> None:
    with _title_row():
        _title(_("Your tree"), tree, _("Grown from the table as it is."))


def resampled(tree: engine.Tree, height: int) -> None:
    """The tree that the same settings give on the resample that is on show."""
    with _title_row():
        title = st.container()
        st.button(
            _("Close"),
            "close resample",
            type="tertiary",
            on_click=lambda: workspace.set_tree_state(resample=0),
        )
    with feedback.shown():
        seed = resample()
        other = workspace.remember_briefly(
            ("resampled", tree, seed),
            lambda: engine.resampled(tree, workspace.frame(), seed, workspace.validation_for(tree)),
        )
        by_hand = bool(tree.settings.forced or tree.settings.edits)
        note = sentences(words.beside(tree, other), _("It has no choices by hand.") * by_hand)
        with title:
            _title(_("Resample {number}", number=seed), other, note)
        viewer.browse(other, key="resampled", height=height)


def _title_row() -> DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="center")


def _title(name: str, tree: engine.Tree, note: str) -> None:
    st.markdown(f"**{name}** · {titles.size(tree)}  \n:small[{escape(note)}]")
