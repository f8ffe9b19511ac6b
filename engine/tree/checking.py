"""The refusal that a script gets when it passes something else where a tree is needed."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from ..base.messages import InputError
from .tree import Tree


def checking_tree(function: Callable[..., Any], module: str) -> Callable[..., Any]:
    """The function with a check of its first argument, to be published in `module`."""

    @wraps(function)
    def checked(tree: object, *arguments: Any, **named: Any) -> Any:
        if not isinstance(tree, Tree):
            raise InputError(
                "This needs a Splitscope tree, and not a {name}. Convert a scikit-learn tree with "
                "from_sklearn(model, X, y). Of a TreeClassifier or TreeRegressor, pass its tree_.",
                name=type(tree).__name__,
            )
        return function(tree, *arguments, **named)

    checked.__module__ = module  # where pickle will look for it
    return checked
