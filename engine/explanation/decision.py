"""The decision at one node: its rows, its ranked candidates, and what came of them."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal, cast

import numpy as np
import pandas as pd

from ..growth.choice import Scores, worth_splitting
from ..growth.grower import level_work, reasons_to_stop
from ..kernels.arrays import Floats, Ints
from ..kernels.jit import expect
from ..levels import at_node, at_root, only, step_down
from ..messages import InputError
from ..nodes import Column, Node, Summary, as_text
from ..settings import Criterion, Forced, Parts
from ..tree import Tree
from .candidates import Candidate, Scorer

Outcome = Literal[
    "split",
    "zero_gain",  # split all the same, since a split below gains
    "forced",
    "forced_leaf",
    "pure",
    "max_depth",
    "min_split",
    "no_candidate",
    "min_gain",
    "no_gain",
    "collapsed",  # release 8: the subtree fixed no training error
]


@dataclass(frozen=True, eq=False)
class Explanation:
    node: Node  # as it was grown
    parts: Parts
    rows: Ints  # positions in the frame
    weights: Floats
    summary: Summary
    candidates: tuple[Candidate, ...]  # each column's best, ranked
    unsplittable: tuple[Column, ...]
    winner: Candidate | None  # the split that the grown tree makes here
    tied: tuple[Candidate, ...]  # the others that score as much as the best
    outcome: Outcome
    average_gain: float | None  # release 8's filter
    pruned: bool  # a leaf only since pruning
    raised: bool  # moved up by subtree raising, so the pruned tree has more rows here
    _tree: Tree = field(repr=False)
    _scorer: Callable[[Parts], Scorer] = field(repr=False)  # made anew, so that no data is held

    def thresholds(self, column: str) -> pd.DataFrame:
        """Every admissible cut of a number column, and its gain or its fall in impurity."""
        return self._scorer(self.parts).curve(self._index(column))

    def values(self, column: str) -> pd.DataFrame:
        """The node's rows: their value in this column (a date as seconds), target and weight."""
        data, index = self._scorer(self.parts).data, self._index(column)
        value, target = (
            _decoded(data.values[index], data.columns[index]),
            _decoded(data.y, data.target),
        )
        return pd.DataFrame({"value": value, "target": target, "weight": self.weights})

    def alternatives(self, column: str) -> tuple[Candidate, ...]:
        """Each value of a category set against the rest."""
        scorer, index = self._scorer(self.parts), self._index(column)
        present = np.isin(
            np.arange(len(self._tree.columns[index].values)), scorer.data.values[index]
        )
        values = (
            v for v, here in zip(self._tree.columns[index].values, present, strict=True) if here
        )
        tries = (scorer.attempt(Forced(values=(as_text(value),)), index) for value in values)
        return tuple(candidate for candidate in tries if candidate)

    def attempt(self, choice: Forced) -> Candidate | None:
        """The arithmetic of a split chosen by hand, or None if it does not part these rows."""
        if not choice.is_given:
            return next((c for c in self.candidates if c.column.name == choice.column), None)
        return self._scorer(self.parts).attempt(choice, self._index(choice.column))

    def under(self, criterion: Criterion) -> "Explanation":
        """The same rows, ranked by another criterion of the same task."""
        if (criterion == "squared_error") != self.parts.regression:
            raise InputError("Squared error scores numbers, and the other criteria score classes.")
        return _decide(
            self._tree, self.node, replace(self.parts, criterion=criterion), self._scorer
        )

    def _index(self, column: str | None) -> int:
        names = [column.name for column in self._tree.columns]
        if column not in names:
            raise InputError("This tree does not use a column “{name}”.", name=column)
        return names.index(column)


def _decoded(values: Floats, column: Column) -> "Floats | pd.api.extensions.ExtensionArray":
    if column.kind != "category":
        return values
    return pd.Categorical.from_codes(
        np.nan_to_num(values, nan=-1).astype(int), pd.Index(column.values)
    )


