"""The phrases that several parts of a worked solution share."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...data.columns import as_text
from ...explanation import Candidate, Explanation
from ...export.rules import Rule
from ...settings import Parts
from ...tree import Tree, wording
from ...tree.nodes import Condition, Summary
from ..i18n import _, sentences, series, translate
from .figures import Figures, figures_for, suited_to

MOST_NAMED = 5  # values, classes or columns in one phrase
MOST_CONDITIONS = 3


def measure(parts: Parts) -> str:
    """The name of the score, for the middle of a sentence."""
    return translate(parts.scoring.score)


def cut_measure(parts: Parts) -> str:
    """What ranks one column's splits. Under gain ratio, that is the gain."""
    return translate(parts.scoring.fall)


def score(node: Explanation, candidate: Candidate) -> str:
    """For a sentence. A fall in squared error is told as a share, which anyone can picture."""
    if node.parts.regression:
        return removed(node, candidate)
    return figures_for(node).text(candidate.score)


def listed_score(node: Explanation, candidate: Candidate, figures: Figures) -> str:
    """For a list, in which all the scores have the same decimals."""
    return removed(node, candidate) if node.parts.regression else figures.fixed(candidate.score)


def removed(node: Explanation, candidate: Candidate) -> str:
    """The share of the node's squared error that a split removes, in enough decimals to tell it
    from the two best splits' shares."""
    per_cent = 100 / node.summary.loss if node.summary.loss else 0
    shares = [0, *(c.score * per_cent for c in (candidate, *node.candidates[:2])), 100]
    return Figures(1).apart(shares, node.tolerance * per_cent).fixed(shares[1]) + "%"


def scored_by(parts: Parts) -> str:
    """The title of a list of candidates with their scores."""
    if parts.regression:
        return _("Candidates by the share of squared error removed")
    return _("Candidates by {measure}", measure=measure(parts))


def ranked_by(parts: Parts) -> str:
    """The title of a list that also gives the index, for a criterion whose lowest index wins."""
    if parts.scoring.lowest_wins and not parts.regression:
        return _("Candidates: the {index} after the split, and its fall", index=parts.scoring.name)
    return scored_by(parts)


def listed(names: Sequence[str]) -> str:
    return translate(wording.listing(names, MOST_NAMED))


def _plain(condition: Condition) -> Condition:
    """Without "or blank" where the table has no blank to add to the counts."""
    return condition if condition.column.has_blanks else replace(condition, blank=False)


def answer(condition: Condition) -> str:
    return translate(wording.answer(_plain(condition), MOST_NAMED))


def clause(condition: Condition) -> str:
    return translate(wording.clause(_plain(condition), MOST_NAMED))


def question(candidate: Candidate) -> str:
    """A candidate in a few words: its column, or the condition of its first branch."""
    if candidate.search == "multiway":
        return candidate.column.name
    return translate(wording.clause(_plain(candidate.groups[0].condition), 2))


def rows(weight: float) -> str:
    return translate(wording.rows(weight))


def counting(tree: Tree) -> str:
    """What the learner's counts are made of; nothing if each row counts once."""
    if tree.multipliers is None:
        return weighted(tree)
    dear = [
        _("each “{name}” counts {times:g} times", name=as_text(name), times=times)
        for name, times in zip(tree.classes, tree.multipliers.tolist(), strict=True)
        if times != 1
    ]
    return sentences(weighted(tree), _("Because of the costs, {counts}.", counts=first_few(dear)))


def weighted(tree: Tree) -> str:
    if tree.imported and tree.imported.weighted:
        return _(
            "Each row counts as it did in the model: by its weights, or as often as it was drawn."
        )
    if tree.settings.weights is None:
        return ""
    return _("Each row counts by its weight in “{column}”.", column=tree.settings.weights)


def by_cost(tree: Tree, score: str) -> str:
    """The name of a score in which a dear class's rows count for more."""
    return score if tree.multipliers is None else _("{score}, by cost", score=score)


def first_few(phrases: Sequence[str]) -> str:
    named = series(phrases[:MOST_NAMED])
    if len(phrases) <= MOST_NAMED:
        return named
    return _("{values} and {count} more", values=named, count=len(phrases) - MOST_NAMED)


def class_counts(summary: Summary, classes: Sequence[object], figures: Figures) -> str:
    """ "3 no, 2 yes": the classes present, in the legend's order. Of many, the largest first."""
    present = [(n, as_text(name)) for name, n in zip(classes, summary.counts, strict=True) if n > 0]
    if len(present) > MOST_NAMED:
        present.sort(key=lambda pair: -pair[0])
    named = [
        _("{count} “{name}”", count=figures.text(n) if n % 1 else wording.amount(n), name=name)
        for n, name in present
    ]
    return first_few(named)


def mean_figures(summary: Summary) -> Figures:
    """Enough decimals to show the spread about the mean, however far that is from zero."""
    spread = summary.impurity**0.5 or abs(float(summary.prediction))
    return Figures(max(suited_to(spread).decimals, 3))


def prediction(summary: Summary) -> str:
    if summary.equation:
        return " ".join(wording.equation(summary.equation, 6))
    if summary.counts:
        return _("“{name}”", name=as_text(summary.prediction))
    return mean_figures(summary).text(float(summary.prediction))


def then(rule: Rule) -> str:
    if tie := rule.tie(translate):
        return _("{facts}, tied with {classes}", facts=rule.conclusion(), classes=tie)
    return rule.conclusion(6)


def place(tree: Tree, node_id: int) -> str:
    """The last few conditions on the way to a node."""
    conditions: list[str] = []
    while node_id and len(conditions) < MOST_CONDITIONS:
        parent = tree.node(int(tree.parent[node_id]))
        conditions += [clause(b.condition) for b in parent.branches if b.child == node_id]
        node_id = parent.id
    return " › ".join(["…"] * bool(node_id) + conditions[::-1]) or _("The root")


def standing_id(tree: Tree, node: Explanation) -> int:
    """The explained node's id in `tree`. It differs from the grown one after subtree raising."""
    origin = tree.pruning.origin if tree.pruning else None
    if origin is None or node.edited:
        return node.node.id
    found = np.flatnonzero((origin == node.node.id) & (tree.depths[: len(origin)] >= 0))
    return int(found[0]) if len(found) else node.node.id


def standing(tree: Tree, node: Explanation) -> tuple[Tree, int]:
    """The explained node in `tree`; or in the grown tree, if pruning removed it."""
    at = standing_id(tree, node)
    return (tree if at < tree.size and tree.depths[at] >= 0 else tree.grown), at


def whereabouts(tree: Tree, node: Explanation) -> str:
    """Where a node is and what it holds: "outlook = sunny: 5 rows, 3 “no”, 2 “yes”"."""
    source, at = standing(tree, node)
    summary = source.node(at).summary
    if summary.counts:
        holds = class_counts(summary, tree.classes, Figures(2))
    else:
        mean = (node.summary if at in source.answers else summary).prediction
        holds = _("mean {mean}", mean=wording.mean(float(mean), summary, tree.target))
    where = place(source, at)
    return _("{place}: {rows}, {holds}", place=where, rows=rows(summary.weight), holds=holds)
