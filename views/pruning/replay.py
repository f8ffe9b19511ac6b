"""The replay of pruning, with the comparison of the step on show written out beside it."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import engine
from engine.render.i18n import _
from engine.render.text import escape
from engine.render.worked import Text, comparison, words
from views import feedback, viewer, worked, workspace
from views.pruning import alpha


def switch(tree: engine.Tree) -> bool:
    """Whether to replay. Only homework, or a link to a pruning step, opens on the replay."""
    result_only = workspace.table_state().result_only
    usual = tree.is_homework or workspace.tree_state().pruning_step is not None
    return st.toggle(
        _("Replay the pruning"),
        **workspace.bound(
            "replay pruning",
            usual if result_only is None else not result_only,
            lambda on: workspace.set_table_state(result_only=not on),
        ),
    )


@feedback.fragment
def show(tree: engine.Tree, beside: DeltaGenerator, height: int) -> None:
    """A step reruns this alone, so the controls and the curve are not drawn again."""
    start = workspace.tree_state().pruning_step or opening_step(tree)
    at = viewer.replay_pruning(tree, key="pruning-replay", start=start, height=height)
    workspace.set_tree_state(pruning_step=at.step)

    verdict, *working = comparison(tree, at.step - 1, alpha.unit_of(tree))
    assert isinstance(verdict, Text)
    place = escape(words.place(tree.grown, at.node))
    with beside.container(key="comparison", gap="xsmall"):
        st.markdown(f"**{escape(verdict.text)}**  \n:gray[:small[{place}]]")
        worked.write(working)


def opening_step(tree: engine.Tree) -> int:
    """The first; but under cost-complexity the last cut, so that the picture follows alpha."""
    if not tree.pruning or tree.pruning.method != "cost_complexity":
        return 1
    return max(sum(step.verdict == "cut" for step in tree.pruning.steps), 1)
