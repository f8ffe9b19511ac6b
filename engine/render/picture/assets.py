"""The viewer's JavaScript and CSS as text, for the app and for a page that stands alone."""

from functools import cache
from pathlib import Path

_WEB = Path(__file__).parent / "web"
_SCRIPTS = [
    "elements",
    "cards",
    "layout",
    "fitting",
    "picture",
    "camera",
    "download",
    "browse",
    "replay",
    "viewer",
]


@cache
def script(*extra: str) -> str:
    """One script that defines `Viewer`. The files share a scope, so there is no build step."""
    return "\n".join((_WEB / f"{name}.js").read_text("utf-8") for name in (*_SCRIPTS, *extra))


def elements() -> str:
    """The part of the script that builds elements, for other components."""
    return (_WEB / "elements.js").read_text("utf-8")


@cache
def style() -> str:
    return "\n".join((_WEB / f"{name}.css").read_text("utf-8") for name in ("viewer", "picture"))
