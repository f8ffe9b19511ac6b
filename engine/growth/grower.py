"""The one grower behind every algorithm. It splits a whole level of nodes at a time."""

from dataclasses import replace

import numpy as np

from ..dataset import Dataset
from ..kernels.arrays import Flags, Ints, Level, Moves, Splits
from ..kernels.jit import expect
from ..levels import at_root, only, step_down
from ..messages import Message
from ..progress import report
from ..settings import TOLERANCE, Parts, Settings
from ..splits import concatenate, offsets, pack, select, split_at, substitute
from ..summaries import Summaries, Tallied, tally
from ..tree import Tree
from .budget import Budget
from .choice import score, worth_splitting
from .forced import Steering, given_split
from .questions import Questions
from .search import Search

LEAF = pack([None])


def grow(data: Dataset, settings: Settings, parts: Parts) -> Tree:
    data = data.with_regressors() if parts.linear else data
    expect_fits(data, settings)
    return _without_idle_splits(_Grower(data, settings, parts).grow())


def reasons_to_stop(
    summaries: Summaries, depth: int, settings: Settings, parts: Parts
) -> dict[str, Flags]:
    """The nodes that are leaves before any split is looked at, under the reason why."""
    min_split = max(parts.min_split, 2 * parts.min_leaf) if parts.release8 else parts.min_split
    too_deep = settings.max_depth is not None and depth >= settings.max_depth
    return {
        "pure": summaries.error <= (0 if parts.regression else parts.tolerance),
        "max_depth": np.full(len(summaries.weight), too_deep),
        "min_split": summaries.weight < min_split - parts.tolerance,
    }


def expect_fits(data: Dataset, settings: Settings, count: int = 1) -> None:
    expect(count * level_work(data) * len(data) * min(np.log2(len(data)), settings.max_depth or 99))


def level_work(data: Dataset) -> float:
    """The cost of searching one row, in visits to a cell."""
    terms = len(data.fills) + 2 if data.fills else 0
    return len(data.columns) * (1 + terms**3 / 25)


class _Grower:
    def __init__(self, data: Dataset, settings: Settings, parts: Parts) -> None:
        self.data, self.settings, self.parts = data, settings, parts
        self.questions = Questions(data, parts)
        self.steering = Steering(data, settings.forced)
        self.budget = Budget(data)
        self.depth = self.n_nodes = 0
        self.done = 0.0

    def grow(self) -> Tree:
        data, parts = self.data, self.parts
        search = Search(data, parts, self.tick)
        level, came, visited = at_root(len(data)), None, 0
        all_splits, all_summaries = [], []
        while len(level.node):
            visited += len(level.row)
            expect(level_work(data) * visited, again=True)
            tallied = tally(data, parts, level)
            splits = self.split(search, level, tallied, came)
            self.steering.follow(splits)
            self.n_nodes += len(level.node)
            all_splits.append(splits._replace(child=splits.child + self.n_nodes))
            all_summaries.append(tallied.summaries)
            self.budget.check_nodes(self.n_nodes + len(splits.child), self.depth)
            below, moves = step_down(splits, data.values, level)
            level, came = below, (level, moves)
            self.depth += 1
        return Tree(
            data.columns,
            data.target,
            self.settings,
            parts,
            concatenate(all_splits),
            Summaries.concatenate(all_summaries),
            fills=data.fills,
            forced=frozenset(self.steering.applied),
            unapplied=tuple(self.steering.waiting.values()),
            training_rows=data.rows,
        )

    def split(
        self, search: Search, level: Level, tallied: Tallied, came: tuple[Level, Moves] | None
    ) -> Splits:
        """Each node's question, with children numbered across the next level."""
        data, parts, weight = self.data, self.parts, tallied.summaries.weight
        stops = reasons_to_stop(tallied.summaries, self.depth, self.settings, parts)
        is_open = ~np.any(list(stops.values()), axis=0)
        is_open[list(self.steering.due)] = True
        nodes = np.flatnonzero(is_open)
        if not (len(nodes) and data.columns):
            return select(LEAF, np.zeros(len(level.node), np.int64))
        deepest = self.settings.max_depth or np.inf
        self.done = max(1 - weight[nodes].sum() / len(data), min(self.depth / deepest, 1), 0.0)

        findings = search.run(level, tallied, nodes, came)
        scores = score(findings.table, weight[nodes], tallied.scale[nodes], data, parts)
        columns, best = scores.winners()
        won = np.flatnonzero(worth_splitting(best, scores, parts, self.settings.min_gain))

        def ask(rows: Ints, columns: Ints) -> Splits:
            return self.questions.ask(findings, rows, columns, level.start[nodes[rows]])

        source = np.zeros(len(level.node), np.int64)
        source[nodes[won]] = 1 + np.arange(len(won))
        splits = select(concatenate([LEAF, ask(won, columns[won])]), source)

        for i, choice in self.steering.due.items():
            row, split = np.searchsorted(nodes, [i]), None
            for c in (c for c, column in enumerate(data.columns) if column.name == choice.column):
                if choice.is_given:
                    split = given_split(choice, c, data, parts, only(level, level.node == i))
                elif scores.score[row[0], c] > -np.inf:
                    split = split_at(ask(row, np.array([c])), 0)
            if split or choice.column is None:
                splits = substitute(splits, {i: split})
                self.steering.done(choice, self.n_nodes + i)
        first_child = offsets(splits.n_children)
        return splits._replace(first_child=first_child[:-1], child=np.arange(first_child[-1]))

    def tick(self) -> None:
        report(Message("Growing level {depth} of the tree", depth=self.depth + 1), self.done)
        self.budget.check_time(self.depth - 1)


def _without_idle_splits(tree: Tree) -> Tree:
    """Undo each subtree in which no split gains or, in release 8, that fixes no training error."""
    if tree.parts.release8:
        idle = tree.subtree_sums(tree.fall(tree.summaries.error)) <= 1e-3
    else:
        scale = tree.summaries.loss if tree.parts.regression else tree.weight
        idle = tree.subtree_sums(tree.fall(tree.summaries.loss) > TOLERANCE * scale) == 0
    idle &= ~tree.pinned & ~tree.is_leaf
    if not idle.any():
        return tree
    tree = tree.with_leaves(idle)
    new_id = np.zeros(len(idle), np.int64)
    new_id[tree.ids] = np.arange(tree.n_nodes)
    splits = select(tree.splits, tree.ids)
    return replace(
        tree,
        splits=splits._replace(child=new_id[splits.child]),
        summaries=tree.summaries.take(tree.ids),
        forced=frozenset(int(new_id[node]) for node in tree.forced),
    )
