"""A possible split at one node, with every number that goes into its score."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from ..base.arrays import Floats
from ..data.columns import Column
from ..data.dataset import Dataset
from ..learn.growth.columns import Columns
from ..learn.growth.forced import branches_of, given_split
from ..learn.growth.questions import ask
from ..learn.growth.scores import Scores, score
from ..learn.growth.splitter import Splitter
from ..learn.growth.tallies import tally
from ..learn.kernels.arrays import MAY_TIE, SPLIT_INFO, TRIED, BestSplits
from ..learn.kernels.findings import least_weight
from ..learn.kernels.groupings import MOST_EXHAUSTIVE, sorting_is_exact
from ..learn.kernels.impurity import gain_of
from ..learn.policies import policy_of
from ..settings import Forced, Parts
from ..tree.arrays import SHARED, Level
from ..tree.levels import at_node
from ..tree.nodes import Condition, Summary
from ..tree.splits import Split, split_at

Search = Literal[
    "threshold",
    "blank",
    "multiway",
    "one_vs_rest",
    "ordered",
    "sorted",
    "exhaustive",
    "heuristic",
    "given",
]
THE_NODE = np.zeros(1, np.int64)  # the nodes to search, in a scorer's level of one node


@dataclass(frozen=True)
class Group:
    """The rows that one branch would get, without the blanks that are shared out."""

    condition: Condition
    summary: Summary


@dataclass(frozen=True)
class Candidate:
    column: Column
    groups: tuple[Group, ...]
    known: Summary  # the rows in the groups
    blank_weight: float  # the rows that are shared out
    gain: float  # ρ × (impurity of the known rows − remainder); for regression, in total error
    penalty: float  # what the policy takes off the gain
    split_info: float
    score: float  # gain − penalty; under gain ratio, divided by the split information
    search: Search
    tried: int  # cuts, or values present
    min_branch: float
    threshold: float | None = None
    tied_thresholds: tuple[float, ...] = ()  # the other cuts that gain as much
    barred: Literal["penalty", "below_average"] | None = None  # by the policy

    @property
    def rho(self) -> float:
        """The share of the node's weight whose value is known."""
        return self.known.weight / (self.known.weight + self.blank_weight)

    @property
    def remainder(self) -> float:
        """The groups' weighted impurity: conditional entropy, or the books' Gini index."""
        return sum(group.summary.loss for group in self.groups) / self.known.weight


