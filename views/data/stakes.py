"""What matters in the table: the class of interest, the cost of a mistake, and row weights."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import streamlit as st

import engine
from engine.data.weights import costs_of
from engine.render.i18n import _
from engine.render.text import escape
from engine.tree import HOMEWORK_ROWS
from views import workspace

MOST_COSTS = 12  # boxes; of more classes, only those singled out get one


def on_the_page() -> None:
    if len(workspace.frame()) > HOMEWORK_ROWS:
        _controls(_title())


def in_the_columns_tab() -> None:
    """A homework table keeps them out of a student's way."""
    if len(workspace.frame()) <= HOMEWORK_ROWS:
        _controls(_("More options"))


def _controls(title: str) -> None:
    box = st.expander(title, key="stakes", on_change="rerun")
    if not box.open:
        return
    root = _root()
    with box:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            if root and len(root.classes) > 1:
                _class_of_interest(root)
            if root and len(root.classes) == 2:
                _false_alarms(root)
            _weights()
        if root and len(root.classes) > 2:
            _cost_of_each(root)


def _title() -> str:
    with suppress(engine.InputError):
        if workspace.parts().regression:
            return _("Row weights")
    return _("Class of interest, costs and weights")


def _root() -> engine.Tree | None:
    """A tree of one leaf knows the classes. If there is none, the other pages say why."""
    try:
        return workspace.tree(replace(workspace.settings(), max_depth=0, forced=(), edits=()))
    except engine.InputError:
        return None


def _class_of_interest(root: engine.Tree) -> None:
    classes = dict(zip(root.target.codes, root.classes, strict=True))
    shown = None if root.positive is None else list(classes)[root.positive]
    st.selectbox(
        _("Class of interest"),
        list(classes),
        index=None,
        placeholder=_("None") if shown is None else _("{name} (the rarer)", name=shown),
        help=_("The tree and its scores lead with this class's rate."),
        **workspace.bound(
            "positive",
            None if root.settings.positive is None else shown,
            lambda name: workspace.adjust(positive=classes.get(name)),
        ),
    )


def _false_alarms(root: engine.Tree) -> None:
    ours, costs = root.positive or 0, costs_of(root.target, root.settings)
    name = root.classes[ours]
    label = _("Missing one “{name}” costs as much as", name=engine.as_text(name))
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", width=340):
        st.number_input(
            escape(label),
            min_value=0.0,
            step=1.0,
            format="%g",
            width=240,
            **workspace.bound(
                "false alarms",
                float(costs[ours] / costs[1 - ours]),
                lambda cost: _set_costs({name: cost}),
            ),
        )
        st.container(height=40, border=False, vertical_alignment="center", width="content").text(
            _("false alarms")
        )


def _cost_of_each(root: engine.Tree) -> None:
    costs = dict(zip(root.classes, costs_of(root.target, root.settings).tolist(), strict=True))

    def change(name: engine.Label, cost: float) -> None:
        _set_costs({**costs, name: cost})

    st.caption(_("The cost of missing one row of each class. Only the ratios matter."))
    with st.container(horizontal=True):
        for k, (name, cost) in enumerate(costs.items()):
            if len(costs) <= MOST_COSTS or cost != 1 or k == root.positive:
                bound = workspace.bound(f"class cost {k}", cost, partial(change, name))
                label = escape(engine.as_text(name))
                st.number_input(label, min_value=0.0, step=1.0, format="%g", width=130, **bound)
    if len(costs) > MOST_COSTS:
        st.caption(_("To give another class a cost, choose it as the class of interest."))


def _set_costs(costs: dict[engine.Label, float]) -> None:
    workspace.adjust(class_costs={name: cost for name, cost in costs.items() if cost != 1})


def _weights() -> None:
    chosen, numbers = workspace.settings().weights, workspace.frame().select_dtypes("number")
    offered = [name for name in workspace.frame() if name in numbers or name == chosen]
    st.selectbox(
        _("Row weights"),
        [name for name in offered if name != workspace.target()],
        index=None,
        placeholder=_("Each row counts once"),
        help=_("A column of numbers. A row of weight 2 counts as two rows."),
        **workspace.bound("weights", chosen, lambda name: workspace.adjust(weights=name)),
    )