def explain(tree: Tree, frame: pd.DataFrame, node_id: int) -> Explanation:
    """Why the node splits as it does, or stops. `frame` is the table that the tree was fitted to."""
    origin = tree.pruning.origin if tree.pruning else None
    in_pruned = 0 <= node_id < len(tree.weight) and tree.depths[node_id] >= 0
    grown_id = int(origin[node_id]) if origin is not None and in_pruned else node_id
    source, node = (
        (tree, tree.node(node_id))
        if in_pruned and grown_id < 0
        else (tree.grown, tree.grown.node(grown_id))
    )

    table = source.training_data(frame)
    expect(level_work(table) * node.summary.weight * 3 + len(table) * node.depth)
    level = at_root(len(table))
    for child in source.lineage(node.id)[1:]:
        below, _ = step_down(source.splits, table.values, level)
        level = only(below, below.node == child)
    if not np.isclose(level.weight.sum(), node.summary.weight):
        raise InputError("This is not the table that the tree was grown from. Fit the tree again.")
    order = np.argsort(level.row, kind="stable")
    level = at_node(0, level.row[order], level.weight[order])

    def scorer(parts: Parts) -> Scorer:
        return Scorer(source.training_data(frame), parts, level)

    return replace(
        _decide(source, node, tree.parts, scorer, Scorer(table, tree.parts, level)),
        pruned=bool(in_pruned and tree.is_leaf[node_id] and (not node.is_leaf or grown_id < 0)),
        raised=bool(
            in_pruned
            and (grown_id < 0 or not np.isclose(tree.weight[node_id], node.summary.weight))
        ),
    )


def _decide(
    tree: Tree,
    node: Node,
    parts: Parts,
    make: Callable[[Parts], Scorer],
    scorer: Scorer | None = None,
) -> Explanation:
    scorer = scorer or make(parts)
    found, scores = scorer.candidates if tree.columns else ({}, None)
    ranked, tied, average = (), (), None
    if scores:
        ranked = tuple(found[c] for c in _ranking(scores) if c in found)
        contenders = [c for c in ranked if not c.barred]
        tied = tuple(
            c for c in contenders[1:] if c.score >= contenders[0].score - scores.tolerance[0]
        )
        if scores.average_gain is not None and not np.isnan(scores.average_gain[0]):
            average = float(scores.average_gain[0])
    winner = None
    if node.column:
        index = tree.columns.index(node.column)
        winner = found.get(index)
        if node.forced and (choice := _choice_at(tree, node)).is_given:
            winner = scorer.attempt(choice, index)
    return Explanation(
        node=node,
        parts=parts,
        rows=scorer.data.rows,
        weights=scorer.level.weight,
        summary=scorer.summarise(scorer.level)[0],
        candidates=ranked,
        unsplittable=tuple(column for c, column in enumerate(tree.columns) if c not in found),
        winner=winner,
        tied=tied,
        outcome=_outcome(tree, node, scorer, winner, scores if found else None),
        average_gain=average,
        pruned=False,
        raised=False,
        _tree=tree,
        _scorer=make,
    )


def _ranking(scores: Scores) -> list[int]:
    """The columns in the order in which they would win, if each winner were taken away."""
    score, order = scores.score[0], []
    for waiting in (scores.eligible[0].copy(), ~scores.eligible[0]):
        while waiting.any():
            best = waiting & (score >= score[waiting].max() - scores.tolerance[0])
            order += np.flatnonzero(best).tolist()
            waiting &= ~best
    return order


def _choice_at(tree: Tree, node: Node) -> Forced:
    return {choice.path: choice for choice in tree.settings.forced}.get(
        tree.path(node.id), Forced()
    )


def _outcome(
    tree: Tree, node: Node, scorer: Scorer, winner: Candidate | None, scores: Scores | None
) -> Outcome:
    if node.forced:
        return "forced_leaf" if node.is_leaf else "forced"
    if winner:
        return "split" if winner.gain > 0 else "zero_gain"
    stops = reasons_to_stop(scorer.tallied.summaries, node.depth, tree.settings, scorer.parts)
    if reason := next((reason for reason, applies in stops.items() if applies[0]), None):
        return cast(Outcome, reason)
    if scores is None or not scores.eligible.any():
        return "no_candidate"
    best = scores.winners()[1]
    if best[0] <= scores.tolerance[0]:
        return "no_gain"
    if not worth_splitting(best, scores, scorer.parts, tree.settings.min_gain)[0]:
        return "min_gain"
    return "collapsed" if scorer.parts.release8 else "no_gain"
