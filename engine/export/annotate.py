"""Predictions for many rows, each with its probabilities, its rule and what was new about it."""

import numpy as np
import pandas as pd

from .. import wording
from ..dataset import UNSEEN
from ..kernels.arrays import Ints
from ..messages import Message
from ..nodes import as_text
from ..prediction import Landings, Rows, land, probabilities
from ..summaries import majority
from ..tree import Tree
from .rules import rules_at

MOST_VALUES = 20  # listed in a condition


def annotate(tree: Tree, rows: pd.DataFrame, say: wording.Say = str) -> pd.DataFrame:
    """The columns to add to `rows`. A row that was shared out gets its main part's rule."""
    encoded = Rows.of(tree, rows)
    landings = land(tree, encoded)
    added = {say(Message("Prediction")): tree.predict(rows).array}
    if tree.classes:
        for label, shares in tree.predict_proba(rows).items():
            added[say(Message("Probability of {label}", label=as_text(label)))] = shares.array
    main = _main_parts(tree, landings)
    nodes, which = np.unique(landings.node[main], return_inverse=True)
    premises = [rule.premise(say, MOST_VALUES) for rule in rules_at(tree, nodes.tolist())]
    codes, distinct = pd.factorize(np.array(premises, dtype=object))
    added[say(Message("Rule"))] = pd.Categorical.from_codes(codes[which], pd.Index(distinct))
    if len(landings.row) > len(rows):
        added[say(Message("Share of the row under this rule"))] = pd.array(landings.weight[main])
    added[say(Message("Unseen value in"))] = _unseen_columns(tree, encoded, landings).array
    return pd.DataFrame(added, rows.index)


def _main_parts(tree: Tree, landings: Landings) -> Ints:
    """For each row, its heaviest landing among those whose own class is the one predicted."""
    row, node, weight = landings
    dissents = np.zeros(len(row), bool)
    if tree.classes:
        predicted = majority(probabilities(tree, landings))
        dissents = majority(tree.summaries.value)[node] != predicted[row]
    return np.lexsort((-weight, dissents, row))[np.flatnonzero(np.diff(row, prepend=-1))]


def _unseen_columns(tree: Tree, rows: Rows, landings: Landings) -> pd.Series:
    """For each row, the columns whose value is new to the table, or to a node that it reached."""
    stopped_by = tree.splits.column[landings.node]
    names = np.full(rows.count, "", dtype=object)
    for i, values in rows.columns.items():
        if tree.columns[i].kind == "category":
            unseen = values == UNSEEN
            unseen[landings.row[stopped_by == i]] = True
            names[unseen & (names != "")] += ", "
            names[unseen] += tree.columns[i].name
    return pd.Series(names, dtype="str")
