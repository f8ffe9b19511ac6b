"""Why a row went the way it did, node by node."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

import engine
from engine.data.spelling import tried
from engine.export.rulebook import conclusion
from engine.render import text
from engine.render.i18n import _, series, translate
from engine.render.text import escape
from engine.tree import wording
from views.predicting.effects import Effects
from views.predicting.form import Row

MOST_LINES = 24
MOST_VALUES = 6


def outline(effects: Effects, row: Row, ends: Mapping[int, float]) -> Iterator[str]:
    """A Markdown list with a line for each node on the way, indented where the row is shared."""
    tree = effects.tree
    reached = tree.subtree_sums(np.isin(np.arange(len(tree.weight)), list(ends))) > 0
    waiting: list[tuple[int, str, str]] = [(0, "", "")]
    for _line in range(MOST_LINES):
        if not waiting:
            return
        node_id, indent, heading = waiting.pop()
        if heading:
            yield f"{indent}- **{escape(heading)}** {effects.badge(node_id)}"
            indent += "  "
        node = tree.node(node_id)
        taken = [branch for branch in node.branches if reached[branch.child]]
        effect = effects.badge(taken[0].child) if len(taken) == 1 else ""
        yield f"{indent}- {_reason(tree, node, row, taken)} {effect}".rstrip()
        waiting += [(b.child, indent, _part(b) if len(taken) > 1 else "") for b in taken[::-1]]
    if waiting:
        yield "- " + _("The rest of the way is lit in the tree.")


def ends_table(tree: engine.Tree, ends: Mapping[int, float]) -> pd.DataFrame:
    """Each place where a part of the row ends, heaviest first."""
    nodes = sorted(ends, key=lambda node: -ends[node])
    rules = engine.rules_at(tree, nodes)
    return pd.DataFrame(
        {
            _("Weight"): [ends[node] for node in nodes],
            _("If"): [rule.premise(translate, MOST_VALUES) for rule in rules],
            _("Then"): [conclusion(tree, rule) for rule in rules],
            _("Training rows"): [_support(rule.summary, tree.classes) for rule in rules],
        }
    )


def _reason(tree: engine.Tree, node: engine.Node, row: Row, taken: list[engine.Branch]) -> str:
    if node.column is None:
        rule = engine.Rule(node.id, (), node.summary)
        answer = rule.conclusion(digits=4) if node.summary.equation else conclusion(tree, rule)
        rows = wording.rows(node.summary.weight)
        return _("A leaf of {rows} says **{answer}**.", rows=rows, answer=escape(answer))
    column, value = escape(node.column.name), row[node.column.name]
    if value is None:
        if node.shares_blanks:
            return _("{column} is blank, so the row is shared among the branches.", column=column)
        return _(
            "{column} is blank, and blanks go to **{answer}**.",
            column=column,
            answer=_answer(taken[0]),
        )
    number = tried(node.column.reader, value) if node.column.kind == "number" else None
    shown = engine.as_text(value) if number is None else wording.number(number, None, node.column)
    said = {"column": column, "value": escape(shown)}
    unseen = ":orange-badge[" + _("unseen value") + "] "
    if not taken:
        return unseen + _(
            "{column} is {value}, and no training row brought that here. The row stops, and"
            " takes this node's own answer.",
            **said,
        )
    if len(taken[0].condition.values) == 1:
        return _("{column} is **{value}**.", **said)
    is_new = node.column.kind == "category" and engine.as_text(value) not in node.column.codes
    is_new = is_new and not node.column.is_unlisted(value)
    answer = _answer(taken[0], value)
    line = _("{column} is {value}, so it goes to **{answer}**.", answer=answer, **said)
    return unseen + line if is_new else line


def _answer(branch: engine.Branch, own: str | float | None = None) -> str:
    """The row's own value comes first, so that a list cut short still shows it."""
    values = sorted(branch.condition.values, key=lambda value: engine.as_text(value) != own)
    blank = branch.condition.blank and own is None  # where blanks go is no concern of a known value
    condition = replace(branch.condition, values=tuple(values), blank=blank)
    return escape(translate(wording.answer(condition, MOST_VALUES)))


def _part(branch: engine.Branch) -> str:
    clause = wording.clause(branch.condition, MOST_VALUES)
    return _("{share} goes to {branch}", share=text.percent(branch.share), branch=clause)


def _support(summary: engine.Summary, classes: tuple[engine.Label, ...]) -> str:
    counts = zip(classes, summary.counts, strict=True)
    parts = [
        _("{label}: {count}", label=engine.as_text(label), count=text.count(count))
        for label, count in counts
        if count
    ]
    return series(parts) or text.count(summary.weight)
