"""The refusals that a script gets when it passes the wrong kind of thing to a public function."""

from collections.abc import Callable, Hashable
from functools import wraps
from inspect import Parameter, signature
from typing import Any

import pandas as pd

from ..base.messages import InputError, Message
from ..settings import Settings
from .prediction import NO_FRAME
from .tree import Tree

NO_TREE = Message(
    "This needs a Splitscope tree, and not a {name}. Convert a scikit-learn tree with "
    "from_sklearn(model, X, y). Of a TreeClassifier or TreeRegressor, pass its tree_."
)
NO_NAME = Message(
    "The target must be a column's name, but its type is {name}. Put it in the table, as in "
    "fit(X.assign(y=y), 'y')."
)
NO_SETTINGS = Message("The settings must be like Settings('id3'), but their type is {name}.")

_REFUSALS = {Tree: NO_TREE, pd.DataFrame: NO_FRAME, Settings: NO_SETTINGS}


def with_checks(function: Callable[..., Any], module: str) -> Callable[..., Any]:
    """The function with checks of its arguments, to be published in `module`."""
    parameters = signature(function).parameters
    needs = {name: need for name, parameter in parameters.items() if (need := _need(parameter))}
    if not needs:
        return function

    @wraps(function)
    def checked(*arguments: Any, **named: Any) -> Any:
        given = dict(zip(parameters, arguments, strict=False)) | named
        for name, (kind, refusal) in needs.items():
            if name in given and not isinstance(given[name], kind):
                raise InputError(refusal.template, name=type(given[name]).__name__)
        return function(*arguments, **named)

    checked.__module__ = module  # where pickle will look for it
    return checked


def _need(parameter: Parameter) -> tuple[Any, Message] | None:
    """What an argument must be an instance of, and the refusal if it is not."""
    hint = parameter.annotation
    if parameter.name == "target" and hint is str:
        return Hashable, NO_NAME  # a column's name may be a number
    return next(((hint, no) for kind, no in _REFUSALS.items() if hint in (kind, kind | None)), None)
