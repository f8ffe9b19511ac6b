"""A visitor's results, bounded in size. The least recently used go first."""

import sys
import threading
from collections.abc import Callable, Hashable
from itertools import islice
from typing import cast

import numpy as np
import pandas as pd
from cachetools import LRUCache

from engine.base.messages import LimitError

MOST_ENTRIES = 128  # a key keeps its own trees alive, which its value's size does not show
FEWEST_ENTRIES = 6  # a page's table, tree and picture must fit together, however large
RECENT_ENTRIES = 12
_SAMPLED = 16


class Cache:
    def __init__(self, megabytes: int | None = None) -> None:
        """Without `megabytes` it keeps the last few values, and does not weigh them."""
        self._entries: LRUCache[Hashable, object] = LRUCache(RECENT_ENTRIES)
        if megabytes is not None:
            budget = megabytes * 2**20
            least, most = budget // MOST_ENTRIES, budget // FEWEST_ENTRIES
            self._entries = LRUCache(budget, lambda value: min(max(_size(value), least), most))
        self._lock = threading.Lock()  # an abandoned run may still be finishing beside the new one

    def get[T](self, key: Hashable, compute: Callable[[], T]) -> T:
        """The value for `key`. Running out of budget is remembered too: it is slow to repeat."""
        with self._lock:
            value = self._entries.get(key, self)
        if value is self:
            try:
                value = compute()
            except LimitError as error:
                value = _without_traceback(error)
            with self._lock:
                self._entries[key] = value
        if isinstance(value, LimitError):
            raise _without_traceback(value)
        return cast(T, value)

    def fill_from(self, other: Cache) -> None:
        with other._lock:
            entries = dict(other._entries)
        with self._lock:
            self._entries.update(entries)

    def keep(self, wanted: Hashable) -> None:
        """Drop every entry but this one."""
        with self._lock:
            for key in [key for key in self._entries if key != wanted]:
                del self._entries[key]


def _without_traceback(error: LimitError) -> LimitError:
    """A traceback would keep the half-grown tree in memory."""
    return type(error)(error.template, **error.values)


def _size(value: object, depth: int = 5) -> int:
    """Roughly the bytes that `value` holds. A long collection is judged by its first items."""
    if isinstance(value, pd.DataFrame | pd.Series):
        return int(np.sum(value.memory_usage()))
    if isinstance(value, np.ndarray):
        return value.nbytes
    inside = getattr(value, "__dict__", value)
    if not (depth and isinstance(inside, dict | list | tuple) and inside):
        return sys.getsizeof(value)
    parts = inside.values() if isinstance(inside, dict) else inside
    sizes = [_size(part, depth - 1) for part in islice(parts, _SAMPLED)]
    return sys.getsizeof(inside) + sum(sizes) * len(inside) // len(sizes)
