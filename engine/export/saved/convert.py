"""Between a tree and its saved form."""

import math
from dataclasses import replace

from pydantic import ValidationError

from ...base.documents import is_bounded
from ...base.limits import limits
from ...base.messages import InputError
from ...data.columns import Column, Spelling, as_text
from ...settings import Settings
from ...settings.stored import StoredSettings
from ...tree import Tree
from ...tree.arrays import SHARED, STAYS
from ...tree.assembly import assemble
from ...tree.nodes import Equation, Node, Summary, Term
from ...tree.splits import Split
from ..named_values import as_named
from .schema import (
    VERSION,
    Header,
    SavedColumn,
    SavedNode,
    SavedParts,
    SavedSpelling,
    SavedSplit,
    SavedTree,
)


def save(tree: Tree) -> str:
    fills, named = tree.fills or {}, as_named(tree)
    columns = {
        column.name: _with_digests(column, whole)
        for column, whole in zip(named, tree.columns, strict=True)
    }
    saved = SavedTree.model_construct(
        format="splitscope-tree",
        version=VERSION,
        target=_saved_column(tree.target, None),
        columns=tuple(_saved_column(c, fills.get(i)) for i, c in enumerate(columns.values())),
        settings=StoredSettings.of(_still_in_force(tree, named)),
        parts=SavedParts.of(tree.parts),
        imported=tree.imported,
        nodes=tuple(
            _saved_node(tree, tree.node(node_id), columns) for node_id in tree.order("depth")
        ),
    )
    return saved.model_dump_json(exclude_defaults=True)


def load(text: str | bytes) -> Tree:
    saved = _validated(text)
    columns = [_column(column) for column in saved.columns]
    places = {column.name: i for i, column in enumerate(columns)}
    summaries = {node.id: _summary(node, saved, columns, places) for node in saved.nodes}
    splits = {node.id: _split(node.split, places) for node in saved.nodes if node.split}
    settings = saved.settings.settings()
    parts = replace(saved.parts.parts(), cost=settings.cost, thresholds=settings.thresholds)
    tree = assemble(columns, _column(saved.target), settings, parts, summaries, splits)
    return replace(
        tree,
        imported=saved.imported,
        forced=frozenset(node.id for node in saved.nodes if node.forced),
        names={node.id: node.name for node in saved.nodes if node.name},
        answers={
            node.id: node.mean or 0.0 if node.answer is None else tree.classes[node.answer]
            for node in saved.nodes
            if node.answered
        },
    )


def _validated(text: str | bytes) -> SavedTree:
    most = limits()
    too_large = InputError("This saved tree is larger than this server takes. Save a pruned one.")
    objects = 3 * most.nodes + 2 * most.columns  # each node may have a split and an equation
    if len(text) > most.file_mb * 2**20 or not is_bounded(text, most.cells // 2, objects):
        raise too_large
    try:
        if Header.model_validate_json(text).version > VERSION:
            raise InputError("This tree was saved by a newer Splitscope. Update to open it.")
        saved = SavedTree.model_validate_json(text)
    except ValidationError as error:
        raise InputError(
            "This file is not a saved Splitscope tree, or it is damaged. Download the tree as JSON"
            " again from the Share page."
        ) from error
    size = max(node.id for node in saved.nodes) + 1
    width = len(saved.target.values) + sum(column.fill is not None for column in saved.columns)
    if size > most.nodes or size * width > most.cells or len(saved.columns) > most.columns:
        raise too_large
    return saved


def _still_in_force(tree: Tree, named: tuple[Column, ...]) -> Settings:
    """A choice by hand that no longer shows in the tree may name any column's values."""
    settings, listed = tree.settings, {text for column in named for text in column.codes}
    paths = {tree.path(node) for node in tree.forced if tree.depths[node] >= 0}
    forced = (x for x in settings.forced if x.path in paths and x not in tree.unapplied)
    edits = (x for x in settings.edits if x not in tree.unapplied_edits)
    return replace(
        settings,
        forced=tuple(x for x in forced if listed.issuperset(x.values)),
        edits=tuple(x for x in edits if listed.issuperset(x.values)),
    )


def _with_digests(named: Column, whole: Column) -> Column:
    """A column that the tree asks about must still tell a value that it has never seen."""
    if not named.values:
        return named
    others = {text for text in whole.codes if text not in named.codes}
    values = [whole.values[whole.codes[text]] for text in others]
    values += [spelt for spelt, text in whole.stored_as.items() if text in others]
    return replace(named, unlisted=whole.unlisted | frozenset(map(named.digest, values)))


def _saved_column(column: Column, fill: float | None) -> SavedColumn:
    return SavedColumn(
        name=column.name,
        kind=column.kind,
        values=column.values,
        has_blanks=column.has_blanks,
        fill=fill,
        spelling=SavedSpelling(**column.spelling.given()) if column.spelling else None,
        ordered=column.ordered,
        is_count=column.is_count,
        unlisted=tuple(sorted(column.unlisted)),
    )


def _column(saved: SavedColumn) -> Column:
    spelling = Spelling(**saved.spelling.model_dump()) if saved.spelling else None
    return Column(
        saved.name,
        saved.kind,
        saved.values,
        saved.has_blanks,
        spelling,
        saved.ordered,
        saved.is_count,
        frozenset(saved.unlisted),
    )


def _saved_node(tree: Tree, node: Node, columns: dict[str, Column]) -> SavedNode:
    summary, equation = node.summary, node.summary.equation
    return SavedNode(
        id=node.id,
        weight=summary.weight,
        impurity=max(summary.impurity, 0.0),
        counts=summary.counts,
        mean=None if summary.counts else float(summary.prediction),
        intercept=equation.intercept if equation else None,
        coefficients={t.column.name: t.coefficient for t in equation.terms} if equation else {},
        forced=node.forced,
        name=tree.names.get(node.id, ""),
        answered=node.id in tree.answers,
        answer=tree.labels[node.id].item() if tree.classes and node.id in tree.answers else None,
        split=_saved_split(node, columns[node.column.name]) if node.column else None,
    )


def _saved_split(node: Node, column: Column) -> SavedSplit:
    edges = [branch.condition for branch in node.branches]
    groups = tuple(tuple(column.codes[as_text(value)] for value in e.values) for e in edges)
    return SavedSplit(
        column=column.name,
        children=tuple(branch.child for branch in node.branches),
        threshold=edges[0].up_to,
        room=node.margin if math.isfinite(node.margin) else 0.0,
        groups=groups if any(groups) else (),
        rest=next((i for i, edge in enumerate(edges) if edge.excluded), None),
        blank=next((i for i, edge in enumerate(edges) if edge.blank), None),
    )


def _summary(
    node: SavedNode, saved: SavedTree, columns: list[Column], places: dict[str, int]
) -> Summary:
    terms = tuple(
        Term(columns[places[name]], coefficient, saved.columns[places[name]].fill or 0.0)
        for name, coefficient in node.coefficients.items()
    )
    equation = None if node.intercept is None else Equation(node.intercept, terms)
    return Summary(node.weight, node.mean or 0.0, node.impurity, node.counts, equation=equation)


def _split(saved: SavedSplit, places: dict[str, int]) -> Split:
    groups = {code: branch for branch, group in enumerate(saved.groups) for code in group}
    return Split(
        places[saved.column],
        saved.children,
        blank=SHARED if saved.blank is None else saved.blank,
        threshold=math.nan if groups else math.inf if saved.threshold is None else saved.threshold,
        groups=groups or None,
        other=STAYS if saved.rest is None else saved.rest,
        margin=saved.room,
    )
