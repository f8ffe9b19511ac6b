"""A random forest on the same folds, on request. Over two columns, its vote is drawn too."""

import streamlit as st

import engine
from engine.evaluation import Yardstick
from engine.explanation import surface
from engine.render.charts import fits
from engine.render.charts.layers import Layers
from engine.render.evaluation.forest import verdict
from engine.render.i18n import _, language, ngettext, sentences
from engine.render.measures import NAMES, figure
from engine.render.text import escape
from views import feedback, workspace
from views.teaching import presentation
from views.workspace.state import Scoring


def switch() -> bool:
    return st.toggle(
        _("Compare with a forest"),
        help=_(
            "A random forest lets 100 trees vote. It often predicts better than one tree, but "
            "cannot be read. See how much you give up by keeping one."
        ),
        **workspace.bound(
            "score a forest",
            workspace.table_state().forest,
            lambda on: workspace.set_table_state(forest=on),
        ),
    )


def show(own: engine.Evaluation, scoring: Scoring) -> Yardstick | None:
    """None if the forest is refused, which leaves the rest of the page as it was."""
    yardstick, tree = None, workspace.tree()
    with feedback.shown():
        yardstick = workspace.remember(
            ("forest", workspace.choices(), scoring),
            lambda: engine.against_forest(
                own,
                workspace.frame(),
                workspace.target(),
                validation=workspace.validation_for(tree),
            ),
        )
        # The scored trees never ask about a group column, so they may have had only one.
        if len(tree.columns) == 2 and tree.settings.ignore == own.settings.ignore:
            _show_votes(yardstick, tree)
    return yardstick


def show_verdict(yardstick: Yardstick) -> None:
    st.info(verdict(yardstick, workspace.tree().target, escape), icon=":material/forest:")


def for_homework(own: engine.Evaluation, scoring: Scoring) -> None:
    """The switch comes only after the other algorithms, or with a link that has it on."""
    offered = workspace.tree_state().compared_by == scoring or workspace.table_state().forest
    if offered and switch() and (yardstick := show(own, scoring)):
        show_verdict(yardstick)


def _show_votes(yardstick: Yardstick, tree: engine.Tree) -> None:
    sizes, measure = tuple(yardstick.by_size), yardstick.measure
    charts = workspace.remember(("votes", tree, language()), lambda: _charts(tree, sizes))
    for column, size, chart in zip(st.columns(len(sizes)), sizes, charts, strict=True):
        title = ngettext("{n} tree", "{n} trees", size)
        score = escape(figure(yardstick.by_size[size][measure].tree.value, measure, tree.target))
        with column, st.container(gap="xsmall"):
            st.markdown(f"**{title}** · {_(NAMES[measure].held_out)} {score}")
            presentation.chart(chart, alt=_("What the trees answer together, with the rows"))
    resampled = _(
        "Each of these trees is grown in full on its own resample of the rows, so the first is not "
        "your tree."
    )
    faint = [_("Where the colour is faint, the vote is close.")] if tree.classes else []
    st.caption(sentences(resampled, *faint))


def _charts(tree: engine.Tree, sizes: tuple[int, ...]) -> list[Layers]:
    frame = workspace.frame()
    trees = engine.fit_forest(frame, workspace.target(), max(sizes), tree.settings).trees
    data = surface.sample(tree, frame)
    x, y = (surface.Axis.of(trees[0], data, column, 2).finer() for column in (0, 1))
    return [fits.votes(trees[:size], tree, data, x, y) for size in sizes]
