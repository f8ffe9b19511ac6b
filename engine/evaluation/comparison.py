"""The algorithms side by side, on the same folds."""

from dataclasses import dataclass, replace

import pandas as pd

from ..base.messages import InputError, Message
from ..base.progress import stage
from ..data.dataset import column_named
from ..data.encoding import kind_of
from ..learn.advice import advise
from ..learn.parts import parts_for
from ..settings import ALGORITHMS, Settings
from .assessment import Evaluation, evaluate
from .schemes import Scheme


@dataclass(frozen=True, eq=False)
class Contender:
    settings: Settings
    suggested: bool
    result: Evaluation | InputError  # the refusal, if this algorithm cannot take the table


def compare_algorithms(
    frame: pd.DataFrame, target: str, settings: Settings, scheme: Scheme | None = None
) -> tuple[Contender, ...]:
    """Score the suggested settings, and the defaults of each algorithm that suits the target.

    All keep the question and the seed of `settings`, and so its folds. On a large table they
    take the suggested depth limit.
    """
    regression = parts_for(frame, target, settings).regression
    coded = (
        not regression and kind_of(column_named(frame, target), settings.categorical) == "number"
    )
    plain = replace(settings.question(), categorical=settings.categorical + (target,) * coded)
    suggested = replace(advise(frame, target, plain).settings, seed=settings.seed)
    plain = replace(plain, max_depth=suggested.max_depth, seed=settings.seed)
    if regression:  # unpruned linear leaves extrapolate wildly, which would teach nothing
        others = [plain, replace(plain, algorithm="model_tree", pruning=suggested.pruning)]
    else:
        others = [replace(plain, algorithm=name) for name, p in ALGORITHMS.items() if not p.linear]

    entries, contenders = list(dict.fromkeys([suggested, *others])), []
    for k, entry in enumerate(entries):
        with stage(Message("Comparing the algorithms"), k, len(entries)):
            result = _attempt(frame, target, entry, scheme)
        contenders.append(Contender(entry, entry == suggested, result))
    return tuple(contenders)


def _attempt(
    frame: pd.DataFrame, target: str, settings: Settings, scheme: Scheme | None
) -> Evaluation | InputError:
    try:
        return evaluate(frame, target, settings, scheme)
    except InputError as refusal:
        return InputError(refusal.template, **refusal.values)  # without the frames that it holds
