"""The check-up's findings, each with its one-click change."""

from collections.abc import Callable
from typing import Any

import streamlit as st

import engine
from engine.render.i18n import _, ngettext, translate
from engine.render.text import escape
from views import workspace
from views.data.columns import set_kind
from views.data.sources import reread

SHOWN = 5
MOST = 50


def findings() -> None:
    ignored = workspace.settings().ignore
    found = tuple(
        f
        for f in sorted(_checked(), key=lambda f: (f.by_default, f.kind != "leak"))  # worst first
        if f.column not in ignored or f.change == "leave_out"
    )
    if not found:
        return
    with st.container(border=True, gap="xsmall", key="checkup"):
        for finding in found[:SHOWN]:
            _show(finding)
        if rest := found[SHOWN:MOST]:
            with st.expander(ngettext("{n} more finding", "{n} more findings", len(rest))):
                for finding in rest:
                    _show(finding)


def leaks(tree: engine.Tree) -> None:
    """Beside a tree or its score: the columns that it asks about and that give the target away."""
    asked = {tree.columns[i].name for i in engine.used_columns(tree)}
    slot = st.empty()  # always there, so that what follows keeps its place
    if found := [f for f in _checked() if f.kind == "leak" and f.column in asked]:
        with slot.container(border=True, gap="xsmall"):
            for finding in found[:SHOWN]:
                _show(finding)


def _checked() -> tuple[engine.Finding, ...]:
    table, target = workspace.table(), workspace.target()
    return workspace.remember(
        ("check-up", table, target), lambda: engine.check_up(table.frame, target)
    )


def _show(finding: engine.Finding) -> None:
    left_out = finding.column in workspace.settings().ignore
    reason = escape(translate(finding.reason))
    words_place, button_place = st.columns([4, 1], vertical_alignment="center")
    with words_place:
        if left_out:
            words = _("**Left out.** {reason}", reason=reason)
            st.markdown(f":gray[:material/visibility_off:] {words}", width="stretch")
        else:
            icon = ":orange[:material/warning:]" if finding.change else ":gray[:material/info:]"
            st.markdown(f"{icon} {reason}", width="stretch")
    if finding.change:
        label, change = _change(finding, left_out)
        key = f"mend {finding.kind} {finding.column}"
        button_place.button(label, key, on_click=change, width="stretch", wrap=True)


def _change(finding: engine.Finding, left_out: bool) -> tuple[str, Callable[[], Any]]:
    name, merged = finding.column, workspace.choices().source.options.merged
    others = tuple(c for c in workspace.settings().ignore if c != name)
    if left_out:
        return _("Let it back in"), lambda: workspace.adjust(ignore=others)
    match finding.change:
        case "as_category":
            return _("Read as categories"), lambda: set_kind(name, "category")
        case "as_number" | "as_date" | "as_time" as change:
            return _("Make those blank"), lambda: set_kind(name, change.removeprefix("as_"))
        case "merge":
            return _("Merge them"), lambda: reread(merged=(*merged, name))
    return _("Leave it out"), lambda: workspace.adjust(ignore=(*others, name))
