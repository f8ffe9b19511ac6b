"""A tree in a frame: turned sideways or folded rather than set in small type."""

import heapq
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from ..picture import layout
from ..picture.cards import Cards
from . import nodes
from .nodes import Item
from .shapes import LEADING, SMALLEST, Box, Connector, Frame, Run, Shape, Words, width_of

LARGEST = 22  # points
PADDING = 6  # around a node's text, at the smallest size
STEM = 7  # on each side of an edge's bend, likewise
MOST_TRIED = 80  # splits


@dataclass(frozen=True)
class Drawing:
    """Items laid out at the smallest type size, and then enlarged to fill the frame.

    Siblings stand side by side across the drawing, and levels follow one another along it.
    """

    items: Sequence[Item]
    frame: Frame
    sideways: bool

    @property
    def might_fit(self) -> bool:
        """A quick test, which needs no layout."""
        across, along = self._room
        levels = ([self._breadth(item) + layout.GAP for item in level] for level in self._levels)
        return self._length <= along and max(map(sum, levels)) - layout.GAP <= across

    @cached_property
    def scale(self) -> float:
        """How far it can be enlarged. Under 1, it does not fit."""
        across, along = self._room
        return min(across / self._spread[1], along / self._length, LARGEST / SMALLEST)

    def shapes(self, shown: Collection[Item] | None = None) -> list[Shape]:
        """Every item; or those `shown`, each in the place of the item that has its name."""
        size, frames = int(2 * SMALLEST * max(self.scale, 1)) / 2, dict(self._frames())
        boxes, lines, answers = list[Shape](), list[Shape](), list[Shape]()
        for item in self.items if shown is None else shown:
            box, label, bend = frames[item.name]
            boxes.append(Box(item.name, box, item.lines, size, item.fill, item.outline))
            if item.parent is not None:
                parent = nodes.name_of(item.parent)
                lines.append(Connector(parent, item.name, 1 + 3 * item.share, self.sideways, bend))
            if item.answer:
                answers.append(Words(label, [[Run(a)] for a in item.answer], size, is_label=True))
        return [*boxes, *lines, *answers]

    def _frames(self) -> Iterator[tuple[str, tuple[Frame, Frame, float]]]:
        """By name, each item's box, its answer's, and where its edge bends: short of the answer."""
        (across, along), (centres, breadth) = self._room, self._spread
        scale = max(self.scale, 1)
        widen = min(across / breadth, 1.5 * scale)
        spare = min((along - self._length * scale) / max(len(self._levels) - 1, 1), 36)
        at = (along - self._length * scale - spare * (len(self._levels) - 1)) / 2
        for depth, level in enumerate(self._levels):
            gap, length = self._gap(level) * scale + spare * bool(depth), self._thickness(level)
            fork = gap - max(self._label(item)[1] for item in level) * scale
            for item in level:
                side = across / 2 + (centres[item.name] - breadth / 2) * widen
                box = self._box(item)[0] * scale, length * scale
                label = self._label(item)[0] * scale, self._label(item)[1] * scale
                card = self._at(side, at + gap + box[1] / 2, box)
                answer = self._at(side, at + gap - label[1] / 2 - 2, label)
                yield item.name, (card, answer, fork / 2 / (gap or 1))
            at += gap + length * scale

    def _at(self, across: float, along: float, size: tuple[float, float]) -> Frame:
        (x, y), (width, height) = self._turn(across, along), self._turn(*size)
        return Frame(
            self.frame.left + x - width / 2, self.frame.top + y - height / 2, width, height
        )

    @cached_property
    def _spread(self) -> tuple[dict[str, float], float]:
        """Each item's centre across the drawing, and the breadth of them all."""
        index = {item.node: i for i, item in enumerate(self.items) if item.node is not None}
        boxes = [layout.Box(self._breadth(i), 1, index.get(i.parent or 0)) for i in self.items[1:]]
        boxes.insert(0, layout.Box(self._breadth(self.items[0]), 1, None))
        placed = [
            (x, box.width / 2) for (x, _y), box in zip(layout.place(boxes), boxes, strict=True)
        ]
        low, high = min(x - half for x, half in placed), max(x + half for x, half in placed)
        return {i.name: x - low for i, (x, _) in zip(self.items, placed, strict=True)}, high - low

    @cached_property
    def _levels(self) -> list[list[Item]]:
        depths: dict[int | None, int] = {None: -1}
        levels = defaultdict(list)
        for item in self.items:
            levels[depth := depths[item.parent] + 1].append(item)
            if item.node is not None:
                depths[item.node] = depth
        return list(levels.values())

    @cached_property
    def _length(self) -> float:
        return sum(self._gap(level) + self._thickness(level) for level in self._levels)

    @property
    def _room(self) -> tuple[float, float]:
        return self._turn(self.frame.width, self.frame.height)

    def _gap(self, level: list[Item]) -> float:
        return max(self._label(i)[1] + 2 * STEM if i.parent is not None else 0 for i in level)

    def _thickness(self, level: list[Item]) -> float:
        return max(self._box(item)[1] for item in level)

    def _breadth(self, item: Item) -> float:
        return max(self._box(item)[0], self._label(item)[0])

    def _box(self, item: Item) -> tuple[float, float]:
        width = max(*map(width_of, item.lines), 3) * SMALLEST + 2 * PADDING
        return self._turn(width, len(item.lines) * SMALLEST * LEADING + PADDING)

    def _label(self, item: Item) -> tuple[float, float]:
        width = max((width_of([Run(line)]) for line in item.answer), default=0) * SMALLEST + PADDING
        return self._turn(width, len(item.answer) * SMALLEST * LEADING)

    def _turn(self, a: float, b: float) -> tuple[float, float]:
        return (b, a) if self.sideways else (a, b)


def of(items: Sequence[Item], frame: Frame) -> Drawing | None:
    """These items, downwards if they fit so, or else sideways."""
    both = (Drawing(items, frame, sideways) for sideways in (False, True))
    return next((d for d in both if d.might_fit and d.scale >= 1), None)


def folded_to_fit(cards: Cards, frame: Frame, first: Collection[int] = ()) -> Drawing:
    """As much of the tree as fits, opened along `first` and then where splits gain most."""
    upright = _fullest(cards, frame, first, sideways=False)
    if len(upright.items) >= cards.tree.n_nodes:
        return upright
    return max(upright, _fullest(cards, frame, first, sideways=True), key=lambda d: len(d.items))


def _fullest(cards: Cards, frame: Frame, first: Collection[int], sideways: bool) -> Drawing:
    tree = cards.tree
    gain = tree.fall(tree.summaries.loss)

    @cache
    def drawing(*opened: int) -> Drawing:
        return Drawing(nodes.items(cards, 0, opened), frame, sideways)

    opened, waiting = list[int](), [(False, 0.0, 0)] * (not tree.is_leaf[0])
    for _ in range(MOST_TRIED):
        if waiting and drawing(*opened, node := heapq.heappop(waiting)[-1]).might_fit:
            opened.append(node)
            for child in (i.node for i in drawing(*opened).items if i.parent == node):
                if child is not None and not tree.is_leaf[child]:
                    heapq.heappush(waiting, (child not in first, -gain[child], child))
    if drawing(*opened).scale >= 1:
        return drawing(*opened)
    fitting = bisect_left(range(1, len(opened)), True, key=lambda n: drawing(*opened[:n]).scale < 1)
    return drawing(*opened[:fitting])