class Scorer:
    """The search at one node. `data` has its rows alone; `table` has the whole training table."""

    def __init__(self, table: Dataset, parts: Parts, at: Level) -> None:
        self.table, self.parts, self.policy = table, parts, policy_of(parts)
        self.data = table if len(at.row) == len(table) else table.take(at.row.astype(np.int64))
        self.level = at_node(0, np.arange(len(at.row), dtype=np.uint32), at.weight)
        self.tallied = tally(self.data, parts, self.level)
        self.summary = self.summarise(self.level)[0]
        self.splitter = Splitter(Columns(self.data), self.policy)

    def candidates(self) -> tuple[dict[int, Candidate], Scores]:
        """Each column's best split, by column index, and the scores that rank them."""
        best_splits = self.splitter.run(self.level, self.tallied, THE_NODE)
        scores = self.scores(best_splits)
        columns = np.flatnonzero(scores.score[0] > -np.inf)
        questions = ask(best_splits, self.level, columns * 0, columns, self.data)
        splits = questions.placed(self.table, self.policy)
        found = ((c, split_at(splits, i)) for i, c in enumerate(columns.tolist()))
        return {c: self.describe(s, best_splits.table[c, 0], scores) for c, s in found if s}, scores

    def scores(self, best_splits: BestSplits) -> Scores:
        return score(best_splits, self.tallied, self.table, self.policy)

    def summarise(self, level: Level) -> list[Summary]:
        data, summaries = self.data, tally(self.data, self.parts, level).summaries
        return [
            summaries.at(i, data.columns, data.target, data.fills) for i in range(len(level.node))
        ]

    def divide(self, split: Split) -> tuple[tuple[Group, ...], Summary, float]:
        """A split's groups, their rows taken together, and the weight that is shared out."""
        level = self.level
        shared = np.isnan(self.data.values[split.column]) & (split.blank == SHARED)
        known = at_node(0, level.row[~shared], level.weight[~shared]) if shared.any() else level
        summaries = self.summarise(branches_of(split, self.data, known))
        groups = tuple(map(Group, split.conditions(self.data.columns), summaries, strict=True))
        together = self.summary if known is level else self.summarise(known)[0]
        return groups, together, float(self.tallied.targets.weight[shared].sum())

    def describe(
        self, split: Split, found: Floats, scores: Scores, given: bool = False
    ) -> Candidate:
        c, (groups, known, blank_weight) = split.column, self.divide(split)
        how = "given" if given else self.how(split, groups, scores)
        threshold = split.threshold if np.isfinite(split.threshold) else None
        may_tie = how == "threshold" and found[MAY_TIE]
        gain = float(scores.gain[0, c])
        penalty = 0.0 if scores.penalty is None else float(scores.penalty[0, c])
        too_costly = not self.data.is_category[c] and gain - penalty <= scores.tolerance[0]
        admitted, rules = given or scores.eligible[0, c], self.splitter.rules
        return Candidate(
            self.data.columns[c],
            groups,
            known,
            blank_weight,
            gain,
            penalty,
            split_info=float(found[SPLIT_INFO]),
            score=float(scores.score[0, c]),
            search=how,
            tried=int(found[TRIED]),
            min_branch=rules.min_leaf if threshold is None else least_weight(rules, known.weight),
            threshold=threshold,
            tied_thresholds=self.tied_with(c, split.threshold, scores) if may_tie else (),
            barred=None if admitted else "penalty" if too_costly else "below_average",
        )

    def how(self, split: Split, groups: tuple[Group, ...], scores: Scores) -> Search:
        if not groups[-1].condition.known:
            return "blank"
        if split.groups is None:
            return "threshold"
        if self.parts.split != "subsets":
            return self.parts.split
        if self.data.is_ordered[split.column]:
            return "ordered"
        if sorting_is_exact(self.tallied.targets, self.tallied.tallies[0]):
            return "heuristic" if self.min_leaf_binds(split.column, scores) else "sorted"
        return "exhaustive" if len(split.groups) <= MOST_EXHAUSTIVE else "heuristic"

    def min_leaf_binds(self, column: int, scores: Scores) -> bool:
        """Whether `min_leaf` rules out the best grouping, so that sorting may miss the next."""
        codes = self.data.values[column]
        weights = np.bincount(
            np.nan_to_num(codes + 1).astype(np.int64), self.tallied.targets.weight
        )
        if weights[weights > 0].min() >= self.parts.min_leaf:
            return False
        alone = replace(
            self.data, columns=self.data.columns[column : column + 1], values=codes[None]
        )
        free = Splitter(Columns(alone), policy_of(replace(self.parts, min_leaf=0)))
        best = free.run(self.level, self.tallied, THE_NODE).gain[0, 0]
        return bool(best > scores.gain[0, column] + scores.tolerance[0])

    def tied_with(self, column: int, threshold: float, scores: Scores) -> tuple[float, ...]:
        below, above, gain = self.splitter.cuts(self.level, self.tallied, column)
        best = gain >= gain.max() - scores.tolerance[0]
        tied = self.policy.thresholds(
            self.table, np.full(best.sum(), column), below[best], above[best]
        )
        return tuple(np.setdiff1d(tied, threshold).tolist())

    def curve(self, column: int) -> pd.DataFrame:
        below, above, gain = self.splitter.cuts(self.level, self.tallied, column)
        threshold = self.policy.thresholds(self.table, np.full(len(gain), column), below, above)
        return pd.DataFrame({"threshold": threshold, "score": gain})

    def attempt(self, choice: Forced, column: int) -> Candidate | None:
        """The candidate for a threshold or grouping that someone chose."""
        split = given_split(choice, column, self.data, self.parts, self.level)
        return self.given(split) if split else None

    def given(self, split: Split) -> Candidate:
        groups, known, blank_weight = self.divide(split)
        shares = np.array([blank_weight, *(group.summary.weight for group in groups)])
        shares = shares[shares > 0] / shares.sum()
        found = self.splitter.nothing_found(self.level)
        fall = known.loss - sum(group.summary.loss for group in groups)
        measure = self.parts.scoring.measure
        found.gain[:] = gain_of(fall, self.summary.weight, self.tallied.scale[0], measure)
        found.table[..., SPLIT_INFO] = -shares @ np.log2(shares)
        return self.describe(split, found.table[split.column, 0], self.scores(found), given=True)
