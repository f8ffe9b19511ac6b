"""What the choices made by hand did to the tree, and the ways to take them back."""

from collections.abc import Callable
from dataclasses import replace

import pandas as pd
import streamlit as st

from engine import Forced, Tree, teaching, wording
from views import text, workspace
from views.i18n import _, ngettext
from views.panel.what_if import regrow
from views.worked import words


def show() -> None:
    forced = workspace.settings().forced
    if not forced:
        return
    tree = workspace.tree()
    with st.container(border=True, gap="xsmall", key="effect"):
        with st.container(horizontal=True, vertical_alignment="center"):
            count = len({choice.path for choice in forced})
            title = ngettext("{n} choice by hand", "{n} choices by hand", count)
            st.markdown(f"**✎ {title}**", width="stretch")
            _button(_("Undo"), ":material/undo:", forced[:-1], forced[-1])
            _button(_("Reset"), ":material/restart_alt:", (), forced[0])
        if tree.unapplied:
            _show_stale(tree.unapplied, forced)
        _show_figures(workspace.tree(replace(workspace.settings(), forced=())), tree)


def _button(label: str, icon: str, left: tuple[Forced, ...], at: Forced) -> None:
    st.button(label, icon=icon, type="tertiary", on_click=regrow, args=(left, at.path))


def _show_stale(stale: tuple[Forced, ...], forced: tuple[Forced, ...]) -> None:
    said = ngettext(
        "{n} choice no longer applies, since the tree or the table has changed: {choices}.",
        "{n} choices no longer apply, since the tree or the table has changed: {choices}.",
        len(stale),
        choices=words.listed([_named(choice) for choice in stale]),
    )
    st.warning(text.escape(said))
    paths = {choice.path for choice in stale}
    left = tuple(choice for choice in forced if choice.path not in paths)
    _button(_("Drop what no longer applies"), ":material/delete:", left, stale[0])


def _named(choice: Forced) -> str:
    place = " › ".join(" ".join(edge) for edge in choice.path[-words.MOST_CONDITIONS :])
    what = choice.column or _("a leaf")
    if not place:
        return _("{choice} at the root", choice=what)
    return _("{choice} at {place}", choice=what, place=place.replace("<=", "≤"))


def _show_figures(plain: Tree, tree: Tree) -> None:
    def change(label: str, figure: Callable[[Tree], str]) -> str:
        return f":gray[{label}] {figure(plain)} → **{figure(tree)}**"

    def score(rows: pd.DataFrame, name: object) -> Callable[[Tree], str]:
        def figure(each: Tree) -> str:
            key = ("mean error", each, name)
            error = workspace.remember(key, lambda: teaching.mean_error(each, rows))
            return text.percent(1 - error) if each.classes else wording.number(error)

        return figure

    trained = _("Training accuracy") if tree.classes else _("Training MSE")
    changes = [
        change(_("Leaves"), lambda each: text.count(each.n_leaves)),
        change(_("Depth"), lambda each: text.count(each.depth)),
        change(trained, score(workspace.frame().iloc[tree.training_rows], "training")),
    ]
    rows, name = _held_out(tree)
    if len(rows):
        label = _("Held-out MSE, not independent")
        if tree.classes:
            label = _("Held-out accuracy, not independent")
        changes.append(change(label, score(rows, name)))
    with st.container(horizontal=True, key="changes"):
        for each in changes:
            st.markdown(each, width="content")
    st.caption(
        ngettext(
            "You steer with the score on {n} held-out row in view, so it may flatter you.",
            "You steer with the score on {n} held-out rows in view, so it may flatter you.",
            len(rows),
        )
        if len(rows)
        else _("No rows are held out. The Evaluate page cross-validates your choices.")
    )


def _held_out(tree: Tree) -> tuple[pd.DataFrame, object]:
    """The validation rows, and what stands for them in the cache.

    A test file is never scored here: unseen while steering, it can still judge the result.
    """
    file = workspace.validation()
    if file is not None:
        return file, workspace.choices().validation
    return teaching.rows_left_out(tree, workspace.frame()), "left out"
