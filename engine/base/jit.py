"""Runs each kernel plain while the work is small, and compiled by numba once it is not."""

import atexit
import gc
import hashlib
import inspect
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, wraps
from pathlib import Path
from typing import Any, NamedTuple

from .limits import AMPLE, limits, memory
from .messages import Message
from .progress import report

PLAIN_WORK = 300_000
"""Cells that one job may visit uncompiled: about two seconds, where compiling takes ten."""

COMPILING = Message("Preparing the fast routines. This happens only once.")


class Compiled(NamedTuple):
    checked: Callable[..., Any]  # refuses arguments of other types than the annotations give
    unchecked: Callable[..., Any]


_helpers: list[Callable[..., Any]] = []
_kernels: list[Callable[..., Any]] = []
_compiled: dict[Callable[..., Any], Compiled] = {}
_already_checked: ContextVar[set[Callable[..., Any]] | None] = ContextVar("checked", default=None)
_compiling = threading.Lock()
_warming = threading.Thread()
_plain_work = 0.0


def helper[**P, R](function: Callable[P, R], inline: bool = True) -> Callable[P, R]:
    """Mark a function that kernels call. Like them, it may not allocate."""
    _helpers.append(function)
    vars(function)["inline"] = inline
    return function


def rare_helper[**P, R](function: Callable[P, R]) -> Callable[P, R]:
    """A helper that need not be copied into its callers, which then compile sooner."""
    return helper(function, inline=False)


def kernel[**P, R](function: Callable[P, R]) -> Callable[P, R]:
    """Mark a function that Python calls. Its annotations are its compiled signature."""
    _kernels.append(function)

    @wraps(function)
    def run(*args: P.args, **kwargs: P.kwargs) -> R:
        compiled, checked = _compiled.get(function), _already_checked.get()
        if compiled is None:
            return function(*args, **kwargs)
        is_repeat = checked is not None and function in checked
        result: R = (compiled.unchecked if is_repeat else compiled.checked)(*args, **kwargs)
        if checked is not None:
            checked.add(function)
        return result

    return run


@contextmanager
def same_types() -> Iterator[None]:
    """For a loop that calls each kernel with the same types every time. Only the first call is
    checked, since numba's check takes longer than the work at a small level of a tree."""
    token = _already_checked.set(set())
    try:
        yield
    finally:
        _already_checked.reset(token)


def expect(work: float, *, again: bool = False) -> None:
    """Announce a job of `work` cell visits, or `again` as it grows. A large job waits here for
    the compiler; many small ones start it in the background."""
    global _plain_work
    if _compiled:
        return
    if work > PLAIN_WORK:
        report(COMPILING, 0.0)
        while _warming.is_alive():
            _warming.join(0.2)
            report(COMPILING, 0.0)
        compile_kernels()
        return
    _plain_work += 0 if again else work
    if _plain_work > 10 * PLAIN_WORK:
        warm_up()


@cache
def warm_up() -> None:
    """Get the kernels compiled in the background, and return at once."""
    global _warming
    _warming = threading.Thread(target=_compile_elsewhere, daemon=True)
    _warming.start()
    atexit.register(_compiling.acquire)  # LLVM must not be torn down while it is in use


def _compile_elsewhere() -> None:
    """Fill numba's cache from other processes, where it cannot hog the GIL, then load it.

    They share one pipe, from which each takes the number of its next kernel, the longest first.
    """
    root = Path(__file__).parents[__name__.count(".")]
    command = [sys.executable, "-c", f"import {__name__} as jit; jit._compile_from_pipe()"]
    count = min(limits().threads, 2 if memory() > AMPLE / 2 else 1)
    jobs, queue = os.pipe()
    os.write(queue, bytes(range(len(_kernels))))
    os.close(queue)
    quiet: dict[str, Any] = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    workers = [subprocess.Popen(command, cwd=root, stdin=jobs, **quiet) for _ in range(count)]
    os.close(jobs)
    for worker in workers:
        worker.wait()
    compile_kernels()


def _compile_from_pipe() -> None:
    if sys.platform != "win32":
        os.nice(10)  # pages come first
    gc.set_threshold(100_000)  # numba makes millions of small objects
    longest_first = sorted(_kernels, key=lambda function: -len(function.__code__.co_code))
    while job := os.read(0, 1):
        _compile(longest_first[job[0]])


def compile_kernels() -> None:
    """Compile every kernel now, or load it from numba's cache."""
    with _compiling:
        if not _compiled:
            _compiled.update({function: _compile(function) for function in _kernels})


def _compile(function: Callable[..., Any]) -> Compiled:
    from .compiler import compile_kernel  # it imports numba, which small jobs do without

    return Compiled(*compile_kernel(function, _digest()))


@cache
def _digest() -> str:
    """Of the kernels' modules: their names, their source, and the constants that they import."""
    digest = hashlib.sha256()
    for name in sorted({f.__module__ for f in (*_kernels, *_helpers)}):
        module = sys.modules[name]
        constants = {k: v for k, v in vars(module).items() if isinstance(v, int | float)}
        digest.update(f"{name}{constants}{inspect.getsource(module)}".encode())
    return digest.hexdigest()[:12]
