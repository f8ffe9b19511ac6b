"""The look of the tree and of every chart. The colours are the engine's, which exports use too."""

import streamlit as st

from engine.palette import ACCENT, MUTED, SEQUENTIAL, class_colours, mix, value_colour

__all__ = [
    "ACCENT",
    "INK",
    "MUTED",
    "SEQUENTIAL",
    "class_colours",
    "class_shapes",
    "ink_on",
    "is_dark",
    "mix",
    "value_colour",
]

INK = "currentColor"
"""For text marks in charts, which would otherwise stay black on a dark page."""

_SHAPES = ("circle", "square", "triangle-up", "diamond", "cross", "triangle-down", "triangle-left")


def class_shapes(n: int) -> list[str]:
    """A Vega point shape for each class. Seven against eight hues, so that the pairs differ."""
    return [_SHAPES[i % len(_SHAPES)] for i in range(n)]


def ink_on(colour: str) -> str:
    """Black or white, whichever has the greater WCAG contrast with this fill."""
    red, green, blue = (((c / 255 + 0.055) / 1.055) ** 2.4 for c in bytes.fromhex(colour[1:]))
    return "#000000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 else "#ffffff"


def is_dark() -> bool:
    """A hint: Streamlit does not rerun the page when the visitor changes theme."""
    return st.context.theme.type == "dark"
