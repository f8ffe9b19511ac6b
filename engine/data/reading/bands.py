"""Labels such as 20s, 30–39 and 60+, which have an order of their own."""

import re
from collections.abc import Sequence
from itertools import pairwise
from unicodedata import normalize

from ..cell import CURRENCY

MOST_BANDS = 30

_FIGURE = rf"(?:{CURRENCY})? ?(-?\d+(?:,\d{{3}})*(?:\.\d+)?)(?: ?(?:%|{CURRENCY}|[^\W\d]+?))??"
_BAND = re.compile(
    rf"(<=?|≤|under|below|less than|up to)?(>=?|≥|over|above|more than)? ?[(\[]?{_FIGURE}"
    rf"(?: ?(?:[-–~至]|to|, ) ?{_FIGURE})?[)\]]?"
    r" ?(or less|and under|以下)?(\+|or more|or older|and over|以上)?((?<=0)'?s)?",
    re.IGNORECASE,
)


def may_be_bands(labels: Sequence[str]) -> bool:
    """Whether these could be some of the labels that `rising` puts in order."""
    spelt = (normalize("NFKC", label) for label in labels)
    return len(labels) <= MOST_BANDS and all(map(_BAND.fullmatch, spelt))


def rising(labels: Sequence[str]) -> list[str] | None:
    """The labels from the lowest up, if they are three or more bands that do not overlap."""
    if not 3 <= len(labels) <= MOST_BANDS:
        return None
    bands, figures_alone = {}, True
    for label in labels:
        if not (parts := _BAND.fullmatch(normalize("NFKC", label))):
            return None
        under, over, first, second, or_less, or_more, decade = parts.groups()
        low, high = (float(figure.replace(",", "")) for figure in (first, second or first))
        side = bool(over or or_more) - bool(under or or_less)
        if side or second or decade:
            figures_alone = False
        elif label[-1].isalpha():  # as in 5more or 2nd
            return None
        if second and low >= high:
            return None
        bands[label] = (low, high, side)
    order = sorted(labels, key=bands.__getitem__)
    apart = all(a != b and a[1] <= b[0] for a, b in pairwise(map(bands.__getitem__, order)))
    return order if apart and not figures_alone else None
