"""Which nodes a picture holds. Every choice here is bounded, whatever the size of the tree."""

from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from ...tree import Tree

MOST = 500  # nodes laid out at once
AT_FIRST = 200  # nodes sent of a larger tree, which leaves room to unfold more
WIDE = 40  # a node with more branches than this is drawn a page at a time
PAGE = 12  # branches to a page
RISE = 20  # a deep node is drawn with between one and two times this many levels above it
NEAR = 8  # levels: a picture opens to no node deeper than this
GLANCE = 15  # nodes that one unfolding aims to add


@dataclass(frozen=True)
class Folds:
    """How a tree is folded: to `depth`, but for the nodes opened and folded by hand.

    The way to `focus` is always open, and what lies below it is unfolded first.
    """

    depth: int
    focus: int = 0
    opened: frozenset[int] = frozenset()
    folded: frozenset[int] = frozenset()


def near_the_top(tree: Tree, node: int) -> int:
    """The node, if a picture can open to it and keep the root nearby; otherwise the root."""
    return node if tree.depths[node] <= NEAR else 0


def levels_within(tree: Tree, node: int, budget: int) -> int:
    """How many levels below a node fit in `budget` nodes; at least one."""
    level, levels = [node], 0
    while level := [child for parent in level for child in _page(tree.children(parent))]:
        budget -= len(level)
        if budget < 0:
            break
        levels += 1
    return max(levels, 1)


def unfolded(tree: Tree, folds: Folds, lit: Collection[int] = ()) -> set[int]:
    """The nodes on show. The `lit` ones are opened to, as far as there is room."""
    depth = int(tree.depths[folds.focus])
    trail = _trail(tree, folds.focus, min(depth, RISE + depth % RISE))
    shown = set(trail)
    branches = {node: _page(tree.children(node), shown, lit) for node in trail}
    shown.update(child for node in trail[1:] for child in branches[node])
    for start in (folds.focus, trail[-1]):
        queue = deque([(start, folds.depth)])
        while queue:
            node, limit = queue.popleft()
            children = branches.get(node) or _page(tree.children(node), lit)
            if node in folds.opened:
                limit = max(limit, tree.depths[node] + levels_within(tree, node, GLANCE))
            wanted = tree.depths[node] < limit or node in lit
            if wanted and node not in folds.folded and len(shown) + len(children) <= MOST:
                shown.update(children)
            queue.extend((child, limit) for child in children if child in shown)
    return shown


def browsed(tree: Tree, folds: Folds, lit: Collection[int]) -> set[int]:
    """All the nodes if there is room, since the browser folds them; otherwise those on show."""
    return set(tree.order("depth")) if tree.n_nodes <= MOST else unfolded(tree, folds, lit)


def around(tree: Tree, nodes: Sequence[int]) -> set[int]:
    """These nodes, their branches and the levels just above them; or all, if there is room."""
    if tree.n_nodes <= MOST:
        return set(tree.order("depth"))
    trails = {above for node in nodes for above in _trail(tree, node, 8)}
    shown = set(trails)
    for node in [*nodes, *sorted(trails.difference(nodes))]:
        if len(shown) < MOST or node in nodes:
            shown.update(_page(tree.children(node), trails))
    return shown


def _page(children: list[int], *preferred: Collection[int]) -> list[int]:
    """All the children; or, of very many, the page that holds a preferred one."""
    if len(children) <= WIDE:
        return children
    found = (i for nodes in preferred for i, child in enumerate(children) if child in nodes)
    start = next(found, 0) // PAGE * PAGE
    return children[start : start + PAGE]


def _trail(tree: Tree, node: int, levels: int) -> list[int]:
    """A node and up to `levels` of its ancestors, nearest first."""
    trail = [node]
    for _ in range(min(levels, tree.depths[node])):
        trail.append(int(tree.parent[trail[-1]]))
    return trail
