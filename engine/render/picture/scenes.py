"""A scene: all that the viewer's JavaScript needs, already translated. Streamlit is not needed."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, cast
from weakref import WeakKeyDictionary

import numpy as np

from ...tree import Tree
from .. import palette, text
from ..i18n import _, language, ngettext, speaking, translate
from . import folding
from .cards import Cards, Key
from .rates import cards_for, leads_with_rates
from .sheets import Json, legend, worded

Story = Literal["depth", "level", "pruning"]

BLOCK = 25  # steps to a sheet, for a tree too large for one
_MOST_CACHED = 32  # results kept for each tree; they go when the tree does
_cache: WeakKeyDictionary[Tree, dict[Hashable, object]] = WeakKeyDictionary()


def browsing(
    tree: Tree, folds: folding.Folds, flagged: int | None, ends: Mapping[int, float]
) -> Json:
    """The tree folded as `folds` says, with the ways to the `ends` of one row lit."""
    lit, cards = _paths(tree, ends), cards_for(tree, translate)
    shown = frozenset(folding.browsed(tree, folds, lit))
    items = _cached(tree, shown, lambda: worded(cards, shown))
    drawn = {item["id"] for item in items}
    return {
        **_common(cards),
        "mode": "browse",
        "sheets": [{"key": str(hash(shown)), "items": items}],
        "deepest": tree.depth,
        "flagged": flagged,
        "lit": {node: text.percent(weight) for node, weight in lit.items() if node in drawn},
        "ends": [node for node in ends if node in drawn],
    }


def with_shaky(scene: Json, nodes: Collection[int]) -> Json:
    """The browsing scene with these splits marked as shaky, and the mark in its legend."""
    if not nodes:
        return scene
    (sheet,), old = scene["sheets"], scene["legend"]
    items = [item | {"shaky": item["id"] in nodes} for item in sheet["items"]]
    return scene | {
        "sheets": [{"key": f"{sheet['key']} shaky", "items": items}],
        "legend": old | {"keys": [*old["keys"], Key(None, "≈ " + _("shaky split"))]},
    }


@dataclass(frozen=True)
class Replay:
    """A tree's growth, depth-first or level by level, or its pruning. Steps count from 1."""

    tree: Tree
    story: Story

    @property
    def drawn(self) -> Tree:
        return self.tree.grown if self.story == "pruning" else self.tree

    @property
    def nodes(self) -> Sequence[int]:
        """The node that each step is about."""
        return _cached(self.tree, self.story, self._nodes)

    def scene(self, steps: Iterable[int]) -> Json:
        """A scene that can show at least these steps."""
        count = len(self.nodes)
        size = count if self.drawn.n_nodes <= folding.MOST else BLOCK
        starts = sorted({(step - 1) // size * size for step in steps if 1 <= step <= count})
        return {
            **_common(self._cards, replay=True),
            "mode": "pruning" if self.story == "pruning" else "growth",
            "count": count,
            "topDown": self.tree.parts.pruning == "pre_validation",
            "sheets": [self._sheet(start, size) for start in starts],
        }

    def excerpt(self, first: int, last: int) -> Json:
        """A scene of one sheet that is held to these steps, for a page with no server."""
        sheet = self._sheet(first - 1, last - first + 1)
        return self.scene([]) | {"sheets": [sheet], "first": first, "last": last}

    @property
    def _cards(self) -> Cards:
        return cards_for(self.drawn, translate, replay=True)

    def _nodes(self) -> list[int]:
        if self.story != "pruning":
            return self.tree.order(self.story)
        return [step.node for step in self.tree.pruning.steps] if self.tree.pruning else []

    def _sheet(self, start: int, size: int) -> Json:
        def make() -> Json:
            active = self.nodes[start : start + size]
            items = [dict(item) for item in self._worded(folding.around(self.drawn, active))]
            self._add_steps(items)
            return {"key": str(start), "first": start + 1, "active": active, "items": items}

        return _cached(self.tree, (self.story, start, size), make)

    def _worded(self, shown: set[int]) -> list[Json]:
        """Kept with the drawn tree, so that another order or alpha needs no new wording."""
        as_leaves = self.story == "pruning"
        key = (frozenset(shown), as_leaves)
        return _cached(self.drawn, key, lambda: worded(self._cards, shown, as_leaves=as_leaves))

    def _add_steps(self, items: list[Json]) -> None:
        """Give each item the step that is about it, and the step that cuts it away."""
        step_of: dict[object, int] = {node: step for step, node in enumerate(self.nodes, 1)}
        for item in items:
            item["at"] = step_of.get(item.get("to", item["id"]))
            if self.story == "pruning" and self.tree.pruning and isinstance(item["id"], int):
                steps, at = self.tree.pruning.steps, item["at"]
                item["removedAt"] = int(self.tree.pruning.removed_at[item["id"]]) + 1 or None
                item["leafAt"] = at if at and steps[at - 1].verdict == "cut" else None
                grown = self.drawn.leaves_below[item["id"]]
                if (left := int(self.tree.pruning.leaves_left[item["id"]])) < grown:
                    item["leaves"] = f"{grown:,} → " + ngettext("{n} leaf", "{n} leaves", left)


def _paths(tree: Tree, ends: Mapping[int, float]) -> dict[int, float]:
    """The share of a row that passes through each node on the way to its ends."""
    through = np.zeros(len(tree.parent))
    nodes, weights = np.array(list(ends), dtype=int), np.array(list(ends.values()))
    while len(nodes):
        np.add.at(through, nodes, weights)
        nodes, weights = tree.parent[nodes[nodes > 0]], weights[nodes > 0]
    return {int(node): float(through[node]) for node in np.flatnonzero(through)}


def _cached[T](tree: Tree, key: Hashable, make: Callable[[], T]) -> T:
    kept, key = _cache.setdefault(tree, {}), (key, language())
    with speaking(language()):  # asked once, and not for each of a sheet's words
        value = kept.pop(key, None) or make()
    kept[key] = value
    for oldest in list(kept)[:-_MOST_CACHED]:
        kept.pop(oldest, None)
    return cast(T, value)


def _common(cards: Cards, replay: bool = False) -> Json:
    return {
        "language": language(),
        "equations": cards.tree.parts.linear,
        "means": not cards.tree.classes,
        "homework": cards.tree.is_homework,
        "rates": leads_with_rates(cards.tree),
        "accent": palette.ACCENT,
        "legend": _cached(cards.tree, ("legend", replay), lambda: legend(cards)),
        "words": _words(),
    }


def _words() -> dict[str, str]:
    return {
        "first": _("First step"),
        "back": _("Previous step"),
        "play": _("Play"),
        "pause": _("Pause"),
        "next": _("Next step"),
        "last": _("Last step"),
        "step": _("Step"),
        "stepOf": _("step {step} of {count}", step="{step}", count="{count}"),
        "depth": _("Depth shown"),
        "fit": _("Fit the whole tree"),
        "sideways": _("Turn the tree sideways"),
        "list": _("Show the tree as an indented list"),
        "spread": _("Show the data at each node"),
        "in": _("Zoom in"),
        "out": _("Zoom out"),
        "svg": _("Download the picture as SVG"),
        "png": _("Download the picture as PNG"),
        "forced": _("chosen by hand"),
        "shaky": _("shaky split"),
        "pending": _("not decided yet"),
        "orBlank": _("{answer} or blank", answer="").strip(),
        "cut": _("cut away"),
        "outline": _("Outline of the tree"),
        "browseKeys": _(
            "Decision tree. Arrow keys move between nodes, Enter folds and unfolds,"
            " plus and minus zoom, and Shift with an arrow key pans."
        ),
        "replayKeys": _(
            "Decision tree. Left and right arrow keys step, Space plays,"
            " plus and minus zoom, and Shift with an arrow key pans."
        ),
    }
