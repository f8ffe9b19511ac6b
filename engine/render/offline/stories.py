"""What the file can show: the growth, the pruning and the finished tree, each cut to size."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import pandas as pd

from ...explanation import explainer
from ...tree import Order, Tree
from .. import worked
from ..i18n import _, sentences
from ..picture import folding, scenes
from ..picture.rates import best_segment
from ..picture.sheets import Json
from ..worked import edits, whole
from ..worked.redaction import SMALLEST_GROUP, redacted
from . import panels, withheld

MOST_STEPS = folding.MOST  # of each replay, which is then a single sheet
MOST_BYTES = 10_000_000  # of each replay's arithmetic
MOST_WORK = 200_000_000  # steps × cells, since each step finds its rows in the whole table


@dataclass(frozen=True)
class Story:
    key: str
    title: str
    scene: Json
    panels: dict[int, str]  # HTML by step
    note: str = ""  # what had to be left out


def of(
    tree: Tree, frame: pd.DataFrame, rows: bool, order: Order, steps: int = MOST_STEPS
) -> list[Story]:
    shown = withheld.whole(tree) if rows else withheld.without_small_leaves(tree, frame)
    replays = [_growth(tree.grown, shown.tree.grown, frame, rows, order, steps)]
    replays += [_pruning(tree, shown, steps)] if shown.steps else []
    if shown.tree.grown.n_nodes < tree.grown.n_nodes:
        note = _(
            "Splits that set fewer than {least} rows apart and were then pruned are not drawn. "
            "The figures still count them.",
            least=SMALLEST_GROUP,
        )
        replays = [replace(story, note=sentences(story.note, note)) for story in replays]
    return [*replays, _result(tree)]


def _growth(
    grown: Tree, shown: Tree, frame: pd.DataFrame, rows: bool, order: Order, most_steps: int
) -> Story:
    """A tree too large to hold is replayed level by level, so that its top is there."""
    steps = min(most_steps, max(MOST_WORK // frame.size, 1))
    replay = scenes.Replay(shown, order if shown.n_nodes <= steps else "level")
    nodes = replay.nodes[:steps]
    splits = sum(not shown.is_leaf[node] for node in nodes)
    candidates = whole.MOST_CANDIDATES * most_steps // folding.MOST
    most = candidates // max(splits, 1)  # to work in full at each node
    explain = explainer(grown, frame)

    def panel(step: int) -> str:
        node = explain(nodes[step - 1])
        if node.winner and shown.is_leaf[node.node.id]:
            return panels.withheld(grown, node)
        return panels.decision(grown, node if rows else redacted(node, frame), most, rows)

    written = _within_size(range(1, len(nodes) + 1), panel)
    note = _(
        "To keep this file small, it holds the first {held:,} of {count:,} steps.",
        held=len(written),
        count=shown.n_nodes,
    )
    scene = replay.excerpt(1, len(written))
    return Story("growth", _("Growth"), scene, written, note * (len(written) < shown.n_nodes))


def _pruning(tree: Tree, shown: withheld.Shown, most_steps: int) -> Story:
    replay = scenes.Replay(shown.tree, "pruning")
    steps = [index + 1 for index in whole.nearest_the_root(shown.tree, most_steps)]
    written = _within_size(steps, lambda step: panels.comparison(tree, shown.steps[step - 1]))
    first, last, count = min(written), max(written), len(replay.nodes)
    note = _(
        "To keep this file small, it holds steps {first:,} to {last:,} of {count:,}.",
        first=first,
        last=last,
        count=count,
    )
    scene = replay.excerpt(first, last)
    return Story("pruning", _("Pruning"), scene, written, note * (len(written) < count))


def _result(tree: Tree) -> Story:
    """No server can send more nodes, so all that fit are there, and the depth has no slider."""
    focus = folding.near_the_top(tree, best_segment(tree))
    scene = scenes.browsing(tree, folding.Folds(tree.depth, focus), None, {})
    drawn = sum("bar" in item for item in scene["sheets"][0]["items"])
    start: Json = {"selected": None, "focus": focus, "opened": [], "folded": []}
    note = _(
        "To keep this file small, it holds {held:,} of the tree's {count:,} nodes.",
        held=drawn,
        count=tree.n_nodes,
    )
    rules = {1: worked.to_html(whole.rules(tree))}
    scene |= {"deepest": 0, "start": start}
    note = sentences(edits.summary(tree), note * (drawn < tree.n_nodes))
    return Story("result", _("Finished tree"), scene, rules, note)


def _within_size(steps: Iterable[int], write: Callable[[int], str]) -> dict[int, str]:
    written, size = {}, 0
    for step in steps:
        written[step] = write(step)
        if (size := size + len(written[step].encode())) > MOST_BYTES:
            break
    return written
