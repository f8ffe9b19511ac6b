"""How every page shows an error in the visitor's input."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps

import streamlit as st

import engine
from engine.render.i18n import _, translate
from engine.render.text import escape
from views import workspace


@contextmanager
def refusals() -> Iterator[None]:
    """Show why the last change was refused, if it was, and any refusal raised in the block."""
    slot = st.empty()  # always there, so that a message shifts nothing below it
    if refusal := workspace.take_refusal():
        with slot.container():
            show(refusal)
    with shown():
        yield


def fragment[**P](draw: Callable[P, None]) -> Callable[P, None]:
    """Like `st.fragment`, but a refusal is shown as a message and not as a crash."""

    @wraps(draw)
    def run(*args: P.args, **kwargs: P.kwargs) -> None:
        with shown():
            draw(*args, **kwargs)

    return st.fragment(run)


@contextmanager
def shown() -> Iterator[None]:
    """Show a refusal that is raised in the block, and go on after it."""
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
