"""The one grower behind every algorithm. It splits a whole level of nodes at a time, of one tree
or of many: folds and resamples are several roots, with weights, on one dataset."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import pairwise
from operator import or_

import numpy as np

from ...base.arrays import Flags, Flags2, Floats, Ints, offsets
from ...base.jit import expect, same_types
from ...base.messages import Message
from ...base.progress import report
from ...data.dataset import Dataset
from ...settings import Parts, Settings
from ...tree import Tree
from ...tree.arrays import Level, Moves, Splits
from ...tree.levels import at_root, in_batches, only, step_down
from ...tree.splits import concatenate, renumbered, split_at, substitute
from ...tree.summaries import Summaries
from ...tree.tree import checksums
from ..kernels.arrays import BestSplits
from ..policies import Policy, policy_of
from .budget import Budget
from .columns import Columns
from .forced import ForcedSplits, given_split
from .questions import Questions, ask
from .scores import chosen, score
from .splitter import EVERY_COLUMN, Splitter
from .tallies import Tallied, tally

Sampler = Callable[[int, Ints, Ints], Flags2]
"""Given a level's depth, each node's tree and the open nodes: the columns that each node may ask
about, as [column, node]."""


def grow(data: Dataset, settings: Settings, parts: Parts) -> Tree:
    data = data.with_regressors() if parts.linear and data.fills is None else data
    expect_fits(data, settings)
    (tree,) = _Grower(Columns(data), settings, policy_of(parts)).grow(at_root(data))
    return _without_vain_splits(replace(tree, training_rows=data.rows, checksums=checksums(data)))


def grow_each(
    data: Dataset,
    times: Iterable[Floats | Flags],
    settings: Settings,
    parts: Parts,
    sampler: Sampler | None = None,
) -> Iterator[Tree]:
    """A tree for each weighting of the rows, for predicting. Splits that gain nothing may stay."""
    policy = policy_of(parts)
    if parts.linear or policy.screens or settings.forced:  # these go by more than a node's rows
        yield from (grow(data.weighted(each), settings, parts) for each in times)
        return
    columns, first_tree = Columns(data, keep=True), 0
    for roots in in_batches(data, times, parts.blanks):
        yield from _Grower(columns, settings, policy, sampler).grow(roots, first_tree)
        first_tree += len(roots.node)


def reasons_to_stop(
    tallied: Tallied, depth: int, settings: Settings, policy: Policy
) -> dict[str, Flags]:
    """The nodes that are leaves before any split is looked at, under the reason why."""
    weight = tallied.summaries.weight
    stops = {"pure": tallied.error <= (0 if policy.parts.regression else policy.tolerance)}
    if settings.max_depth is not None and depth >= settings.max_depth:
        stops["max_depth"] = np.ones(len(weight), bool)
    return stops | {"min_split": weight < policy.min_split - policy.tolerance}


def open_nodes(tallied: Tallied, depth: int, settings: Settings, policy: Policy) -> Flags:
    return ~reduce(or_, reasons_to_stop(tallied, depth, settings, policy).values())


def expect_fits(data: Dataset, settings: Settings, count: int = 1) -> None:
    expect(count * level_work(data) * len(data) * min(np.log2(len(data)), settings.max_depth or 99))


def level_work(data: Dataset) -> float:
    """The cost of searching one row, in visits to a cell."""
    terms = len(data.fills) + 2 if data.fills else 0
    return len(data.columns) * (1 + terms**3 / 25)


class _Grower:
    def __init__(
        self, columns: Columns, settings: Settings, policy: Policy, sampler: Sampler | None = None
    ) -> None:
        self.data, self.settings, self.policy = columns.data, settings, policy
        self.splitter = Splitter(columns, policy, in_full=bool(settings.forced))
        self.sampler, self.forced = sampler, ForcedSplits(self.data, settings.forced)
        self.budget = Budget(self.data)
        self.depth = self.n_nodes = 0
        self.done = 0.0

    @same_types()
    def grow(self, roots: Level, first_tree: int = 0) -> Iterator[Tree]:
        data, n_trees, deepest = self.data, len(roots.node), self.settings.max_depth or np.inf
        level, above, visited, tree_of = roots, None, 0, first_tree + roots.node
        grown: list[tuple[Splits, Floats, Summaries, Ints]] = []
        while True:
            visited += len(level.row)
            expect(level_work(data) * visited, again=True)
            self.done = max(1 - len(level.row) / len(roots.row), min(self.depth / deepest, 1))
            tallied = tally(data, self.policy.parts, level)
            splits, higher = self.split(level, tree_of, tallied, above)
            grown.append((splits, higher, tallied.summaries, tree_of))
            self.n_nodes += len(level.node)
            if not len(splits.child):
                return self.trees(*zip(*grown, strict=True))
            self.budget.check_nodes((self.n_nodes + len(splits.child)) // n_trees, self.depth)
            below, moves = step_down(splits, data.values, level, most_entries=self.budget.entries)
            level, above, tree_of = below, (level, moves), tree_of.repeat(splits.n_children)
            self.depth += 1

    def split(
        self, level: Level, tree_of: Ints, tallied: Tallied, above: tuple[Level, Moves] | None
    ) -> Questions:
        """Each node's question, with children numbered across the next level."""
        data, policy = self.data, self.policy
        is_open = open_nodes(tallied, self.depth, self.settings, policy)
        for i in self.forced.due:
            is_open[i] = True
        nodes = is_open.nonzero()[0]
        if len(nodes) and data.columns:
            sampled = self.sampler(self.depth, tree_of, nodes) if self.sampler else EVERY_COLUMN
            best = self.splitter.run(level, tallied, nodes, above, sampled, self.tick)
            columns = chosen(score(best, tallied, data, policy), policy, self.settings.min_gain)
        else:
            best, columns = self.splitter.nothing_found(level), np.full(len(level.node), -1)
        questions = ask(best, level, level.node, columns, data)
        return self.with_forced(questions, best, level) if self.forced.paths else questions

    def with_forced(self, questions: Questions, best: BestSplits, level: Level) -> Questions:
        """Paths name the thresholds on their way, so these are placed at once."""
        data, policy = self.data, self.policy
        splits = questions.placed(data, policy)
        for i, choice in self.forced.due.items():
            split = None
            for c in (c for c, column in enumerate(data.columns) if column.name == choice.column):
                if choice.is_given:
                    split = given_split(choice, c, data, policy.parts, only(level, level.node == i))
                elif best.gain[c, i] > -np.inf:
                    own = ask(best, level, np.array([i]), np.array([c]), data)
                    split = split_at(own.placed(data, policy), 0)
            if split or choice.column is None:
                splits = substitute(splits, {i: split})
                self.forced.done(choice, self.n_nodes + i)
        splits = renumbered(splits, level.node, first_child=0)
        self.forced.follow(splits)
        return Questions(splits, np.full(len(level.node), np.nan))

    def trees(
        self,
        splits: Sequence[Splits],
        higher: Sequence[Floats],
        summaries: Sequence[Summaries],
        tree_of: Sequence[Ints],
    ) -> Iterator[Tree]:
        """Sort the nodes of all the levels into their trees."""
        data, owner = self.data, np.concatenate(tree_of)
        joined = Questions(concatenate(splits), np.concatenate(higher)).placed(data, self.policy)
        summed, order = Summaries.concatenate(summaries), owner.argsort(kind="stable")
        for first, end in pairwise(offsets(np.bincount(owner - owner[0])).tolist()):
            yield Tree(
                columns=data.columns,
                target=data.target,
                settings=self.settings,
                parts=self.policy.parts,
                splits=renumbered(joined, order[first:end]),
                summaries=summed.take(order[first:end]),
                fills=data.fills,
                forced=frozenset(self.forced.applied),
                unapplied=tuple(self.forced.waiting.values()),
            )

    def tick(self) -> None:
        report(Message("Growing level {depth} of the tree", depth=self.depth + 1), self.done)
        self.budget.check_time(self.depth - 1)


def _without_vain_splits(tree: Tree) -> Tree:
    """Undo the subtrees that achieved nothing, and number the nodes again."""
    vain = policy_of(tree.parts).in_vain(tree) & ~tree.pinned & ~tree.is_leaf
    if not vain.any():
        return tree
    tree = tree.with_leaves(vain)
    return replace(
        tree,
        splits=renumbered(tree.splits, tree.ids),
        summaries=tree.summaries.take(tree.ids),
        forced=frozenset(np.searchsorted(tree.ids, list(tree.forced)).tolist()),
    )
