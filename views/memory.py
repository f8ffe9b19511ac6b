"""Gives memory back to the system, after a stretch of work or when a visitor has left.

Streamlit would collect garbage after every run, which costs several times as much as a replay
step. `config.toml` turns that off, and one thread collects now and then instead.
"""

import ctypes
import gc
import platform
import threading
import time
from collections.abc import Callable
from functools import cache, partial

import pyarrow

from views.streamlit_internals import close_expired_sessions, protect_downloads

SECONDS = 10
WORK_SECONDS = 5  # of CPU time, or a visitor's leaving, call for a full collection
LULL, MOST_SECONDS = 0.2, 180  # the share of a core that counts as quiet; the longest wait for that

# For glibc's mallopt. Left alone, it makes up to eight heaps a core, lets each keep 64 MB of free
# space, and puts large arrays in them, for which NumPy asks for huge pages that outlast the array.
_HEAP = {
    -8: 1,  # M_ARENA_MAX
    -3: 4 * 2**20,  # M_MMAP_THRESHOLD: where NumPy's huge pages begin
    -1: 8 * 2**20,  # M_TRIM_THRESHOLD
}


@cache
def start_collector() -> None:
    """Set up the allocators and start the thread, once for the whole server."""
    # Arrow's own allocator keeps what a thread has freed, and here threads come and go.
    pyarrow.set_memory_pool(pyarrow.system_memory_pool())
    if platform.libc_ver()[0] == "glibc":
        for option, value in _HEAP.items():
            ctypes.CDLL(None).mallopt(option, value)
    collect = partial(_collect_periodically, protect_downloads())
    threading.Thread(target=collect, name="collector", daemon=True).start()


def _collect_periodically(drop_old_files: Callable[[], None]) -> None:
    """What outlives a collection is frozen, so that the next looks only at newer objects.

    A sweep of all objects holds every visitor up for a second, so it waits for a lull if it can.
    """
    cpu = cpu_at_sweep = 0.0
    someone_left, last_sweep = False, time.monotonic()
    while True:
        time.sleep(SECONDS)
        cpu_before, cpu = cpu, time.process_time()
        someone_left |= close_expired_sessions()
        drop_old_files()
        is_due = someone_left or cpu > cpu_at_sweep + WORK_SECONDS
        is_quiet = cpu - cpu_before < LULL * SECONDS
        if is_due and (is_quiet or time.monotonic() > last_sweep + MOST_SECONDS):
            gc.unfreeze()
            someone_left, last_sweep, cpu_at_sweep = False, time.monotonic(), cpu
        gc.collect()
        gc.freeze()
        if is_due:
            pyarrow.system_memory_pool().release_unused()  # trims the C heap, which NumPy uses too
