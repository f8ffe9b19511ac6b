"""How firm each split is: what its node would ask, if the table's rows were drawn again."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..base.arrays import Floats, Ints
from ..base.display import Displayed
from ..base.jit import expect
from ..base.messages import InputError, Message
from ..base.numbers import is_whole
from ..base.progress import report
from ..learn.growth.budget import Budget, in_time
from ..learn.growth.columns import Columns
from ..learn.growth.grower import level_work, open_nodes
from ..learn.growth.questions import ask
from ..learn.growth.scores import chosen, score
from ..learn.growth.splitter import Splitter
from ..learn.growth.tallies import tally
from ..learn.policies import policy_of
from ..learn.resampling import bootstraps, grouped
from ..tree import Tree
from ..tree.arrays import Level
from ..tree.levels import in_batches, walk
from .twins import twinned

TOO_SLOW = Message("This table is too large to resample here. Use a sample of its rows.")
SHAKY = 2 / 3  # a split is shaky if its column wins less than this share of the resamples
RANGE_QUANTILES = (0.05, 0.95)  # a range holds the middle 90% of the resamples
TWIN_SHARE = 0.1  # a rival can be a twin only if it wins this share of the resamples


@dataclass(frozen=True)
class Firmness:
    column: str  # that the node asks about
    resamples: int
    wins: Mapping[str, int]  # by column, most first; the other resamples make the node a leaf
    low: float | None  # the middle 90% of the thresholds, in the resamples that the column wins
    high: float | None
    by_hand: bool = False
    twin: str | None = None  # the chief rival, if it parts the node's rows almost alike

    @property
    def same(self) -> int:
        return self.wins.get(self.column, 0)

    @property
    def share(self) -> float:
        """Of the resamples that choose the same column."""
        return self.same / self.resamples

    @property
    def rivals(self) -> dict[str, float]:
        """The share of each other column that ever wins, largest first."""
        return {name: n / self.resamples for name, n in self.wins.items() if name != self.column}

    @property
    def rival(self) -> str | None:
        """The other column that wins most often."""
        return next(iter(self.rivals), None)

    @property
    def leaf(self) -> int:
        """The resamples that make no split here, before any pruning."""
        return self.resamples - sum(self.wins.values())

    @property
    def is_shaky(self) -> bool:
        """A split that was chosen by hand is not: other rows would not change it."""
        return self.share < SHAKY and not self.by_hand

    @property
    def is_chance(self) -> bool:
        """Shaky even when its twin's wins count as its own."""
        twins = self.rivals[self.twin] if self.twin else 0
        return self.is_shaky and self.share + twins < SHAKY


class TreeFirmness(dict[int, Firmness], Displayed):
    """The firmness of each split by its node's id, level by level."""

    def __init__(self, tree: Tree, splits: Mapping[int, Firmness]) -> None:
        super().__init__(splits)
        self.tree = tree

    @property
    def shaky(self) -> frozenset[int]:
        return frozenset(node for node, split in self.items() if split.is_shaky)

    def __repr__(self) -> str:
        return f"<Firmness for {self.tree.target.name!r}: {len(self.shaky)} of {len(self)} shaky>"


def check_resamples(resamples: int) -> None:
    if not (is_whole(resamples) and resamples > 0):
        raise InputError("Give a whole number of resamples, and at least one.")


@in_time(TOO_SLOW)
def firmness(tree: Tree, frame: pd.DataFrame, resamples: int = 100, seed: int = 0) -> TreeFirmness:
    """By the id of each node that asks a question. `frame` is the table that grew the tree.

    Each resample is sent down the tree as it stands, and the criterion chooses afresh at each node.
    """
    check_resamples(resamples)
    data = grouped(tree.searchable_data(frame), tree.settings)
    if tree.n_leaves == 1:
        return TreeFirmness(tree, {})
    expect(resamples * level_work(data) * len(data) * tree.depth)
    columns, budget, done = Columns(data, keep=True), Budget(data), 0
    choices: list[tuple[Ints, Ints, Floats]] = []
    for roots in in_batches(data, bootstraps(data, resamples, seed), tree.parts.blanks):
        report(Message("Resampling the rows"), done / resamples)
        budget.check_time(0)
        choices += _choices(tree, columns, roots._replace(node=roots.node * 0))
        done += len(roots.node)
    node, column, threshold = map(np.concatenate, zip(*choices, strict=True))
    found = _summarise(tree, resamples, node, column, threshold)
    return TreeFirmness(tree, found | _with_twins(tree, columns, found))


def _with_twins(tree: Tree, columns: Columns, found: dict[int, Firmness]) -> dict[int, Firmness]:
    index = {column.name: i for i, column in enumerate(tree.columns)}
    rivals = {
        node: index[split.rival]
        for node, split in found.items()
        if split.rival and split.rivals[split.rival] >= TWIN_SHARE
    }
    return {i: replace(found[i], twin=found[i].rival) for i in twinned(tree, columns, rivals)}


def _choices(tree: Tree, columns: Columns, roots: Level) -> Iterator[tuple[Ints, Ints, Floats]]:
    """Level by level: the nodes that these resamples would split, and how."""
    data, policy, above = columns.data, policy_of(tree.parts), None
    splitter, settings = Splitter(columns, policy, in_full=False), tree.settings
    unlimited = replace(settings, max_depth=None)  # an edit may have gone deeper
    for level, moves in walk(tree.splits, data.values, roots, tree.weight):
        if not (asks := ~tree.is_leaf[level.node]).any():
            return
        tallied = tally(data, tree.parts, level)
        searched = np.flatnonzero(asks & open_nodes(tallied, 0, unlimited, policy))
        best = splitter.run(level, tallied, searched, above)
        with np.errstate(divide="ignore", invalid="ignore"):  # a node may have got no row
            column = chosen(score(best, tallied, data, policy), policy, settings.min_gain)
        at = searched[column[searched] >= 0]
        splits = ask(best, level, at, column[at], data).placed(data, policy)
        yield level.node[at], splits.column, splits.threshold
        above = level, moves


def _summarise(
    tree: Tree, resamples: int, node: Ints, column: Ints, threshold: Floats
) -> dict[int, Firmness]:
    names = [each.name for each in tree.columns]
    table = pd.DataFrame({"node": node, "column": column, "threshold": threshold})
    wins: dict[int, dict[str, int]] = defaultdict(dict)
    counts = table.groupby(["node", "column"]).size().sort_values(ascending=False, kind="stable")
    for (at, winner), count in zip(counts.index.tolist(), counts.tolist(), strict=True):
        wins[at][names[winner]] = count
    cuts = table[(column == tree.splits.column[node]) & np.isfinite(threshold)].groupby("node")
    low, high = (cuts["threshold"].quantile(q, "nearest").to_dict() for q in RANGE_QUANTILES)
    return {
        i: Firmness(
            names[tree.splits.column[i]],
            resamples,
            wins[i],
            low.get(i),
            high.get(i),
            i in tree.forced,
        )
        for i in tree.ids[~tree.is_leaf[tree.ids]].tolist()
    }
