"""How much Splitscope takes on. `SPLITSCOPE_MAX_ROWS=100000` and the like change a limit."""

import math
import os
import sys
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from functools import cache, lru_cache
from pathlib import Path

from .messages import InputError

AT_REST, AMPLE = 400 * 2**20, 4 * 2**30
"""What the app takes with no table, and what more the full limits need."""

SERVER = "SPLITSCOPE_SERVER"
"""The app sets this in the environment, where every thread and child process sees it."""

_SCALED = ("file_mb", "unpacked_mb", "cells", "nodes", "cache_mb")
_CONTAINER_CAPS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


@dataclass(frozen=True)
class Limits:
    file_mb: int = 200
    unpacked_mb: int = 1_000
    rows: int = 2_000_000
    columns: int = 2_000
    cells: int = 50_000_000
    classes: int = 500
    nodes: int = 500_000
    seconds: int = 120
    threads: int = min(os.cpu_count() or 1, 4)
    cache_mb: int = 512  # of results kept for each visitor to the app

    def check_size(self, rows: int, columns: int) -> None:
        if rows > self.rows or columns > self.columns or rows * columns > self.cells:
            raise InputError(
                "This table is too large, with at least {rows:,} rows and {columns:,} columns. "
                "The limits are {most_rows:,} rows, {most_columns:,} columns and {most_cells:,} "
                "cells. Use a sample of the rows, or fewer columns.",
                rows=rows,
                columns=columns,
                most_rows=self.rows,
                most_columns=self.columns,
                most_cells=self.cells,
            )


_VARIABLES = [(field.name, f"SPLITSCOPE_MAX_{field.name.upper()}") for field in fields(Limits)]


def limits() -> Limits:
    """The limits on reading a file, and on all that the app does: those that fit the memory, less
    what the environment overrides."""
    return _overridden(fitting(memory()))


def learning_limits(cells: int = 0) -> Limits:
    """The limits on learning from a table of so many cells, which is already in memory.

    A script's own table may have any size and take any time. The limit on cells stays as a guard
    against running out of memory, but grows with the table.
    """
    usual = fitting(memory())
    if os.environ.get(SERVER):
        return _overridden(_for_servers(usual))
    return _overridden(_for_scripts(usual, max(usual.cells, 2 * cells)))


def _for_servers(usual: Limits) -> Limits:
    """One visitor's large table leaves a core for everyone else's pages."""
    return replace(usual, threads=max(min(usual.threads, (os.cpu_count() or 1) - 1), 1))


@lru_cache(maxsize=8)
def _for_scripts(usual: Limits, cells: int) -> Limits:
    endless = dict.fromkeys(("rows", "columns", "nodes", "seconds"), sys.maxsize)
    return replace(usual, cells=cells, **endless)


def serve() -> None:
    """From now on, the limits that protect a shared server hold for every table."""
    os.environ[SERVER] = "1"


def _overridden(fitted: Limits) -> Limits:
    chosen = {name: int(n) for name, variable in _VARIABLES if (n := os.environ.get(variable))}
    if "file_mb" in chosen:  # a host that takes only small files has no room for swollen ones
        chosen.setdefault("unpacked_mb", min(5 * chosen["file_mb"], fitted.unpacked_mb))
    return replace(fitted, **chosen) if chosen else fitted


@cache
def fitting(memory_bytes: float) -> Limits:
    """The defaults, scaled down to two figures if there is less memory than they need."""
    share = min(max((memory_bytes - AT_REST) / AMPLE, 0.05), 1)
    scaled = {name: int(float(f"{getattr(Limits, name) * share:.2g}")) for name in _SCALED}
    return Limits(**scaled) if share < 1 else Limits()


@cache
def memory() -> float:
    """The bytes that this process may have, by its machine, its container and its ulimit."""
    if sys.platform == "win32":
        return math.inf
    import resource

    caps = [os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")]
    caps += [resource.getrlimit(resource.RLIMIT_AS)[0]]
    for path in _CONTAINER_CAPS:
        with suppress(OSError, ValueError):  # no such file, or "max"
            caps.append(int(Path(path).read_text()))
    return min(cap for cap in caps if cap > 0)
