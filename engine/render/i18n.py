"""Translation, in each reader's own language. Everything here returns plain text."""

import gettext
import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from ..base.messages import InputError, Message, Series
from . import text

LOCALE = Path(__file__).parent / "locale"

_spoken: ContextVar[str | None] = ContextVar("spoken", default=None)
_visitors_language: Callable[[], str | None] = _spoken.get
_usual = "en"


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
    """The language of an enclosing `speaking`, or of the app's visitor, or else the one set."""
    wanted = _spoken.get() or _visitors_language()
    return wanted if wanted and wanted in _catalogues() else _usual


def set_language(code: str) -> None:
    """Choose "en" or "zh" for all that this program displays, and for its pages and slides."""
    global _usual
    if code not in _catalogues():
        raise InputError("Choose one of these languages: {codes}.", codes=Series(languages()))
    _usual = code


def follow(source: Callable[[], str | None]) -> Callable[[], str | None]:
    """Let an app say which language the visitor on the current thread reads."""
    global _visitors_language
    _visitors_language = source
    return source


@contextmanager
def speaking(code: str) -> Iterator[None]:
    token = _spoken.set(code)
    try:
        yield
    finally:
        _spoken.reset(token)


def in_language[**P, T](function: Callable[P, T]) -> Callable[P, T]:
    """`function`, speaking this visitor's language even on a thread that knows no visitor."""
    return speaking(language())(function)


def languages() -> list[str]:
    return list(_catalogues())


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
