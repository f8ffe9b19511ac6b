"""Every use of Streamlit's private API, each with its reason. Check them when upgrading it."""

from collections.abc import Callable
from typing import Any, cast

import streamlit as st
from streamlit import runtime
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime import forward_msg_queue
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.websocket_session_manager import WebsocketSessionManager


def has_session() -> bool:
    """Whether this thread runs a visitor's page.

    On any other thread, `st.session_state` logs a warning and gives a state that all threads share.
    """
    return get_script_run_ctx(suppress_warning=True) is not None


def toast_container() -> DeltaGenerator:
    """Where the progress bar goes.

    A callback or a fragment can write here without moving the page's elements, which would reset
    the tree viewer. `st.toast` takes only text, and a fragment cannot write to `st.bottom`.
    """
    return st._event


def protect_downloads() -> Callable[[], None]:
    """Keep a file that is made on a click from being lost. Return a function to drop old files.

    Streamlit drops the message with the file's address if a run starts before it is sent. It also
    drops the file after two runs by any visitors, which in a class is before the browser asks for
    it. Now the file lasts until the second call of the returned function.
    """
    forward_msg_queue._LIFECYCLE_MSG_TYPES |= {"backend_operation_response"}
    files: Any = runtime.get_instance().media_file_mgr
    drop_old_files: Callable[[], None] = files.remove_orphaned_files
    files.remove_orphaned_files = lambda: None
    return drop_old_files


def close_expired_sessions() -> bool:
    """Drop the data of visitors who have left, and return whether there were any.

    Streamlit drops an expired session only when another visitor leaves, so the last visitors'
    tables would stay in memory.
    """
    manager: Any = runtime.exists() and getattr(runtime.get_instance(), "_session_mgr", None)
    if type(manager) is not WebsocketSessionManager:  # as under AppTest
        return False
    with manager._storage_lock:
        expired = cast(Any, manager._session_storage)._cache.expire()
    for _, gone in expired:  # emptied, since Streamlit's loop holds on to the last that it served
        gone.session.shutdown()
        gone.session._session_state = gone.session._fragment_storage = None
    return bool(expired)
