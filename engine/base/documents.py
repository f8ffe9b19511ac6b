"""A guard for JSON from outside. Validating it can take hundreds of times its size in memory."""

import json

from .limits import limits


def is_bounded(text: str | bytes, most_items: int, most_objects: int) -> bool:
    """Whether it has at most so many items and objects, and no object with more keys than a table
    has columns. What is no JSON at all is left for the validator to name."""
    raw = text.encode(errors="replace") if isinstance(text, str) else text
    if raw.count(b",") + raw.count(b"[") > most_items or raw.count(b"{") > most_objects:
        return False
    sizes = {0}
    try:
        json.loads(raw, object_pairs_hook=lambda pairs: sizes.add(len(pairs)))
    except ValueError, RecursionError:
        return True
    return max(sizes) <= max(limits().columns, 100)
