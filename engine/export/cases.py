"""A tree as a list of cases, tried in order: the shape that Python and SQL both take.

At each node the most deeply nested branch comes last, where it needs no test and so no
nesting of its own. A tree of n leaves then nests at most log2(n) deep, however tall it is.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from ..data.columns import Column, Spelling
from ..tree import Tree
from ..tree.nodes import Condition, Node
from .named_values import as_named
from .rules import stops_unseen


@dataclass(frozen=True)
class Cases:
    """The first test that a row passes leads on. A row that passes none ends at `node`."""

    start: Node  # the node that a row has reached
    tests: list[tuple[Condition, Cases]]
    node: Node
    nesting: int = 0


@dataclass(frozen=True)
class Program:
    """What code for a tree is written from."""

    nodes: Mapping[int, Node]  # depth-first
    cases: Cases
    tested: tuple[Column, ...]
    columns: tuple[Column, ...]  # those tested, and those in equations
    shares_blanks: bool  # if so, `cases` holds only for rows with no blank in a tested column


def program_for(tree: Tree, merged: Collection[str] = ()) -> Program:
    """The `merged` columns match labels that fold alike, whatever their `spelling` says."""
    nodes = {node_id: tree.node(node_id) for node_id in tree.order("depth")}
    tested = {node.column.name for node in nodes.values() if node.column}
    equations = (node.summary.equation for node in nodes.values() if can_end_at(node))
    used = tested | {term.column.name for e in equations if e for term in e.terms}
    below: dict[int, Cases] = {}
    for node in reversed(nodes.values()):
        below[node.id] = _cases(node, [below.pop(branch.child) for branch in node.branches])
    columns = as_named(tree)
    return Program(
        nodes,
        below[0],
        tuple(column for column in columns if column.name in tested),
        tuple(_merging(c) if c.name in merged else c for c in columns if c.name in used),
        any(node.shares_blanks for node in nodes.values()),
    )


def can_end_at(node: Node) -> bool:
    return node.is_leaf or stops_unseen(node)


def _merging(column: Column) -> Column:
    return replace(column, spelling=replace(column.spelling or Spelling(), merged=True))


def _cases(node: Node, children: list[Cases]) -> Cases:
    tests = [(b.condition, child) for b, child in zip(node.branches, children, strict=True)]
    last = Cases(node, [], node)
    if tests and stops_unseen(node) and any(child.tests for child in children):
        taken = tuple(value for condition, _ in tests for value in condition.values)
        unseen = (Condition(tests[0][0].column, excluded=taken), last)
        _, last = tests.pop(_deepest(children))
        tests.append(unseen)
    elif not can_end_at(node):
        _, last = tests.pop(_deepest(children))
    nesting = max([last.nesting, *(child.nesting + 1 for _, child in tests)])
    return Cases(node, tests + last.tests, last.node, nesting)


def _deepest(children: list[Cases]) -> int:
    return max(range(len(children)), key=lambda i: (children[i].nesting, i))
