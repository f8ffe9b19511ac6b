"""Making a link or a project file of the visitor's work, and opening one."""

from dataclasses import replace
from urllib.parse import urlencode, urljoin, urlsplit

import streamlit as st

import engine
from engine.render.i18n import _
from views import samples, workspace
from views.sharing import needed, packing, readings
from views.sharing.project import from_stored, to_stored
from views.workspace import TableState, TreeState, Work

LONGEST_LINK = 8_000
"""Proxies commonly refuse a request line of more than 8 kB."""


def project_file(work: Work) -> bytes:
    return packing.pack(*to_stored(work))


def link(work: Work, here: str) -> str | None:
    """The address that reopens `work`, given any page's address. None if it is too long."""
    carried = needed.without_spare_data(needed.on_its_page(work))
    return address_of(carried, here) if carried else None


def address_of(work: Work, here: str) -> str | None:
    query = _by_name(work) or {"project": packing.to_text(project_file(work))}
    page = work.table_state.page
    address = f"{urljoin(here, '.' if page == 'data' else page)}?{urlencode(query)}"
    return address if len(address) <= LONGEST_LINK else None


def note_if_local(address: str) -> None:
    """Whoever runs the app on a laptop must learn this before a class tries the links."""
    if urlsplit(address).hostname in ("localhost", "127.0.0.1", "::1"):
        st.caption(
            _("Links made here open only on a computer that runs Splitscope at this same address.")
        )


def open_link(text: str) -> bool:
    def action() -> None:
        if len(text) > LONGEST_LINK:
            raise engine.InputError(
                "This link is longer than any that Splitscope makes. Ask for the project file."
            )
        open_checked(unpacked(packing.from_text(text)))

    return workspace.attempt(action)


def open_project(packed: bytes) -> bool:
    return workspace.attempt(lambda: open_checked(unpacked(packed)))


def step_in(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 10 else None


def unpacked(packed: bytes) -> Work:
    return from_stored(*packing.unpack(packed))


def open_checked(work: Work) -> None:
    chosen = readings.as_stored(work.choices)
    work = replace(work, choices=chosen)
    if chosen.target not in workspace.table_of(chosen.source).frame:
        raise engine.InputError(
            "This link or project predicts “{name}”, but its table has no such column. "
            "Ask for a new one.",
            name=chosen.target,
        )
    if chosen.suggested:  # an earlier release's advice stays in force, as the visitor's own
        advised = workspace.advice_for(chosen.source, chosen.target, chosen.settings).settings
        work = replace(work, choices=replace(chosen, suggested=advised == chosen.settings))
    workspace.open_work(work)


def _by_name(work: Work) -> dict[str, str] | None:
    """An unchanged sample needs only its name, which makes a link that fits on a slide."""
    if work.uploads:
        return None
    sample, place = samples.find(work.choices.source.name), work.table_state
    step = work.tree_state.step
    said = TableState(page=place.page, unpruned=place.unpruned), TreeState(step=step)
    if work != Work(workspace.sample_choices(sample), *said):
        return None
    named = {"exercise": sample.exercise.name} if sample.exercise else {"sample": sample.name}
    named |= {} if step is None else {"step": str(step)}
    return named | ({"unpruned": "1"} if place.unpruned else {})
