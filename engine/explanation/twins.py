"""Whether a rival column would part a node's rows almost as the node's own question does."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from ..base.arrays import Codes
from ..learn.growth.columns import Columns
from ..learn.growth.questions import ask
from ..learn.growth.scores import score
from ..learn.growth.splitter import Splitter
from ..learn.growth.tallies import tally
from ..learn.policies import policy_of
from ..tree import Tree
from ..tree.arrays import Level
from ..tree.levels import at_root, only, owners, step_down, walk

ALIKE = 0.8  # two splits are twins if their `_agreement` is at least this
FEWEST_ROWS = 30  # among fewer, unrelated columns agree by chance


def twinned(tree: Tree, columns: Columns, rivals: Mapping[int, int]) -> set[int]:
    """Those nodes of `rivals` whose split is a twin of the best split on their rival's column."""
    data, policy, above = columns.data, policy_of(tree.parts), None
    splitter, rival, found = Splitter(columns, policy), np.full(tree.size, -1), set[int]()
    rival[list(rivals)] = list(rivals.values())
    for level, moves in walk(tree.splits, data.values, at_root(data), tree.weight):
        sizes, tallied = np.diff(level.start), tally(data, tree.parts, level)
        if not (sizes >= FEWEST_ROWS).any():
            break
        asked, column = (rival[level.node] >= 0) & (sizes >= FEWEST_ROWS), rival[level.node]
        best = splitter.run(level, tallied, np.flatnonzero(asked), above)
        with np.errstate(divide="ignore", invalid="ignore"):  # most nodes were not searched
            asked &= score(best, tallied, data, policy).score[np.arange(len(sizes)), column] > 0
        if len(at := np.flatnonzero(asked)):
            splits = ask(best, level, at, column[at], data).splits
            rows = only(level, asked)
            _, theirs = step_down(splits, data.values, rows._replace(node=np.arange(len(at))))
            agreement = _agreement(rows, moves.child[np.repeat(asked, sizes)], theirs.child)
            found.update(agreement.index[agreement >= ALIKE].tolist())
        above = level, moves
    return found


def _agreement(rows: Level, ours: Codes, theirs: Codes) -> pd.Series:
    """By node, the share of wrong guesses at one split's branch that knowing the other's saves.

    This is Goodman and Kruskal's lambda, in whichever direction it is lower.
    """
    both = pd.Series(rows.weight).groupby([owners(rows), ours, theirs]).sum()
    total = both.groupby(level=0).sum()

    def saved(guessed: int, known: int) -> pd.Series:
        blind = both.groupby(level=[0, guessed]).sum().groupby(level=0).max()
        informed = both.groupby(level=[0, known]).max().groupby(level=0).sum()
        return (informed - blind) / (total - blind)

    return pd.concat([saved(1, 2), saved(2, 1)], axis=1).min(axis=1, skipna=False)
