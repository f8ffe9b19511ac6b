"""The frame around every page: the top bar, what the address asks for, and refusals."""

import runpy
from contextvars import ContextVar
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.navigation.page import Page

from engine.render.i18n import _
from views import address, clicks, feedback, language, memory, widget_words, workspace
from views.sharing import missing, recovery, tab
from views.teaching import guide, presentation

ROOT = Path(__file__).parents[1]
HOME = "data"

_pages: ContextVar[dict[str, Page] | None] = ContextVar("pages", default=None)


def page(name: str, title: str) -> Page:
    """A page has no icon: the browser would fetch it from Google, to use as the tab's."""
    return st.Page(ROOT / "pages" / f"{name}.py", title=title, default=name == HOME)


def run(listed: list[Page]) -> None:
    named = {page.url_path or HOME: page for page in listed}
    current = st.navigation(list(named.values()), position="top")
    memory.start_collector()
    begun = address.recover()
    hidden = _top_bar(current).container(key="hidden")
    if not begun:  # no page yet, or a reload would flash the opening sample
        with hidden:
            tab.ask()
        return
    workspace.resume()
    address.follow()
    if current.url_path != "share":
        workspace.set_table_state(page=current.url_path or HOME)
    with hidden:
        recovery.keep()
    if notice := workspace.take_notice():
        st.toast(_(notice), icon=":material/info:", duration="infinite")

    token = _pages.set(named)
    try:
        with feedback.refusals():
            with st.container():  # always there, so that the page's elements keep their place
                guide.banner(current.url_path, named)
            if work := missing.awaited():
                missing.ask(work)
            else:
                current.run()
        with hidden:
            clicks.answer()
    finally:
        _pages.reset(token)


def guard() -> None:
    """Until `st.navigation` has run once, Streamlit runs a linked page without `app.py`."""
    if not pages():
        runpy.run_path(str(ROOT / "app.py"))
        st.stop()


def pages() -> dict[str, Page]:
    """The app's pages by name, in their order."""
    return _pages.get() or {}


def _top_bar(current: Page) -> DeltaGenerator:
    logo = (ROOT / "views" / "logo.svg").read_text()
    st.set_page_config(f"{current.title} · Splitscope", logo, layout="wide")
    st.logo(logo)
    corner = st.container(key="corner", horizontal=True, vertical_alignment="center", wrap=False)
    with corner:
        # Without the span, Streamlit puts the style where the progress bar may replace it.
        style = (ROOT / "views" / "frame.css").read_text() + presentation.STYLE.read_text()
        st.html(f"<span></span><style>{style}{widget_words.style()}</style>")
        presentation.switch()
        language.switch()
    return corner
