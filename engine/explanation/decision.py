"""The decision at one node: its ranked candidates, and what came of them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal, cast

import numpy as np
import pandas as pd

from ..base.arrays import Floats, Ints
from ..base.display import Displayed
from ..base.messages import InputError, Series
from ..data.columns import Column, as_text
from ..data.dataset import Dataset
from ..learn.growth.grower import reasons_to_stop
from ..learn.growth.scores import Scores, worth_splitting
from ..learn.policies import Policy, policy_of
from ..settings import CRITERIA, Forced, Parts
from ..tree import Tree
from ..tree.imported import Imported
from ..tree.nodes import Node, Summary
from ..tree.splits import split_at
from . import departures
from .candidates import Candidate, Scorer
from .node_rows import NodeRows

Outcome = Literal[
    "split",
    "zero_gain",  # split all the same, since a split below gains
    "forced",
    "forced_leaf",
    "kept",  # an edit above changed its rows, and it still asks its old question
    "edited_leaf",  # an edit above made it, and it has not been grown further
    "imported",  # scikit-learn made a split that is not our only winner
    "imported_leaf",  # or made none, where we would
    "pure",
    "max_depth",
    "min_split",
    "no_candidate",
    "min_gain",
    "no_gain",
    "collapsed",  # the subtree fixed no training error
]


@dataclass(frozen=True, eq=False)
class Explanation(Displayed):
    node: Node  # as it was grown
    parts: Parts
    rows: Ints  # positions in the frame
    weights: Floats
    counted: Floats  # the weights, each times its class's multiplier
    summary: Summary  # of the counted rows, as the candidates' are
    candidates: tuple[Candidate, ...]  # each column's best, ranked
    unsplittable: tuple[Column, ...]
    winner: Candidate | None  # the split that the grown tree makes here
    tied: tuple[Candidate, ...]  # the others that score as much as the best
    outcome: Outcome
    unforced: Outcome  # what the criterion and the limits would make of it, with no choice by hand
    average_gain: float | None  # that a split had to reach, if the policy screens them
    _at: NodeRows
    tree: Tree  # that was asked about, with its pruning and edits
    departure: departures.Departure | None = None  # the reason for an imported outcome
    pruned: bool = False  # a leaf only since pruning
    raised: bool = False  # moved up by subtree raising, so the pruned tree has more rows here

    def __repr__(self) -> str:
        column = f" on {self.winner.column.name!r}" if self.winner else ""
        return f"<Explanation of node {self.node.id}: {self.outcome}{column}>"

    @property
    def policy(self) -> Policy:
        return policy_of(self.parts)

    @property
    def edited(self) -> bool:
        """Whether an edit made this node's question or rows. Its id is then the edited tree's."""
        return self.node.id in self._at.tree.edited

    @property
    def imported(self) -> Imported | None:
        """The model, if scikit-learn made this node."""
        return None if self.edited else self._at.tree.imported

    @property
    def tolerance(self) -> float:
        """Scores at this node that are closer than this are a tie."""
        return self.policy.tolerance * (self.summary.loss if self.parts.regression else 1)

    def thresholds(self, column: str) -> pd.DataFrame:
        """Every admissible cut of a number column, and its gain or its fall in impurity."""
        scorer, index = self._at.scorer_of(column, self.parts)
        return scorer.curve(index)

    def values(self, column: str) -> pd.DataFrame:
        """The node's rows: their value in this column (a date as seconds), target and count."""
        scorer, index = self._at.scorer_of(column, self.parts)
        value = _decoded(scorer.data.values[index], scorer.data.columns[index])
        target = _decoded(scorer.data.y, scorer.data.target)
        return pd.DataFrame({"value": value, "target": target, "weight": self.counted})

    def alternatives(self, column: str) -> tuple[Candidate, ...]:
        """Each value of a category set against the rest."""
        scorer, index = self._at.scorer(self.parts), self._at.index(column)
        codes = np.unique(scorer.data.values[index])
        values = (scorer.data.columns[index].values[int(code)] for code in codes[codes >= 0])
        tries = (scorer.attempt(Forced(values=(as_text(value),)), index) for value in values)
        return tuple(candidate for candidate in tries if candidate)

    def attempt(self, choice: Forced) -> Candidate | None:
        """The arithmetic of a split chosen by hand, or None if it does not part these rows."""
        if not choice.is_given:
            return next((c for c in self.candidates if c.column.name == choice.column), None)
        return self._at.scorer(self.parts).attempt(choice, self._at.index(choice.column))

    def under(self, criterion: str) -> Explanation:
        """The same rows, ranked by another criterion of the same task."""
        if criterion not in CRITERIA:
            raise InputError("Choose one of these criteria: {names}.", names=Series(CRITERIA))
        if CRITERIA[criterion].regression != self.parts.regression:
            raise InputError("Squared error scores numbers, and the other criteria score classes.")
        return _decide(self._at, self._at.scorer(replace(self.parts, criterion=criterion)))


def explain(tree: Tree, frame: pd.DataFrame, node_id: int) -> Explanation:
    """Why a node splits as it does, or stops. `frame` is the table that grew the tree."""
    return explainer(tree, frame)(node_id)


def explainer(tree: Tree, frame: pd.DataFrame) -> Callable[[int], Explanation]:
    """`explain` for many of a tree's nodes, which encodes the table only once."""
    return partial(_explain, tree, frame, tree.searchable_data(frame))


