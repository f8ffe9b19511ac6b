"""The offer of a homework pack, for a teacher."""

import secrets
from urllib.parse import urljoin

import streamlit as st

import engine
from engine.render.i18n import _, language, translate
from engine.render.pack import MOST_STUDENTS
from engine.teaching.exercises import KINDS
from views import feedback, sharing, workspace

MADE = "pack made"


def kind_title(kind: str) -> str:
    return translate(KINDS[kind].title)


def offer() -> None:
    with st.expander(_("Homework for a class"), icon=":material/assignment:", key="pack"):
        _controls()


@feedback.fragment
def _controls() -> None:
    st.caption(
        _(
            "One archive with a different question sheet for each student, the worked keys, a "
            "table of answers with practice links, and questions for Moodle."
        )
    )
    picked = st.pills(
        _("Kinds of exercise"),
        list(KINDS),
        selection_mode="multi",
        format_func=kind_title,
        **workspace.option("pack kinds", list(KINDS)),
    )
    kinds = tuple(kind for kind in KINDS if kind in picked)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        # These have no bounds, since a box past its bound would quietly send its last value.
        students = st.number_input(
            _("Students, up to {most}", most=MOST_STUDENTS),
            step=1,
            width=170,
            **workspace.option("pack students", 30),
        )
        seed = st.number_input(
            _("Pack number"),
            step=1,
            help=_("The same number gives the same pack and its keys, so keep it from students."),
            width=190,
            **workspace.option("pack seed", secrets.randbelow(10**8)),
        )
        button = st.empty()
    address = urljoin(st.context.url or "/", ".")
    sharing.note_if_local(address)
    choices = (students, kinds, seed, address, language())
    if st.session_state.get(MADE) != choices:
        if not button.button(_("Make the pack"), type="primary", key="make pack"):
            return
        st.session_state[MADE] = choices
    archive = workspace.remember(
        ("pack", *choices),
        lambda: engine.homework_pack(students, kinds, seed=seed, address=address),
    )
    button.download_button(
        _("Download the pack"),
        archive,
        f"homework-{seed}.zip",
        "application/zip",
        on_click="ignore",
        type="primary",
        icon=":material/download:",
    )
