"""A whole step, and the whole solution: every node, every candidate, and then the pruning."""

import pandas as pd

from ...data.columns import as_text
from ...explanation import Candidate, Explanation, explainer
from ...export.rules import rule_for, to_rules
from ...learn.pruning.cost_complexity import is_tuned
from ...tree import Pruning, Tree
from .. import names
from ..i18n import _, sentences, translate
from ..text import capital
from . import edits, words
from .answers import answer
from .comparisons import alpha_units, comparison
from .document import Document, Heading, Table, Text
from .figures import Figures, figures_for
from .reasons import verdict
from .scoring import Sheet

MOST_NODES = 300  # and as many comparisons and rules
MOST_CANDIDATES = 2_000  # nodes × columns
MOST_ROWS, MOST_COLUMNS = 40, 10  # of a table that is printed with its solution


def contenders(node: Explanation) -> list[Candidate]:
    """The candidates in rank order, with a split chosen by hand in its column's place."""
    winner = node.winner
    others = [c for c in node.candidates if not (winner and c.column.name == winner.column.name)]
    return [winner, *others] if winner else others


def searched(node: Explanation) -> list[Candidate]:
    """The `contenders`, or none if growth stopped here before it looked for a split."""
    return [] if node.outcome in ("pure", "max_depth", "min_split") else contenders(node)


def sheet(tree: Tree, node: Explanation, rows: bool = True) -> Sheet:
    """The arithmetic at a node, with enough decimals to tell all its candidates apart."""
    return Sheet(tree, node, figures_for(node, *node.candidates), rows)


def step(tree: Tree, node: Explanation, most: int = MOST_CANDIDATES) -> Document:
    """The decision at one node, with the arithmetic of its first `most` candidates."""
    sums = sheet(tree, node)
    lines: Document = [Text(words.whereabouts(tree, node))]
    candidates = searched(node)
    if not candidates:
        lines += sums.alone()
    for c in candidates[:most]:
        lines.append(Heading(_("A = {column}", column=c.column.name), 4))
        lines += sums.in_full(c)
    if candidates:
        lines += [Heading(_("Decision"), 4), ranking(node, candidates, sums.figures)]
        lines += map(Text, unsplittable(node))
    if len(candidates) > most:
        lines.append(only_the_best(most))
    return [*lines, Text(sentences(*verdict(tree, node))), *answer(*words.standing(tree, node))]


def only_the_best(most: int) -> Text:
    return Text(_("Only the best {most} candidates are worked in full.", most=most))


def notation() -> str:
    return _(
        "D is the set of rows at a node, and A the column being tried. Figures are rounded only "
        "for print, so a sum of printed figures may be off in its last digit."
    )


def unsplittable(node: Explanation) -> list[str]:
    if not node.unsplittable:
        return []
    columns = words.listed([column.name for column in node.unsplittable])
    return [_("Columns that offer no split here: {columns}.", columns=columns)]


def solution(tree: Tree, frame: pd.DataFrame, title: str) -> Document:
    """The induction, the pruning and any edits. Where it is cut short, it says so."""
    pruned = tree.unedited or tree
    return [
        Heading(title, 1),
        *_setting(tree, frame),
        *_growth(tree.grown, frame),
        *_pruning(pruned),
        *_answers_after_raising(pruned),
        *edits.section(tree),
        *rules(tree),
    ]


def ranking(node: Explanation, candidates: list[Candidate], figures: Figures) -> Table:
    header = [_("Candidate"), capital(words.measure(node.parts))]
    rows = [[words.question(c), figures.fixed(c.score)] for c in candidates]
    for row, c in zip(rows, candidates, strict=True):
        if c.barred:
            row[0] = _("{split} (out)", split=row[0])
        if node.parts.scoring.lowest_wins:
            row.insert(1, figures.fixed(c.remainder))
    if node.parts.scoring.lowest_wins:
        header.insert(1, translate(node.parts.scoring.name))
    if node.parts.regression:
        header.append(_("Share removed"))
        rows = [[*row, words.removed(node, c)] for row, c in zip(rows, candidates, strict=True)]
    return Table(header, rows)


def _setting(tree: Tree, frame: pd.DataFrame) -> Document:
    parts, trained = tree.parts, tree.training_rows
    algorithm, pruning = names.algorithm(tree.settings.algorithm), names.pruning(parts.pruning)
    if model := tree.imported:
        algorithm = f"scikit-learn {model.model}"
        pruning = f"ccp_alpha={as_text(model.ccp_alpha)}" if model.ccp_alpha else pruning
    choices = [
        [_("Target"), tree.target.name],
        [_("Training rows"), f"{tree.weight[0] if trained is None else len(trained):,.0f}"],
        [_("Algorithm"), algorithm],
        [_("Criterion"), names.criterion(parts.criterion)],
        [_("Categories"), names.split(parts.split)],
        [_("Blanks"), names.blanks(parts.blanks)],
        [_("Pruning"), pruning],
        *_further_choices(tree),
    ]
    lines: Document = [Table([_("Setting"), _("Choice")], choices, labels=2), Text(notation())]
    if len(frame) <= MOST_ROWS and len(tree.columns) <= MOST_COLUMNS:
        lines += [Heading(_("Training rows")), training_rows(tree, frame)]
    return lines


