"""A control for each setting. Each shows the value in force, and changes it at once."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import engine
from engine.data.encoding import kind_of
from engine.learn.pruning.cost_complexity import is_tuned
from engine.render import names, text
from engine.render.i18n import N_, _, ngettext, sentences, translate
from engine.tree import HOMEWORK_ROWS
from views import workspace
from views.pruning import alpha

ABOUT = {
    "id3": N_("Takes the column with the highest information gain, with a branch per value."),
    "c45": N_("ID3 with gain ratio, which holds back columns of many values, as Li Hang has it."),
    "j48": N_(
        "Release 8, as Weka runs it: gain ratio among the columns of at least average gain, a "
        "penalty on thresholds, and its own pruning."
    ),
    "cart": N_("Always two branches: by Gini index for classes, by squared error for numbers."),
    "model_tree": N_("Predicts numbers with a linear model in each leaf, in place of a mean."),
}
ALPHA_RULES = {
    "near_best": N_("A small tree near the best"),
    "minimum": N_("The lowest error"),
    "one_se": N_("The smallest tree within one SE"),
}


def algorithm() -> None:
    current = workspace.settings().algorithm
    _buttons(_("Algorithm"), names.ALGORITHMS, "algorithm", current, _setter("algorithm"))
    st.caption(_(ABOUT[current]))


def criterion(parts: engine.Parts) -> None:
    _buttons(_("Criterion"), names.CRITERIA, "criterion", parts.criterion, _setter("criterion"))
    with st.container(horizontal=True, gap="medium", vertical_alignment="center"):
        for line in parts.scoring.formulas:
            st.markdown(rf"$\displaystyle {line}$", width="content")
    st.caption(translate(parts.scoring.meaning))


def shape(parts: engine.Parts) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _menu(_("A category splits into"), names.SPLITS, "split", parts.split)
        _menu(_("Rows with a blank are"), names.BLANKS, "blanks", parts.blanks)
        is_wanted = len(workspace.frame()) > HOMEWORK_ROWS or workspace.settings().smoothing
        if is_wanted and not parts.regression:
            _number(
                _("Smoothing"),
                "smoothing",
                workspace.settings().smoothing,
                width=100,
                help=_(
                    "Adds so many rows to each node, in its parent's class shares, but no more "
                    "than half of its own."
                ),
            )
    _thresholds(parts)


def _thresholds(parts: engine.Parts) -> None:
    def change(on: bool) -> None:
        workspace.adjust(thresholds="round" if on else "midpoint")

    columns = (cells for name, cells in workspace.frame().items() if name != workspace.target())
    if "number" in map(kind_of, columns):
        st.checkbox(
            _("Round thresholds"),
            help=_("A round threshold is the simplest number that parts the rows in the same way."),
            **workspace.bound("thresholds", parts.thresholds == "round", change),
        )


def limits(parts: engine.Parts) -> None:
    settings = workspace.settings()
    with st.container(horizontal=True):
        _number(
            _("Depth limit"),
            "max_depth",
            settings.max_depth,
            step=1,
            placeholder=_("No limit"),
            help=_("The most questions on the way to a leaf."),
        )
        _number(
            _("Rows to split"),
            "min_split",
            parts.min_split,
            help=_("A node with fewer rows than this becomes a leaf."),
        )
        _number(
            _("Rows per leaf"),
            "min_leaf",
            parts.min_leaf,
            help=_("A split needs two branches with at least this many rows."),
        )
        _number(
            _("Least gain"),
            "min_gain",
            settings.min_gain,
            step=1.0 if parts.regression else 0.01,
            help=_("A node splits only if its best score reaches this: the books' ε, or tolS."),
        )


def pruning(parts: engine.Parts) -> DeltaGenerator | None:
    """Return the place for `price`, if there is one. Its unit is known once the tree is grown."""
    settings, place = workspace.settings(), None
    offered = dict(names.PRUNINGS)
    if parts.regression:
        del offered["error_based"]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _menu(_("Pruning"), offered, "pruning", parts.pruning)
        if parts.pruning == "error_based":
            _number(
                _("Confidence"),
                "confidence",
                settings.confidence,
                step=0.05,
                help=_("The lower it is, the more is pruned."),
            )
        elif parts.pruning == "cost_complexity":
            alpha.cost(parts)
        elif parts.pruning != "none":
            _validation(settings)
    if parts.pruning == "cost_complexity":
        with st.container(horizontal=True):
            place = st.container()
            _most_leaves(settings)
        if is_tuned(settings):
            _cross_validation(settings)
    if note := _validation_note(settings, parts):
        st.caption(text.escape(note))
    return place


def price(tree: engine.Tree) -> None:
    """Alpha, in the unit that the Prune page shows."""
    unit, now = alpha.unit_of(tree), tree.settings.alpha

    def change(typed: float | None) -> None:
        workspace.adjust(alpha=None if typed is None else typed / unit.times)

    st.number_input(
        unit.name,
        min_value=0.0,
        value=None,
        step=alpha.step(tree),
        format="%.5g",
        placeholder=_("Automatic"),
        help=sentences(unit.meaning, _("Clear it, and cross-validation chooses.")),
        **workspace.bound("alpha", None if now is None else now * unit.times, change),
    )


def _most_leaves(settings: engine.Settings) -> None:
    _number(
        _("Most leaves"),
        "max_leaves",
        settings.max_leaves,
        step=1,
        min_value=1,
        placeholder=_("Automatic"),
        help=_("Keeps the largest subtree with at most so many leaves, in place of an alpha."),
    )


def _cross_validation(settings: engine.Settings) -> None:
    with st.container(horizontal=True):
        _menu(_("Cross-validation picks"), ALPHA_RULES, "alpha_rule", settings.alpha_rule)
        _seed(settings)


def _validation(settings: engine.Settings) -> None:
    if not (settings.validation_rows or workspace.choices().validation):
        share = settings.validation_share
        _number(_("Validation share"), "validation_share", share, step=0.05, format="%.2f")
        _seed(settings)


def _validation_note(settings: engine.Settings, parts: engine.Parts) -> str | None:
    file = workspace.choices().validation
    if file and parts.needs_validation:
        return _("The validation rows are those of {file}.", file=file.name)
    if count := len(settings.validation_rows):
        return ngettext(
            "{n} chosen row is set aside for validation.",
            "{n} chosen rows are set aside for validation.",
            count,
        )
    return None


def _seed(settings: engine.Settings) -> None:
    _number(_("Seed"), "seed", settings.seed, step=1, help=_("Decides how the rows are dealt out."))


def _setter(field: str) -> Callable[[Any], object]:
    """Clearing a box puts the setting back to its default."""
    default = getattr(engine.Settings(), field)
    return lambda value: workspace.adjust(**{field: default if value is None else value})


def _buttons(
    label: str, options: Mapping[str, str], field: str, value: str, change: Callable[[Any], object]
) -> None:
    st.pills(
        label,
        list(options),
        format_func={key: _(name) for key, name in options.items()}.__getitem__,
        required=True,
        wrap=True,
        **workspace.bound(field, value, change),
    )


def _menu(label: str, options: Mapping[str, str], field: str, value: str, **more: Any) -> None:
    st.selectbox(
        label,
        list(options),
        format_func={key: _(name) for key, name in options.items()}.__getitem__,
        **workspace.bound(field, value, _setter(field)),
        **more,
    )


def _number(label: str, field: str, value: float | None, step: float = 1.0, **more: Any) -> None:
    """The box holds whole numbers if `step` is an int."""
    kind = type(step)
    st.number_input(
        label,
        value=None,
        step=step,
        **workspace.bound(field, None if value is None else kind(value), _setter(field)),
        **{"min_value": kind(0), "format": "%d" if kind is int else "%g", **more},
    )
