"""What every benchmark needs: a stopwatch, and Markdown tables."""

from collections.abc import Callable
from time import perf_counter
from typing import Any


def seconds(work: Callable[..., Any], *args: Any, **kwargs: Any) -> float:
    start = perf_counter()
    work(*args, **kwargs)
    return perf_counter() - start


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")
