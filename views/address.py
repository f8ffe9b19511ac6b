"""Where a visit begins: the address's requests, the command's file, or what an open tab holds.

The requests are `?sample=lenses`, `?exercise=7` or a shared `?project=…`, and then `&step=3` and
`&unpruned=1`.
"""

import os
from pathlib import Path

import streamlit as st

from views import samples, workspace
from views.sharing import links, recovery

_NAMING_DATA = ("project", "sample", "exercise")


def recover() -> None:
    """A tab that was open before its session began holds newer work than its address does."""
    followed = workspace.followed()
    if followed or not recovery.restore():
        return
    if recovery.awaited() and (path := _given_file()):
        recovery.supply(path.read_bytes())
    followed.update(
        request=_request(), step=st.query_params.get("step", ""), choices=hash(workspace.choices())
    )
    st.rerun()  # so that the pages' titles are in the visitor's language too


def follow() -> None:
    """Follow each request once, so that it does not undo what the visitor then changes."""
    followed, request, step = workspace.followed(), _request(), st.query_params.get("step", "")
    first, is_new = not followed, request != followed.get("request")
    followed["request"] = request

    if is_new:
        _open(request, _given_file() if first else None)
        followed["choices"] = hash(workspace.choices())
    elif followed.get("choices") != hash(workspace.choices()):
        _forget(*request, "unpruned")

    if step != followed.get("step") and (number := links.step_in(step)) is not None:
        workspace.set_step(number)
    followed["step"] = step


def at_step(step: int) -> None:
    """Note the step of the growth that is on show."""
    recovery.keep_step(step)
    if st.query_params.get("step") != str(step):
        _forget("step")
    if not workspace.notes().get("unpruned"):
        _forget("unpruned")


def _open(request: dict[str, str], path: Path | None) -> None:
    if "project" in request:
        links.open_link(request["project"])
    elif "sample" in request:
        workspace.open_sample(request["sample"])
    elif "exercise" in request:
        workspace.open_sample(samples.EXERCISE + request["exercise"])
    elif path:
        workspace.open_file(path.name, path.read_bytes())
    if st.query_params.get("unpruned") == "1":
        workspace.notes()["unpruned"] = True


def _request() -> dict[str, str]:
    return {name: st.query_params[name] for name in _NAMING_DATA if name in st.query_params}


def _given_file() -> Path | None:
    return Path(path) if (path := os.environ.get("SPLITSCOPE_OPEN")) else None


def _forget(*names: str) -> None:
    """The address no longer says what is on show."""
    for name in names:
        st.query_params.pop(name, None)
