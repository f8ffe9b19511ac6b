"""The worked solution to download: a page to print, and Markdown."""

import streamlit as st

import engine
from views import names, worked, workspace
from views.i18n import _, in_language, translate
from views.worked.whole import MOST_CANDIDATES, MOST_NODES


def buttons(tree: engine.Tree, name: str = "tree") -> None:
    """Each file is written when its button is pressed. `name` begins the file names."""
    frame, title = workspace.frame(), _("Worked solution: {subject}", subject=names.headline())

    def page() -> str:
        picture = engine.to_svg(tree, translate)
        return worked.to_page(worked.solution(tree, frame, title), title, picture)

    def markdown() -> str:
        return worked.to_markdown(worked.solution(tree, frame, title))

    with st.container(horizontal=True):
        for label, write, suffix, mime in (
            (_("Page to print"), page, "html", "text/html"),
            (_("Markdown"), markdown, "md", "text/markdown"),
        ):
            st.download_button(
                label,
                in_language(write),
                f"{name}-solution.{suffix}",
                mime,
                on_click="ignore",
                icon=":material/download:",
            )
    st.caption(
        _(
            "Every node, candidate and pruning step with its arithmetic, up to {nodes} nodes or "
            "{candidates:,} candidates.",
            nodes=MOST_NODES,
            candidates=MOST_CANDIDATES,
        )
    )
