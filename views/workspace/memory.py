"""Gives memory back, after a stretch of work or when a visitor has gone.

Streamlit would collect garbage after every run, which costs several times as much as a replay
step; `config.toml` turns that off. And it drops an expired session only when another visitor
leaves, so the last visitors' tables would stay for good.
"""

import ctypes
import gc
import platform
import threading
import time
from functools import cache
from typing import Any, cast

import pyarrow
from streamlit import runtime
from streamlit.runtime.websocket_session_manager import WebsocketSessionManager

SECONDS = 10
WORK_SECONDS = 5  # of CPU time between collections, each of which holds up every visitor

# For glibc's mallopt. Left alone, it makes up to eight heaps a core, lets each keep 64 MB of free
# space, and puts large arrays in them, for which NumPy asks for huge pages that outlast the array.
_HEAP = {
    -8: 1,  # M_ARENA_MAX
    -3: 4 * 2**20,  # M_MMAP_THRESHOLD: where NumPy's huge pages begin
    -1: 8 * 2**20,  # M_TRIM_THRESHOLD
}


@cache
def keep_tidy() -> None:
    """Start the one thread that does so."""
    # Arrow's own allocator keeps what a thread has freed, and here threads come and go.
    pyarrow.set_memory_pool(pyarrow.system_memory_pool())
    if platform.libc_ver()[0] == "glibc":
        for option, value in _HEAP.items():
            ctypes.CDLL(None).mallopt(option, value)
    threading.Thread(target=_watch, name="tidying", daemon=True).start()


def _watch() -> None:
    worked = 0.0
    while True:
        time.sleep(SECONDS)
        if _close_expired_sessions() or time.process_time() > worked + WORK_SECONDS:
            _release()
            worked = time.process_time()


def _close_expired_sessions() -> bool:
    """Whether there were any. Streamlit has no public call for this."""
    manager: Any = runtime.exists() and getattr(runtime.get_instance(), "_session_mgr", None)
    if type(manager) is not WebsocketSessionManager:  # as under AppTest
        return False
    with manager._storage_lock:
        expired = cast(Any, manager._session_storage)._cache.expire()
    for _, gone in expired:  # emptied, since Streamlit's loop holds on to the last that it served
        gone.session.shutdown()
        gone.session._session_state = gone.session._fragment_storage = None
    return bool(expired)


def _release() -> None:
    gc.collect()
    pyarrow.system_memory_pool().release_unused()  # trims the C heap, which NumPy uses too
