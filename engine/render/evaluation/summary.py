"""The held-out score beside the guess, and how it was obtained."""

from typing import NamedTuple

from ...data.columns import Column, as_text
from ...evaluation import CrossValidation, Evaluation, Hindsight, HoldOut, Measure
from .. import text
from ..i18n import _, sentences, translate
from ..measures import NAMES, figure, interval


class Figure(NamedTuple):
    name: str
    value: str
    interval: str = ""
    meaning: str | None = None


def figures(result: Evaluation, target: Column | None = None) -> tuple[Figure, Figure]:
    """The tree's score and the guess's, by the measure that the question needs."""
    measure, names = result.measure, NAMES[result.measure]
    both = result.measures[measure]
    guess, meaning = _("Always guessing the mean"), None
    own, spread = (interval(score, measure, target) for score in (both.tree, both.guess))
    if measure == "auc" and result.ranking:
        guess, spread = _("Guessing"), ""
        meaning = _(
            "How often a “{value}” row gets a higher probability than another row: 1 is perfect, "
            "and 0.5 is guessing.",
            value=as_text(result.ranking.positive),
        )
    elif not result.regression:
        guess = _("Always guessing “{value}”", value=as_text(result.guess))
    name = _(names.held_out if result.independent else names.dependent)
    return (
        Figure(name, figure(both.tree.value, measure, target), own, meaning),
        Figure(guess, figure(both.guess.value, measure, target), spread),
    )


def remarks(result: Evaluation) -> str:
    """The scores by the other measures, and the evaluation's notes."""
    others = [_beside(result, m) for m in result.measures if m not in (result.measure, "auc")]
    return sentences(*others, *map(translate, result.notes))


def _beside(result: Evaluation, measure: Measure) -> str:
    both = result.measures[measure]
    slots = {
        "tree": figure(both.tree.value, measure),
        "guess": figure(both.guess.value, measure),
        "value": as_text(result.guess),
    }
    if measure == "cost":
        return _(
            "The expected cost per row is {tree}, and always guessing “{value}” costs {guess}.",
            **slots,
        )
    return _("Accuracy is {tree}, and always guessing “{value}” scores {guess}.", **slots)


def procedure(result: Evaluation) -> str:
    rows = text.count(result.rows)
    if (time := getattr(result.scheme, "time", None)) is not None:
        return _(
            "The last {rows} rows by “{name}” were each scored by a tree that had seen only "
            "earlier ones.",
            rows=rows,
            name=time,
        )
    if isinstance(result.scheme, CrossValidation):
        return _("Each of the {rows} rows was scored by a tree that had not seen it.", rows=rows)
    if isinstance(result.scheme, HoldOut):
        return _("One tree was fitted without the scored rows, {rows} in all.", rows=rows)
    return _("Your tree was scored on the test rows, {rows} in all.", rows=rows)


def hindsight(result: Evaluation, both: Hindsight) -> str:
    slots = {
        "kept": figure(both.if_kept[result.measure].tree.value, result.measure),
        "undone": figure(both.if_undone[result.measure].tree.value, result.measure),
    }
    if both.edited:
        return _(
            "You edited the tree with these rows in view, so its score of {kept} is not "
            "independent. Without your choices it scores {undone}. The worse of the two is shown "
            "above; only a test file can judge your edits.",
            **slots,
        )
    if both.forced:
        return _(
            "You chose splits with these rows in view, so their score of {kept} is not "
            "independent. Without your choices the tree scores {undone}. The worse of the two is "
            "shown above; only a test file can judge your own splits.",
            **slots,
        )
    return _(
        "This tree is pruned by a fixed amount (α on the Prune page). That amount was chosen after "
        "seeing these rows, so the score of {kept} is not independent. If the amount is chosen "
        "without the scored rows, the tree scores {undone}. The worse of the two is shown above.",
        **slots,
    )
