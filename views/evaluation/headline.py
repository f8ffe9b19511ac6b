"""The held-out score beside the guess and the training score, and how it was obtained."""

import streamlit as st

import engine
from engine import Evaluation
from engine.evaluation import Yardstick
from engine.render import text
from engine.render.charts import scores
from engine.render.evaluation import summary
from engine.render.evaluation.verdict import verdict
from engine.render.i18n import _, sentences
from engine.render.measures import NAMES, figure
from views import workspace
from views.evaluation import forest
from views.evaluation.measures import on_training_rows, tile
from views.teaching import presentation

BOXES = {
    "better": (st.success, "check_circle"),
    "no_better": (st.warning, "do_not_disturb_on"),
    "too_small": (st.info, "help"),
}


def show(result: Evaluation, yardstick: Yardstick | None) -> None:
    tree = workspace.tree()
    words, picture = st.columns([7, 5], gap="medium")
    with words:
        _show_figures(result, tree)
        box, icon = BOXES[result.lead.verdict]
        box(verdict(result, tree.n_leaves, text.escape), icon=f":material/{icon}:")
        if yardstick:
            forest.show_verdict(yardstick)
        if result.hindsight and result.hindsight.forced:
            st.warning(summary.hindsight(result, result.hindsight), icon=":material/visibility:")
        elif result.hindsight:
            st.caption(summary.hindsight(result, result.hindsight))
        elif (tree.edited or tree.answers) and isinstance(result.scheme, engine.SeparateTable):
            st.caption(
                _(
                    "The Tree page shows this file's figures for each segment. If they guided your "
                    "edits, this score flatters the tree."
                )
            )
        _warn_of_group(result, tree)
        if remarks := summary.remarks(result):
            st.caption(text.escape(remarks))
    with picture:
        both = result.measures[result.measure]
        many = {_("The forest"): yardstick.forest.tree} if yardstick else {}
        chart = scores.intervals(
            {_("The tree"): both.tree, **many, _("Guessing"): both.guess},
            result.measure,
            tree.target,
        )
        presentation.chart(chart, alt=_("The scores of the tree and of guessing"))
        st.caption(text.escape(sentences(summary.procedure(result), _marks(result))))


def _show_figures(result: Evaluation, tree: engine.Tree) -> None:
    measure, names = result.measure, NAMES[result.measure]
    training = on_training_rows(tree).scores
    with st.container(horizontal=True, gap="medium"):
        for each in summary.figures(result, tree.target):
            tile(*each)
        fitted = figure(training[measure], measure, tree.target) if measure in training else "–"
        tile(_(names.training), fitted)
        depth = _("depth {depth}", depth=tree.depth)
        tile(_("Your tree's leaves"), text.count(tree.n_leaves), depth)


def _warn_of_group(result: Evaluation, tree: engine.Tree) -> None:
    group = getattr(result.scheme, "group", None)
    if any(tree.columns[i].name == group for i in engine.used_columns(tree)):
        words = _(
            "Your own tree asks about “{name}”, so it is not the kind that was scored. Leave that "
            "column out on the Data page.",
            name=group,
        )
        st.warning(text.escape(words), icon=":material/group:")


def _marks(result: Evaluation) -> str:
    if isinstance(result.scheme, engine.CrossValidation) and result.scheme.time is None:
        return _(
            "The band is the 95% interval, and the ticks are the {folds} folds.",
            folds=len(result.leaves),
        )
    return _("The band is the 95% interval.")