def _further_choices(tree: Tree) -> list[list[str]]:
    """The settings that textbook trees do not have, if they are in use."""
    settings = tree.settings
    choices = {
        _("Row weights"): settings.weights or "",
        _("Class of interest"): "" if settings.positive is None else as_text(settings.positive),
        _("Cost of a miss"): names.costs(settings),
        _("Smoothing"): f"{settings.smoothing:g}" if settings.smoothing and tree.classes else "",
        _("Most leaves"): str(settings.max_leaves or ""),
    }
    return [[name, choice] for name, choice in choices.items() if choice]


def training_rows(tree: Tree, frame: pd.DataFrame) -> Table:
    """The numbered rows of the frame, or of its head, without the columns that were left out."""
    header = [column.name for column in (*tree.columns, tree.target)]
    header += [] if tree.settings.weights is None else [str(tree.settings.weights)]
    cells = frame.rename(columns=str)[header].astype(object).fillna("").to_numpy()
    trained = range(len(frame)) if tree.training_rows is None else tree.training_rows
    rows = [[str(i + 1), *map(_cell, cells[i])] for i in trained if i < len(frame)]
    return Table(["#", *header], rows, len(header) + 1)


def _cell(value: object) -> str:
    return (
        str(value).removesuffix(" 00:00:00") if isinstance(value, pd.Timestamp) else as_text(value)
    )


def nearest_the_root(tree: Tree, most: int) -> range:
    """At most so many of the pruning's steps. Pre-pruning starts where the other methods end."""
    assert tree.pruning
    every = range(len(tree.pruning.steps))
    return every[:most] if tree.pruning.method == "pre_validation" else every[-most:]


def _growth(grown: Tree, frame: pd.DataFrame) -> Document:
    most = min(MOST_NODES, max(MOST_CANDIDATES // max(len(grown.columns), 1), 1))
    lines: Document = [Heading(_("Growth"))]
    order = grown.order("depth")
    if len(order) > most:
        order = grown.order("level")[:most]
        limit = _(
            "This tree has {count:,} nodes. The first {most} are worked here, level by level; "
            "the Steps page has them all.",
            count=grown.n_nodes,
            most=most,
        )
        lines.append(Text(limit))
    explain = explainer(grown, frame)
    for number, node_id in enumerate(order, 1):
        lines.append(Heading(_("Step {number}", number=number), 3))
        lines += step(grown, explain(node_id))
    return lines


def _pruning(tree: Tree) -> Document:
    if not (record := tree.pruning):
        return []
    lines: Document = [Heading(_("Pruning")), Text(pruning_outcome(record, tree.n_leaves))]
    if record.alpha is not None:
        lines += [Text(_source_of_alpha(tree)), *alpha_units(tree, record.alpha)]
    shown = nearest_the_root(tree, MOST_NODES)
    lines += _shortened(len(shown), len(record.steps))
    for index in shown:
        lines.append(Heading(comparison_title(record, index), 3))
        said, *working = comparison(tree, index)
        lines += [*working, said]
    return lines


def pruning_outcome(record: Pruning, leaves: int) -> str:
    return _(
        "{method}. Leaves before: {before:,}. Leaves after: {after:,}.",
        method=names.pruning(record.method),
        before=record.grown.n_leaves,
        after=leaves,
    )


def comparison_title(record: Pruning, index: int) -> str:
    where = words.place(record.grown, record.steps[index].node)
    return _("Comparison {number}: {place}", number=index + 1, place=where)


def _source_of_alpha(tree: Tree) -> str:
    if is_tuned(tree.settings):
        return _("Cross-validation chose this price of a leaf:")
    if tree.settings.max_leaves:
        return _("This price of a leaf keeps the tree within its most leaves:")
    return _("The price of a leaf was set to:")


def _answers_after_raising(tree: Tree) -> Document:
    """A raised subtree's nodes have other rows and parents than they had when they grew."""
    if not (tree.pruning and any(step.verdict == "raise" for step in tree.pruning.steps)):
        return []
    lines: Document = []
    for node in tree.order("level")[1:MOST_NODES]:
        if working := answer(tree, node):
            lines += [Heading(words.place(tree, node), 3), *working]
    return [Heading(_("The answers after pruning")), *lines] if lines else []


def rules(tree: Tree) -> Document:
    leaves = [node for node in tree.order("level") if tree.is_leaf[node]][:MOST_NODES]
    whole = len(leaves) == tree.n_leaves
    listed = to_rules(tree) if whole else [rule_for(tree, node) for node in leaves]
    rows = [
        [rule.premise(translate, words.MOST_NAMED), words.then(rule), Figures(2).text(rule.rows)]
        for rule in listed
    ]
    table = Table([_("If"), tree.target.name, _("Rows")], rows, labels=2)
    if any(rule.name for rule in listed):
        rows = [[rule.name, *row] for rule, row in zip(listed, rows, strict=True)]
        table = Table([_("Segment name"), *table.header], rows, labels=3)
    return [Heading(_("The tree as rules")), *_shortened(len(rows), tree.n_leaves), table]


def _shortened(shown: int, count: int) -> Document:
    note = _("Of {count:,}, the {shown} nearest the root are shown.", count=count, shown=shown)
    return [Text(note)] * (shown < count)
