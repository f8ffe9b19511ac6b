"""A document on a Streamlit page."""

import streamlit as st

from .document import Document
from .markdown import to_streamlit

_STYLE = """<style>
[class*="st-key-worked"] p { margin-bottom: 0.45rem; font-size: 0.93rem; }
[class*="st-key-worked"] .katex { font-size: 1.05em; }
[class*="st-key-worked"] .katex .base { margin-block: 0.15em; }
[class*="st-key-worked"] p:has(.katex) {
  padding-left: 1.5em; text-indent: -1.5em; overflow: auto hidden;
}
[class*="st-key-worked"] table { display: block; overflow-x: auto; margin-bottom: 0.6rem; }
[class*="st-key-worked"] table :is(tr, th, td) { border: 0; }
[class*="st-key-worked"] table :is(th, td) {
  padding: 0.05rem 0.6rem; font-size: 0.9rem; font-variant-numeric: tabular-nums;
}
[class*="st-key-worked"] table th { border-bottom: 1px solid #8886; word-break: keep-all; }
</style>"""


def write(document: Document, key: str = "") -> None:
    """As one element, so that it is replaced in one paint. A second on a page needs a `key`."""
    st.html(_STYLE)
    st.container(key=f"worked{key}").markdown(to_streamlit(document), anchors=False)
