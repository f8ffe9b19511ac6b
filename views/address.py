"""The address's requests: `?sample=lenses`, `?exercise=7`, a shared `?project=…`, and `&step=3`."""

import os
from pathlib import Path

import streamlit as st

from views import samples, sharing, workspace

_NAMING_DATA = ("project", "sample", "exercise")


def follow() -> None:
    """Follow each request once, so that it does not undo what the visitor then changes."""
    followed = workspace.followed()
    request = {name: st.query_params[name] for name in _NAMING_DATA if name in st.query_params}
    step = st.query_params.get("step", "")
    first, is_new = not followed, request != followed.get("request")
    followed["request"] = request

    if is_new and "project" in request:
        sharing.open_link(request["project"])
    elif is_new and "sample" in request:
        workspace.open_sample(request["sample"])
    elif is_new and "exercise" in request:
        workspace.open_sample(samples.EXERCISE + request["exercise"])
    elif first and (path := os.environ.get("SPLITSCOPE_OPEN")):
        workspace.open_file(Path(path).name, Path(path).read_bytes())

    shown = hash(workspace.choices())
    if is_new:
        followed["choices"] = shown
    elif followed.get("choices") != shown:
        for name in request:  # the address no longer says what is on show
            del st.query_params[name]

    if step != followed.get("step") and step.isdecimal() and len(step) < 10:
        workspace.set_step(int(step))
    followed["step"] = step
