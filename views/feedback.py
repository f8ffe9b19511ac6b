"""How every page tells of a refusal, or of long work."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

import engine
from views import workspace
from views.i18n import _, translate
from views.progress import progress
from views.text import escape

__all__ = ["progress", "refusals", "show"]


@contextmanager
def refusals() -> Iterator[None]:
    """Show why the last change was refused, if it was, and any refusal raised in the block."""
    slot = st.empty()  # always there, so that a message shifts nothing below it
    if refusal := workspace.take_refusal():
        with slot.container():
            show(refusal)
    try:
        yield
    except engine.InputError as error:
        show(error)


def show(error: engine.InputError) -> None:
    st.error(escape(translate(error)), icon=":material/error:")
    if isinstance(error, engine.BudgetError):
        depth = error.values["depth"]
        st.button(
            _("Limit the depth to {depth}", depth=depth),
            type="primary",
            on_click=_limit_depth,
            args=(depth,),
        )


def _limit_depth(depth: int) -> None:
    workspace.adjust(max_depth=depth)
    st.rerun()  # the whole page, even if the button is in a fragment
