"""The choice of how to hold rows out. It is kept through a change of page, and in links."""

from dataclasses import replace
from typing import Any

import streamlit as st

import engine
from engine.data.encoding import kind_of
from engine.data.reading import naming
from engine.render.i18n import _
from engine.tree import HOMEWORK_ROWS
from views import upload, workspace
from views.workspace import bound, set_table_state
from views.workspace.state import Method, Scoring


def choose() -> Scoring | None:
    """Show the controls. None while the test file or the column is missing."""
    state = workspace.table_state()
    kind = _kind(state.method)
    kinds = {"folds": _("Cross-validation"), "share": _("Hold-out"), "file": _("Test file")}
    with st.container(horizontal=True, gap="medium"):
        st.segmented_control(
            _("Score by"),
            list(kinds),
            format_func=kinds.__getitem__,
            required=True,
            **_bound("kind", kind),
        )
        if kind == "folds":
            return _choose_folds(state.method)
        if kind == "share":
            return _choose_share(state.method)
    upload.file_field(
        "test file",
        _("A file of rows that the tree has not seen, with the same columns and the target"),
        state.test_file,
        upload.rows_of,
        lambda new: set_table_state(test_file=new),
    )
    return state.test_file


def in_force() -> engine.Scheme | None:
    """What the controls would give, for another page. None if they lack the test file."""
    state = workspace.table_state()
    method, column = state.method, _column(state.method)
    by: dict[str, str] = {} if column is None else {method.by: column}
    match _kind(method):
        case "folds":
            return engine.CrossValidation(_folds(method), **by)
        case "share":
            return engine.HoldOut(_percent(method) / 100, **by)
    if state.test_file is None:
        return None
    with naming(state.test_file.name):
        return scheme(state.test_file)


def _kind(method: Method) -> str:
    return method.kind or ("folds" if _usual_folds() else "share")


def _usual_folds() -> int | None:
    usual = engine.default_scheme(workspace.frame(), workspace.target())
    return usual.folds if isinstance(usual, engine.CrossValidation) else None


def _folds(method: Method) -> int:
    usual = _usual_folds() or 5
    if (column := _column(method)) is not None:  # time needs one period more than it has folds
        usual = max(min(usual, workspace.frame()[column].nunique() - (method.by == "time")), 2)
    return method.folds or usual


def _percent(method: Method) -> int:
    return method.percent or round(100 * engine.HoldOut().share)


def _choose_folds(method: Method) -> engine.CrossValidation | None:
    folds = _folds(method)
    st.number_input(_("Folds"), 2, 100, width=130, **_bound("folds", folds))
    by = _choose_by(method)
    return None if by is None else engine.CrossValidation(folds, **by)


def _choose_share(method: Method) -> engine.HoldOut | None:
    percent = _percent(method)
    st.number_input(_("Rows held out, %"), 5, 90, step=5, width=150, **_bound("percent", percent))
    by = _choose_by(method)
    return None if by is None else engine.HoldOut(percent / 100, **by)


def _choose_by(method: Method) -> dict[str, str] | None:
    """The scheme's `group` or `time`, if it has one. None until its column is chosen."""
    if len(workspace.frame()) <= HOMEWORK_ROWS and method.by == "random":
        return {}
    ways = {"random": _("At random"), "group": _("By group"), "time": _("By time")}
    st.segmented_control(
        _("Hold rows out"),
        list(ways),
        format_func=ways.__getitem__,
        required=True,
        help=_(
            "By group keeps all the rows of a patient or a shop together. By time scores each "
            "tree on later rows than it learnt from."
        ),
        **bound("scoring by", method.by, lambda new: _change(by=new, column=None)),
    )
    if method.by == "random":
        return {}
    columns, column = _columns(method), _column(method)
    st.selectbox(
        _("Group column") if method.by == "group" else _("Time column"),
        columns,
        index=None,
        placeholder=_("Choose a column") if columns else _("No column suits"),
        width=240,
        **_bound("column", column),
    )
    return None if column is None else {method.by: column}


def _columns(method: Method) -> list[str]:
    """Those that could hold the group or the time. Dates come first for a time."""
    kinds = {str(name): kind_of(cells) for name, cells in workspace.frame().items()}
    del kinds[workspace.target()]
    if method.by == "time":
        return [
            name for kind in ("date", "time", "number") for name in kinds if kinds[name] == kind
        ]
    return list(kinds)


def _column(method: Method) -> str | None:
    """The chosen column, unless it has since been removed or made the target."""
    return method.column if method.by != "random" and method.column in _columns(method) else None


def _bound(field: str, value: object) -> dict[str, Any]:
    return bound(f"scoring {field}", value, lambda new: _change(**{field: new}))


def _change(**fields: Any) -> None:
    set_table_state(method=replace(workspace.table_state().method, **fields))


def scheme(scoring: Scoring) -> engine.Scheme:
    if isinstance(scoring, workspace.Source):
        return engine.SeparateTable(upload.rows_of(scoring))
    return scoring
