"""Gives memory back, after a stretch of work or when a visitor has gone.

Streamlit would collect garbage after every run, which costs several times as much as a replay
step; `config.toml` turns that off. And it drops an expired session only when it next looks at its
sessions, so the last visitors' tables would stay until someone else came and went.
"""

import gc
import threading
import time
from functools import cache

import pyarrow
from streamlit import runtime
from streamlit.runtime.websocket_session_manager import WebsocketSessionManager

SECONDS = 10
WORK_SECONDS = 5  # of CPU time between collections, each of which holds up every visitor


@cache
def keep_tidy() -> None:
    """Start the one thread that does so."""
    threading.Thread(target=_watch, name="tidying", daemon=True).start()


def _watch() -> None:
    sessions, worked = 0, 0.0
    while True:
        time.sleep(SECONDS)
        before, sessions = sessions, _count_sessions()
        if sessions < before or time.process_time() > worked + WORK_SECONDS:
            _release()
            worked = time.process_time()


def _count_sessions() -> int:
    """Counting drops those that have expired. Streamlit has no public call for either."""
    manager = getattr(runtime.get_instance(), "_session_mgr", None) if runtime.exists() else None
    if not isinstance(manager, WebsocketSessionManager):  # as under AppTest
        return 0
    with manager._storage_lock:
        return manager.num_sessions()


def _release() -> None:
    gc.collect()
    pyarrow.default_memory_pool().release_unused()
    pyarrow.system_memory_pool().release_unused()  # trims the C heap, which NumPy uses too
