"""The frame around every page: the top bar, what the address asks for, and refusals."""

import runpy
from contextvars import ContextVar
from pathlib import Path

import streamlit as st
from streamlit.navigation.page import Page

import engine
from views import address, feedback, i18n, workspace

ROOT = Path(__file__).parents[1]
HOME = "data"

_pages: ContextVar[dict[str, Page] | None] = ContextVar("pages", default=None)


def page(name: str, title: str) -> Page | None:
    """A page has no icon: the browser would fetch it from Google, to use as the tab's."""
    path = ROOT / "pages" / f"{name}.py"
    if not path.exists():
        return None
    return st.Page(path, title=title, default=name == HOME)


def run(listed: list[Page | None]) -> None:
    named = {page.url_path or HOME: page for page in listed if page}
    current = st.navigation(list(named.values()), position="top")
    _dress(current)
    workspace.resume()
    address.follow()
    if current.url_path != "share":
        workspace.notes()["page"] = current.url_path or HOME

    token = _pages.set(named)
    try:
        with feedback.refusals():
            current.run()
    finally:
        _pages.reset(token)
        engine.warm_up()  # last, so that the first page does not share a core with the compiler


def guard() -> None:
    """Until `st.navigation` has run once, Streamlit runs a linked page without `app.py`."""
    if not pages():
        runpy.run_path(str(ROOT / "app.py"))
        st.stop()


def pages() -> dict[str, Page]:
    """The app's pages by name, in their order."""
    return _pages.get() or {}


def _dress(current: Page) -> None:
    logo = (ROOT / "views" / "logo.svg").read_text()
    st.set_page_config(f"{current.title} · Splitscope", logo, layout="wide")
    st.logo(logo)
    with st.container(key="corner", gap=None):
        # Streamlit files a style on its own among the toasts, where a progress bar may replace it.
        st.html(f"<span></span><style>{(ROOT / 'views' / 'frame.css').read_text()}</style>")
        i18n.switch()
