"""A tree as versioned JSON, which loads back and predicts without its training table."""

from ...tree import Tree


def to_json(tree: Tree) -> str:
    from .convert import save  # pydantic is slow to import

    return save(tree)


def from_json(text: str | bytes) -> Tree:
    """Load a saved tree. A damaged, inconsistent, oversized or newer file is an `InputError`."""
    from .convert import load

    return load(text)
