"""The tree in Graphviz's DOT language, and as Graphviz draws that."""

import html
import re
from collections.abc import Collection
from typing import TYPE_CHECKING

import graphviz

from .. import palette, wording
from ..messages import Message
from ..nodes import Node
from . import folding
from .cards import Deck, ems, wrap
from .layout import render

if TYPE_CHECKING:
    from ..tree import Tree

_FONT = {"fontname": "Helvetica,Arial,sans-serif", "fontsize": "12"}


def to_dot(tree: "Tree", say: wording.Say = str) -> str:
    """The whole tree, with its legend."""
    return _source(Deck(tree, say), set(tree.order("depth")))


def to_svg(tree: "Tree", say: wording.Say = str) -> str:
    """A still picture, as a notebook shows it. A large tree is folded to its top levels."""
    folds = folding.Folds(depth=min(folding.levels_within(tree, 0, 100), 20))
    svg = render(_source(Deck(tree, say), folding.unfolded(tree, folds)), "svg")
    return re.sub("<title>.*?</title>", "", svg)  # Graphviz's own names would show as tooltips


def _source(deck: Deck, shown: Collection[int]) -> str:
    graph = graphviz.Digraph(
        graph_attr={"ordering": "out", "labelloc": "b", "label": _legend(deck), **_FONT},
        node_attr={"shape": "box", "style": "rounded,filled", "color": palette.MUTED, **_FONT},
        edge_attr={"arrowhead": "none", "color": palette.MUTED, **_FONT},
    )
    for node in (deck.tree.node(i) for i in deck.tree.order("depth") if i in shown):
        _add_node(graph, deck, node)
        _add_branches(graph, deck, node, shown)
    return str(graph.source)


def _add_node(graph: graphviz.Digraph, deck: Deck, node: Node) -> None:
    card = deck.card(node)
    lines = [*card.title, *card.notes, *([deck.say(Message("chosen by hand"))] * node.forced)]
    graph.node(
        str(node.id),
        _label(lines),
        width=f"{max(map(ems, lines)) / 6 + 0.25:.2f}",
        fillcolor=palette.mix("#ffffff", card.colour, 0.08 + 0.32 * card.shade),
    )


def _add_branches(graph: graphviz.Digraph, deck: Deck, node: Node, shown: Collection[int]) -> None:
    drawn = [branch for branch in node.branches if branch.child in shown]
    for branch in drawn:
        width = 1 + 7 * deck.tree.weight[branch.child] / deck.tree.weight[0]
        label = _label([f" {line} " for line in deck.edge(branch.condition, node.room)])
        graph.edge(str(node.id), str(branch.child), label, penwidth=f"{width:.1f}")
    if left_out := len(node.branches) - len(drawn):
        more = deck.say(Message("{count} more branches", count=wording.amount(left_out)))
        _add_muted(graph, node, "more", [], [more])
    elif absent := deck.absent(node):
        lines = [*deck.prediction(node.summary), deck.say(Message("no rows"))]
        _add_muted(graph, node, "absent", deck.edge(absent), lines)


def _add_muted(
    graph: graphviz.Digraph, node: Node, kind: str, answer: list[str], lines: list[str]
) -> None:
    name = f"{kind}_{node.id}"
    graph.node(name, _label(lines), style="rounded,dashed", fontcolor="#666666")
    graph.edge(str(node.id), name, _label(answer), style="dashed", fontcolor="#666666")


def _legend(deck: Deck) -> str:
    keys = [_escape(wrap(deck.tree.target.name, 1, 24)[0])] + [
        (f'<font color="{colour}">■</font> ' if colour else "") + _escape(label)
        for colour, label in deck.legend()
    ]
    rows = ["   ".join(keys[i : i + 7]) for i in range(0, len(keys), 7)]
    return "<" + "<br/>".join([" ", *rows]) + ">"


def _label(lines: list[str]) -> str:
    return "<" + "<br/>".join(_escape(line) or " " for line in lines or [""]) + ">"


def _escape(text: str) -> str:
    """Text in an HTML-like label, where Graphviz also expands backslash codes such as \\N."""
    return html.escape(text).replace("\\", "\\\\").replace("]", "&#93;")
