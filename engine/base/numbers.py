"""Checks on the numbers that a script passes in."""

from numbers import Integral
from typing import TypeGuard


def is_whole(value: object) -> TypeGuard[int]:
    """Python's integers and NumPy's, but no float."""
    return isinstance(value, Integral)
