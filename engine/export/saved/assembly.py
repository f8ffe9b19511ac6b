"""Readable nodes, packed back into a tree's flat arrays."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...nodes import Column, Node
from ...settings import Parts, Settings
from ...splits import Split, pack
from ...summaries import Summaries
from ...tree import Tree


def tree_from(
    columns: Sequence[Column],
    target: Column,
    settings: Settings,
    parts: Parts,
    nodes: Sequence[Node],
) -> Tree:
    """The inverse of `Tree.node`, for all of a tree's nodes."""
    index = {column.name: i for i, column in enumerate(columns)}
    terms = [t for node in nodes if node.summary.equation for t in node.summary.equation.terms]
    fills = dict(sorted((index[term.column.name], term.fill) for term in terms))
    size = max(node.id for node in nodes) + 1
    splits: list[Split | None] = [None] * size
    widths = (len(target.values) or 1, 0 if target.values else 1 + len(fills))
    rows = Summaries(np.zeros(size), np.zeros(size), *(np.zeros((size, n)) for n in widths))
    for node in nodes:
        i, summary = node.id, node.summary
        rows.weight[i], rows.loss[i] = summary.weight, summary.loss
        rows.value[i] = summary.counts or summary.prediction
        if summary.equation:
            slopes = {index[t.column.name]: t.coefficient for t in summary.equation.terms}
            rows.line[i] = [summary.equation.intercept, *(slopes.get(c, 0) for c in fills)]
        elif not summary.counts:
            rows.line[i, 0] = summary.prediction
        if node.column:
            edges, children = zip(*((b.condition, b.child) for b in node.branches), strict=True)
            split = Split.from_conditions(index[node.column.name], edges, children)
            splits[i] = replace(split, room=node.room)
    forced = frozenset(node.id for node in nodes if node.forced)
    linear = fills if parts.linear else None
    return Tree(tuple(columns), target, settings, parts, pack(splits), rows, linear, forced)
