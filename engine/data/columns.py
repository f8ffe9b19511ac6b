"""A column as a tree knows it: its kind, its values, and how its cells were spelt."""

import hashlib
import math
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, cast

import numpy as np

from ..base.arrays import Floats
from . import cell, writing
from .cell import SPACES, as_text, fold
from .spelling import Kind, Spelling, stored_number, tried
from .writing import EPOCH

__all__ = ["EPOCH", "SPACES", "Column", "Kind", "Label", "Spelling", "as_text", "fold"]

Label = str | int | float | bool

_BOOLEANS = {"true": ("true", "True", "TRUE", "1"), "false": ("false", "False", "FALSE", "0")}


@dataclass(frozen=True)
class Column:
    """A column as the tree knows it. Times are seconds, and so are dates, since `EPOCH`."""

    name: str
    kind: Kind
    values: tuple[Label, ...] = ()  # a category column's values, in order of first appearance
    has_blanks: bool = False  # in the training table
    spelling: Spelling | None = None  # if the table came from a file
    ordered: bool = False  # `values` rise, and two groups of them are a lower and a higher part
    is_count: bool = False  # a threshold on it is worded as "3 or fewer" and "4 or more"
    unlisted: frozenset[str] = frozenset()  # a saved tree's other values, each as its `digest`

    @cached_property
    def codes(self) -> dict[str, int]:
        """Each value's place in `values`, by its text."""
        return {as_text(value): code for code, value in enumerate(self.values)}

    @property
    def written_as(self) -> Kind:
        """The kind of its cells. A tree may take numbers or dates as categories."""
        return self.spelling.kind if self.spelling and self.kind == "category" else self.kind

    @cached_property
    def reader(self) -> partial[Any]:
        """The function from a cell to its number or its label's text, or to None for a blank."""
        spelling = self.spelling or Spelling()
        if self.kind != "category":
            return spelling.reader(self.kind)
        how: dict[str, Any] = {"labels": self.stored_as}
        if self.written_as != "category":
            how = {"labels": self.by_value, "key": spelling.reader(self.written_as)}
        elif spelling.merged:
            labels = self.stored_as | {value: value for value in self.codes}
            how = {"labels": {fold(text): value for text, value in labels.items()}, "key": fold}
        if not self.spelling:
            return partial(cell.label, **how) if how["labels"] else partial(as_text)
        if not how["labels"]:
            return partial(cell.cell, as_text, spelling.blanks)
        return partial(cell.cell, cell.label, spelling.blanks, **how)

    @cached_property
    def by_value(self) -> dict[float, str]:
        """The labels that are numbers, dates or times, by what they amount to."""
        plain = Spelling().reader(self.written_as)
        values = ((tried(plain, label), label) for label in self.codes)
        return {x: label for x, label in values if x is not None and math.isfinite(x)}

    @property
    def header(self) -> str:
        """Its name in the file."""
        return (self.spelling and self.spelling.header) or self.name

    @cached_property
    def stored_as(self) -> dict[str, str]:
        """The labels by what other programs make of them: True of TRUE, or 7 of a file's 007."""
        pairs = [(x, label) for label in self.codes for x in _BOOLEANS.get(label.lower(), ())]
        if self.spelling:
            numbers = ((stored_number(label), label) for label in self.codes)
            pairs += [(as_text(x), label) for x, label in numbers if x is not None and x < 1e15]
        meanings = Counter(text for text, _ in pairs)
        return {x: label for x, label in pairs if meanings[x] == 1 and x not in self.codes}

    def digest(self, value: Label) -> str:
        """Stands for a category without naming it. Cells that are read alike have the same."""
        how = cast(partial[Any], self.reader).keywords  # mypy takes a cached partial for a method
        key = tried(how.get("key", as_text), value)
        text = f"{self.name}\0{as_text(value if key is None else key)}"
        return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:16]

    def is_unlisted(self, value: Label) -> bool:
        """Whether the training table had this value, although `values` does not name it."""
        return bool(self.unlisted) and self.digest(self.reader(value) or "") in self.unlisted

    def exact(self, number: float) -> str:
        """A threshold on this column, as programs write it."""
        if self.kind == "date":
            return writing.iso_date(number)
        return writing.time(number, "00:00") if self.kind == "time" else as_text(number)

    def written(self, number: float) -> str:
        """A value written like the column's cells, if it reads back exactly so."""
        if self.spelling and self.spelling.is_formatted:
            with suppress(ValueError):
                text = writing.like(number, self.spelling)
                if self.reader(text) == number:
                    return text
        return self.exact(number)

    def text(self, number: float) -> str:
        """A threshold, for people."""
        return self.exact(number) if self.kind == "number" else self.written(number)

    def rounded(self, seconds: Floats, least: Floats) -> Floats:
        """Dates or times rounded down to the largest whole unit that keeps them from `least`."""
        units = ["s", "m" if self.kind == "time" else "D"]
        if self.spelling and writing.is_month(self.spelling.example):
            units.append("M")
        moments = np.floor(seconds).astype(np.int64).astype("datetime64[s]")
        for unit in units:
            whole = moments.astype(f"datetime64[{unit}]").astype(moments.dtype).astype(np.int64)
            seconds = np.where(whole >= least, whole, seconds)
        return seconds


def renamings(names: Sequence[Any], wanted: Sequence[str]) -> dict[Any, str]:
    """Each name that differs from just one of the wanted names, and only in case or spaces."""
    missing = set(wanted).difference(map(str, names))
    if not missing:
        return {}
    known, meant = set(wanted), Counter(map(fold, missing))
    spare = [name for name in names if str(name) not in known]
    offered, by_fold = Counter(map(fold, spare)), {fold(name): name for name in missing}
    return {x: by_fold[fold(x)] for x in spare if meant[fold(x)] == offered[fold(x)] == 1}