def _explain(tree: Tree, frame: pd.DataFrame, table: Dataset, node_id: int) -> Explanation:
    if node_id in tree.edited and tree.depths[node_id] >= 0:
        here = NodeRows.find(tree, frame, table, node_id)
        return _decide(here, Scorer(table, tree.parts, here.level))
    asked, tree = tree, tree.unedited or tree
    origin = tree.pruning.origin if tree.pruning else None
    kept = 0 <= node_id < tree.size and bool(tree.depths[node_id] >= 0)
    grown_id = int(origin[node_id]) if kept and origin is not None else node_id
    new_leaf = kept and grown_id < 0  # raising brought rows with a value that had no branch
    source, at = (tree, node_id) if new_leaf else (tree.grown, grown_id)
    here = NodeRows.find(source, frame, table, at)
    node = here.node
    return replace(
        _decide(here, Scorer(table, tree.parts, here.level)),
        tree=asked,
        pruned=new_leaf or (kept and bool(tree.is_leaf[node_id]) and not node.is_leaf),
        raised=new_leaf or (kept and not np.isclose(tree.weight[node_id], node.summary.weight)),
    )


def _decide(here: NodeRows, scorer: Scorer) -> Explanation:
    tree, node = here.tree, here.node
    found, scores = scorer.candidates()
    is_imported = tree.imported is not None and node.id not in tree.edited
    winner = _winner(here, scorer, found)
    if is_imported and winner and winner.search != "given":
        found[here.index(winner.column.name)] = winner  # which has the model's own threshold
    ranked = tuple(found[c] for c in _ranking(scores) if c in found)
    contenders = [candidate for candidate in ranked if not candidate.barred]
    tied = tuple(c for c in contenders[1:] if c.score >= contenders[0].score - scores.tolerance[0])
    average = np.nan if scores.average_gain is None else float(scores.average_gain[0])
    outcome = unforced = _outcome(here, scorer, winner, scores)
    departure = None
    if node.forced:
        outcome = "forced_leaf" if node.is_leaf else "forced"
    elif is_imported and winner:
        departure = departures.at_split(tree, winner, ranked, scorer, scores.tolerance[0])
        outcome = "imported" if departure else "split"
    elif is_imported and outcome not in ("pure", "max_depth", "min_split", "no_candidate"):
        outcome, departure = "imported_leaf", departures.at_leaf(tree, ranked[0], scorer)
    return Explanation(
        node=node,
        parts=scorer.parts,
        rows=scorer.data.rows,
        weights=scorer.level.weight,
        counted=scorer.tallied.targets.weight,
        summary=scorer.summary,
        candidates=ranked,
        unsplittable=tuple(column for c, column in enumerate(tree.columns) if c not in found),
        winner=winner,
        tied=tied,
        outcome=outcome,
        unforced=unforced,
        average_gain=None if np.isnan(average) else average,
        _at=here,
        tree=tree,
        departure=departure,
    )


def _winner(here: NodeRows, scorer: Scorer, found: dict[int, Candidate]) -> Candidate | None:
    """The split that the tree makes here, which need not be its column's best."""
    tree, choice = here.tree, here.forced
    if not (split := split_at(tree.splits, here.node.id)):
        return None
    best = found.get(split.column)
    if here.node.id in tree.edited:
        own = scorer.given(split)
        return best if best and best.groups == own.groups else own
    if tree.imported:
        return departures.scored(split, best, scorer)
    return scorer.attempt(choice, split.column) if choice.is_given else best


def _ranking(scores: Scores) -> list[int]:
    """The columns in the order in which they would win, if each winner were taken away."""
    score, order = scores.score[0], []
    for waiting in (scores.eligible[0].copy(), ~scores.eligible[0]):
        while waiting.any():
            best = waiting & (score >= score[waiting].max() - scores.tolerance[0])
            order += np.flatnonzero(best).tolist()
            waiting &= ~best
    return order


def _outcome(here: NodeRows, scorer: Scorer, winner: Candidate | None, scores: Scores) -> Outcome:
    """A forced node has no subtree of the grower's own, so it is judged on its scores alone."""
    node, settings, policy = here.node, here.tree.settings, scorer.policy
    is_edited = node.id in here.tree.edited
    if winner and not node.forced:
        if is_edited and not _would_be_chosen(winner, scorer, scores):
            return "kept"
        return "split" if winner.gain > 0 else "zero_gain"
    stops = reasons_to_stop(scorer.tallied, node.depth, settings, policy)
    if is_edited:
        stops.pop("max_depth", None)
    if reason := next((reason for reason, applies in stops.items() if applies[0]), None):
        return cast(Outcome, reason)
    if not scores.eligible.any():
        return "no_candidate"
    if is_edited and not node.forced:
        return "edited_leaf"
    best = scores.winners()[1]
    gains = best[0] > scores.tolerance[0]
    if not worth_splitting(best, scores, policy, settings.min_gain)[0]:
        return "min_gain" if gains else "no_gain"
    if node.forced:
        return "split" if gains else "zero_gain"
    if not gains:
        return "no_gain"
    return "no_gain" if policy.looks_ahead else "collapsed"


def _would_be_chosen(split: Candidate, scorer: Scorer, scores: Scores) -> bool:
    best = scorer.data.columns[scores.winners()[0][0]]
    return split.column.name == best.name and split.search != "given" and not split.barred


def _decoded(values: Floats, column: Column) -> Any:
    if column.kind != "category":
        return values
    codes, categories = (
        np.nan_to_num(values, nan=-1).astype(int),
        pd.Index(list[Any](column.values)),
    )
    return pd.Categorical.from_codes(codes, categories)
