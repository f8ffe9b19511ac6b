"""A sheet: some of a tree's nodes in words, as JSON, for the viewer to lay out in its frame."""

from collections.abc import Collection, Iterator
from dataclasses import asdict
from itertools import groupby
from typing import Any

from ...tree import wording
from ...tree.nodes import Branch, Condition, Node
from ..i18n import _, ngettext
from ..worked.figures import Figures
from ..worked.words import class_counts
from .cards import Cards, Key, wrap

Json = dict[str, Any]


def worded(cards: Cards, shown: Collection[int], *, as_leaves: bool = False) -> list[Json]:
    """The items of the picture, depth-first. `as_leaves` adds each split's look once pruned."""
    items = list(_items(cards, shown))
    for item in items:
        item.setdefault("notes", [])
        if as_leaves and item["kind"] == "split":
            item["asLeaf"] = cards.prediction(cards.tree.node(item["id"]).summary)
    return items


def _items(cards: Cards, shown: Collection[int]) -> Iterator[Json]:
    tree = cards.tree
    for top in sorted(i for i in shown if i == 0 or tree.parent[i] not in shown):
        if top == 0:
            stack = [_node(cards, 0)]
        else:
            parent = tree.node(int(tree.parent[top]))
            levels = ngettext("↑ {n} level above", "↑ {n} levels above", parent.depth + 1)
            yield (above := _signpost(f"above {top}", None, levels, parent.id))
            branch = next(branch for branch in parent.branches if branch.child == top)
            stack = [_child(cards, branch) | {"parent": above["id"]}]
        while stack:
            yield (item := stack.pop())
            if item["kind"] == "split":
                stack += reversed(_branches(cards, tree.node(item["id"]), shown))


def _branches(cards: Cards, node: Node, shown: Collection[int]) -> list[Json]:
    """The children on show, a signpost for each run of the others, and the muted branch."""
    if not any(branch.child in shown for branch in node.branches):
        return []
    items: list[Json] = []
    for drawn, group in groupby(node.branches, lambda branch: branch.child in shown):
        run = list(group)
        if drawn:
            items += [_child(cards, branch) for branch in run]
        else:
            nearest = run[0 if items else -1].child
            title = ngettext("{n} more branch", "{n} more branches", len(run))
            items.append(_signpost(f"more {nearest}", node.id, title, nearest))
    if absent := cards.absent(node):
        items.append(_absent(cards, node, absent))
    return items


def _node(cards: Cards, node_id: int) -> Json:
    node = cards.tree.node(node_id)
    return {
        "id": node.id,
        "parent": node.parent,
        "kind": "leaf" if node.is_leaf else "split",
        **asdict(cards.card(node)),
        "edge": [],
        "share": round(float(node.summary.weight / cards.tree.weight[0]), 4),
        "leaves": ngettext("{n} leaf", "{n} leaves", int(cards.tree.leaves_below[node.id])),
        "forced": node.forced,
        **_classes_in_words(cards, node),
    }


def _classes_in_words(cards: Cards, node: Node) -> Json:
    """`spoken` is for screen readers. `undecided` names a leaf's class while its title is "?"."""
    summary = node.summary
    if not summary.counts:
        return {}
    counts = class_counts(summary, cards.tree.classes, Figures(2))
    told = {"spoken": f"{cards.say(wording.rows(summary.weight))}; {counts}"}
    card = cards.card(node)
    if node.is_leaf and not card.rate and not any(" : " in note for note in card.notes):
        named = wrap(cards.outcome(summary), 1, 7)[0]
        told["undecided"] = _("{count} {name}", count=wording.amount(summary.correct), name=named)
    return told


def _child(cards: Cards, branch: Branch) -> Json:
    return _node(cards, branch.child) | _answer(cards, branch.condition)


def _answer(cards: Cards, condition: Condition) -> Json:
    exact = cards.say(wording.clause(condition, 50))
    return {"edge": cards.edge(condition), "clause": exact}


def _absent(cards: Cards, node: Node, condition: Condition) -> Json:
    return {
        "id": f"absent {node.id}",
        "parent": node.id,
        "kind": "absent",
        "title": cards.prediction(node.summary),
        "notes": [_("no rows")],
        **_answer(cards, condition),
    }


def _signpost(name: str, parent: int | None, title: str, to: int) -> Json:
    """Stands for nodes that are not on this sheet, and leads to the nearest of them."""
    return {"id": name, "parent": parent, "kind": "sign", "title": [title], "edge": [], "to": to}


def legend(cards: Cards) -> Json:
    by_hand = [Key(None, "✎ " + _("chosen by hand"))] if cards.tree.forced else []
    return {"title": cards.heading(), "keys": [*cards.legend(), *by_hand]}
