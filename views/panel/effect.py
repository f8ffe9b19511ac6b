"""What the choices made by hand did to the tree, and the ways to take them back."""

from dataclasses import replace
from typing import NamedTuple

import streamlit as st

from engine import Forced, Tree, teaching
from engine.render import text
from engine.render.i18n import _, ngettext
from engine.render.worked import words
from engine.tree import wording
from views import workspace
from views.panel.what_if import regrow


def show() -> None:
    forced = workspace.settings().forced
    if not forced:
        if dropped := workspace.tree_state().forced_before:
            _button(_("Bring back your choices by hand"), ":material/redo:", dropped, dropped[-1])
        return
    tree = workspace.unedited_tree()
    with st.container(border=True, gap="xsmall", key="effect"):
        with st.container(horizontal=True, vertical_alignment="center"):
            count = len({choice.path for choice in forced})
            title = ngettext("{n} choice by hand", "{n} choices by hand", count)
            st.markdown(f"**✎ {title}**", width="stretch")
            _button(_("Undo"), ":material/undo:", forced[:-1], forced[-1])
            _button(_("Reset"), ":material/restart_alt:", (), forced[0])
        if tree.unapplied:
            _show_stale(tree.unapplied, forced)
        _show_figures(workspace.tree(replace(tree.settings, forced=())), tree)


def _button(label: str, icon: str, kept: tuple[Forced, ...], at: Forced) -> None:
    st.button(label, icon=icon, type="tertiary", on_click=regrow, args=(kept, at.path))


def _show_stale(stale: tuple[Forced, ...], forced: tuple[Forced, ...]) -> None:
    said = ngettext(
        "{n} choice no longer applies, since the tree or the table has changed: {choices}.",
        "{n} choices no longer apply, since the tree or the table has changed: {choices}.",
        len(stale),
        choices=words.listed([_named(choice) for choice in stale]),
    )
    st.warning(text.escape(said))
    paths = {choice.path for choice in stale}
    kept = tuple(choice for choice in forced if choice.path not in paths)
    _button(_("Drop what no longer applies"), ":material/delete:", kept, stale[0])


def _named(choice: Forced) -> str:
    place = " › ".join(" ".join(edge) for edge in choice.path[-words.MOST_CONDITIONS :])
    what = choice.column or _("a leaf")
    if not place:
        return _("{choice} at the root", choice=what)
    return _("{choice} at {place}", choice=what, place=place.replace("<=", "≤"))


def _show_figures(plain: Tree, tree: Tree) -> None:
    before, after = _figures(plain), _figures(tree)
    with st.container(horizontal=True, key="changes"):
        for label, figure in after.items():
            st.markdown(f":gray[{label}] {before[label]} → **{figure}**", width="content")
    if held := _errors(tree).held_rows:
        note = ngettext(
            "You steer with the score on {n} held-out row in view, so it may flatter you.",
            "You steer with the score on {n} held-out rows in view, so it may flatter you.",
            held,
        )
    else:
        note = _("No rows are held out. The Evaluate page cross-validates your choices.")
    st.caption(note)


def _figures(tree: Tree) -> dict[str, str]:
    def score(error: float) -> str:
        return text.percent(1 - error) if tree.classes else wording.number(error)

    trained, held = _("Training MSE"), _("Held-out MSE, not independent")
    if tree.classes:
        trained = words.by_cost(tree, _("Training accuracy"))
        held = words.by_cost(tree, _("Held-out accuracy, not independent"))
    errors = _errors(tree)
    return {
        _("Leaves"): text.count(tree.n_leaves),
        _("Depth"): text.count(tree.depth),
        trained: score(errors.training),
        **({held: score(errors.held_out)} if errors.held_rows else {}),
    }


class _Errors(NamedTuple):
    training: float
    held_out: float
    held_rows: int


def _errors(tree: Tree) -> _Errors:
    """A test file is never scored here, so that it stays a fair test of the forced splits."""

    def measure() -> _Errors:
        trained, held = teaching.training_and_validation(
            tree, workspace.frame(), workspace.validation()
        )
        error = teaching.mean_error(tree, held) if len(held) else 0.0
        return _Errors(teaching.mean_error(tree, trained), error, len(held))

    return workspace.remember(("errors", tree), measure)
