"""A column of numbers as people write them: 1,234.5, 1.234,5, 1 234, $12, (12), 12% and 12 mm."""

import re
from collections import Counter
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...base.arrays import Floats
from .. import cell
from ..spelling import Mark, Spelling, tried
from .cells import Texts
from .readings import SAMPLE, Reading, all_match, any_match, distinct, marks_in

MARKS: tuple[Mark, ...] = (".", ",")

_PLAIN = {mark: rf"^[-+]?(\d+[{mark}]?\d*|[{mark}]\d+)([eE][-+]?\d+)?$" for mark in MARKS}


def parse_numbers(texts: Texts, mark: Mark) -> Floats:
    """NaN for a blank, and for whatever is no number with this decimal mark."""
    numbers: Floats = read_numbers(texts, mark, Spelling()).values
    return numbers


def read_numbers(texts: Texts, mark: Mark, known: Spelling | None) -> Reading:
    """The column's units are found out, unless its spelling is `known`."""
    if mark == "." and all_match(texts[:SAMPLE], _PLAIN[mark]):
        with suppress(pa.ArrowInvalid):
            numbers = _finite(texts.cast("float64").to_numpy(zero_copy_only=False))
            return Reading(numbers, Spelling(kind="number"), not _are_codes(texts, numbers))
    is_plain = pc.match_substring_regex(texts, _PLAIN[mark])  # Arrow reads these far faster
    plain = pc.replace_substring(pc.if_else(is_plain, texts, None), ",", ".")
    bare = plain.cast("float64").to_numpy(zero_copy_only=False)
    others, spread = distinct(pc.if_else(is_plain, None, texts))
    amounts = [tried(cell.amount, text, mark) for text in others]
    seen = Counter(amount[1] for amount in amounts if amount)
    seen[""] += len(np.unique(bare[np.abs(bare) > 0]))
    currencies = tuple(unit for unit in seen if re.fullmatch(cell.CURRENCY, unit))
    commonest, count = seen.most_common(1)[0]
    measured = 2 * count > seen.total() and commonest not in ("", "%", *currencies)
    units = known.units if known else (*currencies, *[commonest] * measured)
    values = [amount and tried(cell.quantity, *amount, units) for amount in amounts]
    numbers = _finite(np.fmax(bare, spread(values)))
    marks = marks_in(text for text, x in zip(others, values, strict=True) if x is not None)
    # Beside 900, the k of 1.2k is no unit.
    sound = len(units) < 2 and not (measured and seen[""]) and not _are_codes(texts, numbers)
    return Reading(numbers, Spelling(kind="number", marks=marks, units=units), sound)


def _finite(numbers: Floats) -> Floats:
    infinite = np.isinf(numbers)
    return np.where(infinite, np.nan, numbers) if infinite.any() else numbers


def _are_codes(texts: Texts, numbers: Floats) -> bool:
    """Whole numbers with leading zeros, or with more digits than a float keeps."""
    if (np.floor(numbers) < numbers).any():
        return False
    return any_match(pc.unique(texts), r"^0\d+\p{L}*$|^[-+]?\d{16,}$")
