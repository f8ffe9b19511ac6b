"""Text that the visitor's open tab holds for the server, in the value of a hidden widget.

A tab sends every widget's value with each request, also to a server that has never seen it. Unlike
the address, those values reach no browser history and no proxy's log.
"""

from datetime import timedelta
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx


def hold(name: str, text: str) -> None:
    """The tab holds `text` for as long as each run repeats this. `navigation` hides it."""
    st.session_state[f"held-{name}"] = text
    st.text_area(name, key=f"held-{name}")


def held(name: str) -> str:
    """What the tab has sent. Streamlit's public calls tell that only once the widget is drawn."""
    context: Any = get_script_run_ctx()
    sent = context.session_state._state._new_widget_state.states
    values = (value for widget, value in sent.items() if widget.endswith(f"-held-{name}"))
    return next((getattr(each.value, "string_value", "") for each in values), "")


@st.fragment(run_every=timedelta(days=7))
def call_back() -> None:
    """Only a tab with a timer asks for its page again as soon as it has reconnected."""
