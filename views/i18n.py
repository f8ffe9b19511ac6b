"""Translation, in each visitor's own language. Everything here returns plain text."""

import gettext
import io
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import ParamSpec, TypeVar

import streamlit as st
from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from streamlit.runtime.scriptrunner import get_script_run_ctx

from engine.messages import Message, Series
from views import text

P = ParamSpec("P")
T = TypeVar("T")

LOCALE = Path(__file__).parent / "locale"

_spoken: ContextVar[str | None] = ContextVar("spoken", default=None)


def _(template: str, /, **slots: object) -> str:
    """The translated template, filled in. A slot may itself hold an engine `Message`."""
    return _fill(lookup(template), slots)


def ngettext(singular: str, plural: str, n: float, /, **slots: object) -> str:
    """As `_`, in the form that suits `n`, which also fills the slot {n}."""
    form = _catalogues()[language()].ngettext(singular, plural, int(n) if n == int(n) else 2)
    return _fill(form, {"n": text.count(n), **slots})


def pgettext(context: str, words: str) -> str:
    """For English words with two senses, which another language tells apart."""
    return _catalogues()[language()].pgettext(context, words)


def N_(template: str) -> str:
    """Mark text for the catalogue, to be translated later with `_`."""
    return template


def lookup(words: str) -> str:
    """The translation of words that are no template, such as a sample's title."""
    return words and _catalogues()[language()].gettext(words)


def translate(message: Message) -> str:
    return _(message.template, **message.values)


def series(items: Iterable[str]) -> str:
    """A list within a sentence: "a, b, c", which is "a、b、c" in Chinese."""
    return pgettext("between the items of a list", ", ").join(items)


def sentences(*said: str) -> str:
    """Sentences in a row. Chinese puts no space between them."""
    return _("{sentence} {next}", sentence="", next="").join(filter(None, said))


def language() -> str:
    """The visitor's choice, or else their browser's language, or else English."""
    if spoken := _spoken.get():
        return spoken
    if get_script_run_ctx(suppress_warning=True) is None:
        return "en"
    wanted = st.session_state.get("language") or (st.context.locale or "").partition("-")[0]
    return wanted if wanted in _catalogues() else "en"


@contextmanager
def speaking(code: str) -> Iterator[None]:
    token = _spoken.set(code)
    try:
        yield
    finally:
        _spoken.reset(token)


def in_language(function: Callable[P, T]) -> Callable[P, T]:
    """`function`, speaking this visitor's language even on a thread that knows no visitor."""
    return speaking(language())(function)


def languages() -> list[str]:
    return list(_catalogues())


def switch() -> None:
    """Let the visitor choose, if there is a choice. Each language goes by its own name."""
    if len(languages()) > 1:
        st.session_state["language"] = language()
        st.segmented_control(
            _("Language"),
            languages(),
            format_func=lambda code: Locale.parse(code).language_name or code,
            key="language",
            required=True,
            label_visibility="collapsed",
        )


def tabs(contents: Mapping[str, Callable[[], None]], key: str) -> None:
    """Only the open tab is filled. Streamlit knows it by its label, yet it stays open when the
    language changes."""
    state, labels = st.session_state, list(contents)
    renamed = dict(zip(state.get(f"{key} labels", ()), labels, strict=False))
    if state.get(key) in renamed.keys() - labels:
        state[key] = renamed[state[key]]
    state[f"{key} labels"] = labels
    for label, tab in zip(labels, st.tabs(labels, key=key, on_change="rerun"), strict=True):
        if tab.open:
            with tab:
                contents[label]()


def _fill(template: str, slots: dict[str, object]) -> str:
    return template.format(**{name: _said(value) for name, value in slots.items()})


def _said(value: object) -> object:
    if isinstance(value, Message):
        return translate(value)
    return series(value) if isinstance(value, Series) else value


@cache
def _catalogues() -> dict[str, gettext.NullTranslations]:
    """English, and every `locale/<code>.po`, compiled in memory."""
    catalogues = {"en": gettext.NullTranslations()}
    for path in sorted(LOCALE.glob("*.po")):
        compiled = io.BytesIO()
        write_mo(compiled, read_po(io.BytesIO(path.read_bytes())))
        catalogues[path.stem] = gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))
    return catalogues
