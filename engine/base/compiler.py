"""Turns a kernel, with the helpers that it calls, into machine code. Only this file uses numba."""

import inspect
from collections.abc import Callable
from functools import cache
from types import FunctionType
from typing import Any, get_type_hints

import numba
from numba import from_dtype, typeof, types

OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

Function = Callable[..., Any]


def compile_kernel(function: Function, digest: str) -> tuple[Function, Function]:
    """The compiled kernel, with and without a check of its arguments' types."""
    # numba names its cache files after the function, and notices neither an edit to a helper in
    # another file nor the package being imported under another name. So both go into the name.
    twin = _twin(function)
    twin.__qualname__ = f"{function.__name__}_{digest}"
    try:
        compiled = numba.njit(cache=True, nogil=True, **OPTIONS)(twin)
    except RuntimeError:  # no folder is writable
        compiled = numba.njit(nogil=True, **OPTIONS)(twin)
    entry_point = compiled.compile(_numba_types(function))
    compiled.disable_compile()
    return compiled, entry_point


def _twin(function: Function) -> FunctionType:
    """The same code, calling compiled helpers. The function itself goes on calling plain ones."""
    known = function.__globals__
    called = (name for name in function.__code__.co_names if inspect.isfunction(known.get(name)))
    return FunctionType(function.__code__, known | {x: _helper(known[x]) for x in called})


@cache
def _helper(function: Function) -> Any:
    inline = vars(function)["inline"]
    return numba.njit(no_cpython_wrapper=True, forceinline=inline, **OPTIONS)(_twin(function))


def _numba_types(annotated: Any) -> tuple[Any, ...]:
    """The numba types of a function's parameters, or of a named tuple's fields."""

    def convert(hint: Any) -> Any:
        if hint in (int, float, bool):
            return typeof(hint())
        if hasattr(hint, "_fields"):
            return types.BaseTuple.from_types(_numba_types(hint), hint)
        dtype, dimensions = hint.__metadata__
        return types.Array(from_dtype(dtype), dimensions, "C")

    hints = get_type_hints(annotated, include_extras=True)
    return tuple(convert(hint) for name, hint in hints.items() if name != "return")
