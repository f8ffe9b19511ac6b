"""Predictions for many rows, each with its probabilities, its rule and what was new about it."""

import numpy as np
import pandas as pd

from ..base.arrays import Flags, Ints
from ..base.messages import Message
from ..data.columns import Column, as_text
from ..data.dataset import column_named, named_like
from ..data.encoding import UNSEEN, factorize
from ..tree import Tree, wording
from ..tree.prediction import Destinations, Rows, apply, winners
from .rules import rules_at
from .segments import segment_names, segment_numbers

MOST_VALUES = 20  # listed in a condition


def annotate(
    tree: Tree, rows: pd.DataFrame, say: wording.Say = str, *, segment: bool = False
) -> pd.DataFrame:
    """The columns to add to `rows`. A row that was shared out gets its main part's rule.

    `segment` adds that rule's segment number, which is blank for a row that reaches no leaf.
    """
    encoded = Rows.of(tree, rows)
    destinations = apply(tree, encoded)
    added = {say(Message("Prediction")): tree.predict(rows).array}
    if tree.classes:
        for label, shares in tree.predict_proba(rows).items():
            added[say(Message("Probability of {label}", label=as_text(label)))] = shares.array
    main = _main_parts(tree, destinations)
    nodes, which = np.unique(destinations.node[main], return_inverse=True)
    premises = [rule.premise(say, MOST_VALUES) for rule in rules_at(tree, nodes.tolist())]
    codes, distinct = pd.factorize(np.array(premises, dtype=object))
    if segment:
        numbers = segment_numbers(tree)[destinations.node[main]]
        added[say(Message("Segment"))] = pd.arrays.IntegerArray(numbers, numbers == 0)
    if names := segment_names(tree):
        named = pd.Series(destinations.node[main]).map(names).fillna("")
        added[say(Message("Segment name"))] = named.astype("str").array
    added[say(Message("Rule"))] = pd.Categorical.from_codes(codes[which], pd.Index(distinct))
    if len(destinations.row) > len(rows):
        added[say(Message("Share of the row under this rule"))] = pd.array(
            destinations.weight[main]
        )
    added[say(Message("Unseen value in"))] = _unseen_columns(
        tree, rows, encoded, destinations
    ).array
    return pd.DataFrame(added, rows.index)


def _main_parts(tree: Tree, destinations: Destinations) -> Ints:
    """For each row, its heaviest destination among those whose own class is the one predicted."""
    row, node, weight = destinations
    dissents = np.zeros(len(row), bool)
    if tree.classes:
        predicted = winners(tree, destinations)
        dissents = tree.labels[node] != predicted[row]
    return np.lexsort((-weight.round(12), dissents, row))[np.flatnonzero(np.diff(row, prepend=-1))]


def _unseen_columns(
    tree: Tree, frame: pd.DataFrame, rows: Rows, destinations: Destinations
) -> pd.Series:
    """For each row, the columns whose value is new to the table, or to a node that it reached."""
    stopped_by = tree.splits.column[destinations.node]
    names = np.full(rows.count, "", dtype=object)
    for i, values in rows.columns.items():
        if tree.columns[i].kind == "category":
            unseen = (values == UNSEEN) & ~_unlisted(frame, tree.columns[i])
            unseen[destinations.row[stopped_by == i]] = True
            names[unseen & (names != "")] += ", "
            names[unseen] += tree.columns[i].name
    return pd.Series(names, dtype="str")


def _unlisted(frame: pd.DataFrame, column: Column) -> Flags:
    """The cells whose value a saved tree knows only by its digest."""
    if not column.unlisted:
        return np.zeros(len(frame), bool)
    codes, labels = factorize(column_named(named_like(frame, [column]), column.name))
    return np.array([*map(column.is_unlisted, labels), False]).take(codes)
