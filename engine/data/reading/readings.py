"""One way to read a column of text, and what the readers of numbers and of dates share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow.compute as pc

from ...base.arrays import Floats
from ..spelling import Spelling
from .cells import Texts

Values = Any  # a NumPy array of floats, dates or durations

SAMPLE = 200


@dataclass(frozen=True)
class Reading:
    values: Values  # NaN or NaT for a blank, and for a cell that cannot be read
    spelling: Spelling
    sound: bool = True  # False for codes, mixed currencies and the like, which stay as labels


def all_match(texts: Texts, pattern: str) -> bool:
    return bool(pc.all(pc.match_substring_regex(texts, pattern), min_count=0).as_py())


def any_match(texts: Texts, pattern: str) -> bool:
    return bool(pc.any(pc.match_substring_regex(texts, pattern)).as_py())


def distinct(texts: Texts) -> tuple[list[str], Callable[[Sequence[float | None]], Floats]]:
    """The different cells, and a function that hands a number for each back to the rows."""
    different = pc.unique(texts).drop_null()
    places = pc.index_in(texts, different).fill_null(-1).to_numpy()
    return different.to_pylist(), lambda numbers: np.array([*numbers, None], float).take(places)


def marks_in(texts: Iterable[str]) -> str:
    return "".join(sorted(set("".join(texts)) - set("0123456789")))
