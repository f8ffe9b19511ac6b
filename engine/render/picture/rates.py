"""Cards for a tree with a class of interest. Each leads with its rate, and is shaded by it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...base.arrays import Floats, Ints
from ...base.messages import Message
from ...data.columns import as_text
from ...export.segments import ranked_leaves, segment_numbers
from ...tree import Tree, wording
from ...tree.nodes import Node, Summary
from ..palette import DEEPEST
from .cards import COUNTED, Card, Cards, Key, wrap

USUAL = 0.1  # the opacity at the whole table's rate


def leads_with_rates(tree: Tree) -> bool:
    return tree.positive is not None and not tree.is_homework


def cards_for(tree: Tree, say: wording.Say, *, replay: bool = False) -> Cards:
    return RateCards(tree, say, replay) if leads_with_rates(tree) else Cards(tree, say)


def best_segment(tree: Tree) -> int:
    """The node that a picture opens to: the leaf with the highest rate, or else the root."""
    return int(ranked_leaves(tree)[0]) if leads_with_rates(tree) else 0


@dataclass(frozen=True)
class RateCards(Cards):
    replay: bool = False  # gives the class counts, and no segment numbers: its leaves still change
    edge_lines = 2

    @cached_property
    def rates(self) -> Floats:
        weight = self.tree.weight
        return self.tree.counts[:, self._positive] / np.where(weight > 0, weight, 1)

    @cached_property
    def anchors(self) -> dict[float, float]:
        """The opacity at the lowest rate, at the whole table's and at the highest."""
        rates = self.rates[self.tree.ids]
        return dict(sorted({rates.min(): 0.0, rates.max(): DEEPEST, rates[0]: USUAL}.items()))

    @cached_property
    def numbers(self) -> Ints:
        return segment_numbers(self.tree)

    def card(self, node: Node) -> Card:
        summary, rate = node.summary, self.rates[node.id]
        share = Message("{share} of rows", share=percent(summary.weight / self.tree.weight[0]))
        return Card(
            title=self.title(node),
            notes=[self.say(share), *([self._counts(summary)] if self.replay else [])],
            bar=[],
            colour=self.colours[self._positive],
            shade=round(float(np.interp(rate, list(self.anchors), [*self.anchors.values()])), 3),
            on_scale=True,
            rate=percent(rate),
            segment=f"#{self.numbers[node.id]}" if node.is_leaf and not self.replay else "",
        )

    def prediction(self, summary: Summary) -> list[str]:
        first, *others = super().prediction(summary)
        return [f"→ {first}", *others]

    def heading(self) -> str:
        rate = Message("Rate of {target} = {name}", target=super().heading(), name=self._name())
        return self.say(rate)

    def _keys(self) -> list[Key]:
        colour, overall = self.colours[self._positive], self.rates[0]
        whole = self.say(Message("{rate} overall", rate=percent(overall)))
        scale = [
            Key(colour, whole if rate == overall else percent(rate), opacity)
            for rate, opacity in self.anchors.items()
        ]
        notes = []
        if not self.replay:  # a replay starts without leaves, and words each one's prediction
            notes += [Message("→ prediction"), Message("# segment")]
        elif len(self.tree.classes) <= COUNTED:
            names = " : ".join(map(self._name, range(len(self.tree.classes))))
            notes.append(Message("counts are {classes}", classes=names))
        return [*scale, *(Key(None, self.say(note)) for note in notes)]

    @property
    def _positive(self) -> int:
        return self.tree.positive or 0

    def _name(self, index: int | None = None) -> str:
        label = self.tree.classes[self._positive if index is None else index]
        return wrap(as_text(label), 1)[0]

    def _counts(self, summary: Summary) -> str:
        if len(summary.counts) <= COUNTED:
            return " : ".join(map(wording.amount, summary.counts))
        return " / ".join(map(wording.amount, (summary.counts[self._positive], summary.weight)))


def percent(share: float) -> str:
    """Two figures or so: 41%, 4.1%, 0.04%. Only all is 100%, and only none is 0%."""
    nearest_end = 100 * min(share, 1 - share)
    if nearest_end < 1e-7 or 0.095 <= share < 0.995:
        return f"{share:z.0%}"
    return f"{share:.{max(1, -int(np.floor(np.log10(nearest_end))))}%}"
