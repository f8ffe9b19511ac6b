"""Where a visit begins: the address's requests, the command's file, or what the tab holds.

The requests are `?sample=lenses`, `?exercise=ratio-7` or a shared `?project=…`, and then `&step=3`
and `&unpruned=1`.
"""

from dataclasses import replace

import streamlit as st

from engine.render import i18n
from views import given, samples, workspace
from views.sharing import links, missing, recovery, tab
from views.workspace.history import History
from views.workspace.visitor import Request

_NAMING_DATA = ("project", "sample", "exercise")


def recover() -> bool:
    """Begin the session with the work that its tab had. False until the tab has answered."""
    if workspace.visitor().begun:
        return True
    if (answer := tab.take_answer()) is None:
        return False
    workspace.visitor().begun, spoken = True, i18n.language()
    restored, state, request = recovery.restore(answer), workspace.visitor(), _request()
    state.is_new = not restored
    if answer.arrived:  # a link that is pasted again is meant again
        state.visited -= {request.name}
    if answer.lost and (answer.lost == "expired" or not request.table):
        state.notice = recovery.LOST[answer.lost]
    if table := given.table():
        if state.awaited:
            missing.supply(table.read())
        elif not (restored or request.table):
            workspace.open_file(table.name, table.read(), table.options, table.target)
            workspace.mark_saved()
    if i18n.language() != spoken:
        st.rerun()  # so that the pages' titles are in the visitor's language too
    return True


def follow() -> None:
    """Follow each request once, so that it does not undo what the visitor then changes."""
    state, request = workspace.visitor(), _request()
    last = state.followed or Request({}, "")
    if request.table != last.table and _is_outdated(request):
        last = request
    # Noted before opening, which a click may interrupt and the next run then finishes.
    state.followed = replace(request, step=last.step)

    if request.table and request.table != last.table:
        state.visited |= {request.name}
        _open(request)
    elif workspace.tree_state().opened_by != request.name:
        _forget(*request.table, "unpruned")

    if request.step != last.step and (step := links.step_in(request.step)) is not None:
        workspace.set_step(step)
    state.followed = request
    if state.is_new:  # they never saw the opening sample, so Undo must not lead to it
        state.history, state.is_new = History(), False


def at_step(step: int) -> None:
    """Note the step of the growth that is on show."""
    recovery.keep_step(step)
    if st.query_params.get("step") != str(step):
        _forget("step")
    if not workspace.table_state().unpruned:
        _forget("unpruned")


def _is_outdated(request: Request) -> bool:
    """Back, Forward and Reload lead to addresses that were followed before.

    Those are followed again only from another address's table that is still as it was opened.
    """
    state, opened_by = workspace.visitor(), workspace.tree_state().opened_by
    browsing = opened_by not in (None, request.name) and not (state.work.marks or state.awaited)
    return request.name in state.visited and not browsing


def _open(request: Request) -> None:
    asked = request.table
    if workspace.tree_state().opened_by != request.name:
        if "project" in asked:
            opened = links.open_link(asked["project"])
        else:
            opened = workspace.open_sample(
                asked.get("sample", samples.EXERCISE + asked.get("exercise", ""))
            )
        if not opened:
            return
        workspace.set_tree_state(opened_by=request.name)
    if st.query_params.get("unpruned") == "1":
        workspace.set_table_state(unpruned=True)


def _request() -> Request:
    query = st.query_params
    table = {name: query[name] for name in _NAMING_DATA if name in query}
    return Request(table, query.get("step", ""))


def _forget(*names: str) -> None:
    """Remove parameters that no longer describe the page."""
    for name in names:
        st.query_params.pop(name, None)
