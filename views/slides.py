"""The offer of the PowerPoint files, on a Streamlit page."""

from collections.abc import Callable
from functools import partial

import streamlit as st

import engine
from engine.render.i18n import _, in_language
from engine.render.slides.lecture import MOST_STEPS
from views import feedback, titles, workspace
from views.evaluation import method

PPTX = "application/vnd.openxmlformats-officedocument.presentationml.presentation"


def offer(tree: engine.Tree, name: str) -> None:
    """A file is written when its button is pressed. `name` begins its name."""
    frame = workspace.frame()
    title = _("Predicting {target} in {table}", target=tree.target.name, table=titles.table())
    validation = workspace.validation_for(tree)
    lecture = partial(engine.to_lecture, tree, frame, titles.headline(), workspace.order())
    buttons = st.container(horizontal=True)
    with feedback.shown():  # the Evaluate page's test file may no longer fit the table
        report = partial(engine.to_slides, tree, frame, title, method.in_force(), validation)
        with buttons:
            _button(_("Tree and segments"), f"{name}-tree.pptx", report)
    with buttons:
        _button(_("A slide for each step"), f"{name}-steps.pptx", lecture)
    st.caption(
        _(
            "PowerPoint files whose shapes and text can be edited. The score is the Evaluate "
            "page's. The steps, up to {steps} of them, quote values from your rows.",
            steps=MOST_STEPS,
        )
    )


def _button(label: str, file: str, write: Callable[[], bytes]) -> None:
    st.download_button(
        label, in_language(write), file, PPTX, on_click="ignore", icon=":material/download:"
    )
