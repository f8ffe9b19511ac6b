"""Rows as people type them, "4, 5, 8-11", counted from 1; and as positions, counted from 0."""

import re
from collections.abc import Iterable
from itertools import groupby

import numpy as np

from engine import InputError

_DASH = re.compile(r"\s*[-–—~～]\s*")
_COMMA = re.compile(r"[\s,;，、；]+")
_SPAN = re.compile(r"(\d{1,12})(?:-(\d{1,12}))?")


def read(typed: str, count: int) -> tuple[int, ...]:
    chosen = np.zeros(count, dtype=bool)
    for piece in filter(None, _COMMA.split(_DASH.sub("-", typed))):
        span = _SPAN.fullmatch(piece)
        first, last = (int(span[1]), int(span[2] or span[1])) if span else (0, 0)
        if not 1 <= first <= last <= count:
            raise InputError(
                "“{piece}” names no rows of this table. Type numbers from 1 to {count}, such as "
                "“2, 5-7”.",
                piece=piece[:40],
                count=count,
            )
        chosen[first - 1 : last] = True
    return tuple(np.flatnonzero(chosen).tolist())


def write(positions: Iterable[int]) -> str:
    pieces: list[str] = []
    for _offset, pairs in groupby(enumerate(sorted(set(positions))), lambda p: p[1] - p[0]):
        run = [position + 1 for _place, position in pairs]
        pieces += [f"{run[0]}-{run[-1]}"] if len(run) > 2 else map(str, run)
    return ", ".join(pieces)
