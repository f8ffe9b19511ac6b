"""Finds a node's rows again, so that a tree need store no trace of its growth."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..base.jit import expect
from ..base.messages import InputError
from ..data.dataset import Dataset
from ..learn.growth.grower import level_work
from ..settings import Forced, Parts
from ..tree import WRONG_TABLE, Tree
from ..tree.arrays import Level
from ..tree.levels import follow
from ..tree.nodes import Node
from .candidates import Scorer


@dataclass(frozen=True, eq=False)
class NodeRows:
    """A node and its rows. It holds no encoded table, so many can be kept at little cost."""

    tree: Tree
    frame: pd.DataFrame
    node: Node
    level: Level

    @staticmethod
    def find(tree: Tree, frame: pd.DataFrame, table: Dataset, node_id: int) -> NodeRows:
        """`table` is the frame's training rows, encoded."""
        node = tree.node(node_id)
        expect(
            3 * level_work(table) * len(table) * node.summary.weight / table.total
            + len(table) * node.depth
        )
        level = follow(tree.splits, table, tree.lineage(node_id))
        if not np.isclose(level.weight.sum(), node.summary.weight):
            raise InputError(WRONG_TABLE.template)
        return NodeRows(tree, frame, node, level)

    def scorer(self, parts: Parts) -> Scorer:
        return Scorer(self.tree.training_data(self.frame), parts, self.level)

    def scorer_of(self, column: str, parts: Parts) -> tuple[Scorer, int]:
        """A scorer for one column, and the column's index in it. Only linear fits need the rest."""
        index = self.index(column)
        if parts.linear:
            return self.scorer(parts), index
        narrow = replace(self.tree, columns=self.tree.columns[index : index + 1])
        return Scorer(narrow.training_data(self.frame), parts, self.level), 0

    def index(self, column: str | None) -> int:
        names = [column.name for column in self.tree.columns]
        if column not in names:
            raise InputError("This tree does not use a column “{name}”.", name=column)
        return names.index(column)

    @property
    def forced(self) -> Forced:
        """What was chosen by hand here; an empty choice if nothing was."""
        choices = {choice.path: choice for choice in self.tree.settings.forced if self.node.forced}
        return choices.get(self.tree.path(self.node.id), Forced()) if choices else Forced()
