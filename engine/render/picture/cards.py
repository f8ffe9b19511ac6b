"""What a picture of the tree shows for each node and edge, whoever draws it."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import ClassVar, NamedTuple

from ...base.messages import Message
from ...data.columns import as_text
from ...export.segments import as_in_table
from ...tree import Tree, wording
from ...tree.nodes import Condition, Node, Summary
from .. import palette

LINE_EMS = 11  # text wraps at this many times the font size
LONGEST_WORD = 30  # ems; a word that overruns its line widens the card, up to this
LISTED = 8  # values named on an edge
COUNTED = 4  # up to this many classes, a node spells out its count of each
FEW_ROWS = 100
KEYS = 12  # classes in the legend; every leaf names its own
TERMS = 6  # terms shown of a leaf's equation
# After "_", after a Chinese character, and after a hyphen that joins two words.
_BREAKS = re.compile(r"(?<=[_\u3000-\u9fff])(?![_\s、。，”）])|(?<=[^\W\d]-)(?=[^\W\d])")


@dataclass(frozen=True)
class Card:
    title: list[str]  # the question, or a leaf's prediction
    notes: list[str]  # the rows; with the title, they tell the class without colour
    bar: list[tuple[str, float]]  # colours and their shares of the bar
    colour: str
    shade: float  # the colour's opacity
    on_scale: bool = False  # whether the shade tells a rate or a mean, rather than purity
    rate: str = ""  # of the class of interest
    segment: str = ""

    def on_white(self, is_leaf: bool) -> str:
        """Its fill on paper. Among classes a question is plain, so the predictions stand out."""
        opacity = self.shade if self.on_scale else 1.35 * self.shade * is_leaf
        return palette.mix("#ffffff", self.colour, opacity)


class Key(NamedTuple):
    """An entry in the legend."""

    colour: str | None
    label: str
    opacity: float = 1

    @property
    def swatch(self) -> tuple[str, str]:
        """On paper, a character and its colour. One with no fill is an outline."""
        assert self.colour
        if not self.opacity:
            return "□", self.colour
        return "■", palette.mix("#ffffff", self.colour, self.opacity)


@dataclass(frozen=True)
class Cards:
    """Makes one tree's cards in one language."""

    tree: Tree
    say: wording.Say = str
    edge_lines: ClassVar[int] = 4  # a list of values is cut short to fit in so many

    @cached_property
    def colours(self) -> list[str]:
        return palette.class_colours(len(self.tree.classes))

    @cached_property
    def span(self) -> tuple[float, float]:
        """For regression, the ends of the colour scale: the extreme means of the top nodes."""
        means = self.tree.summaries.value[self.tree.ids[:500], 0]
        return float(means.min()), float(means.max())

    def card(self, node: Node) -> Card:
        summary = node.summary
        title = self.title(node)
        if not summary.counts:
            mean = float(summary.prediction)
            shade = self._shade(mean)
            bar = [(palette.HIGH, min(max(self.position(mean), 0.03), 1))]
            return Card(title, self._notes(node), bar, palette.HIGH, shade, on_scale=True)
        shares = [count / summary.weight for count in summary.counts]
        bar = [(c, round(s, 3)) for c, s in zip(self.colours, shares, strict=True) if s >= 0.005]
        even = 1 / len(shares)
        purity = (max(shares) - even) / (1 - even) if even < 1 else 1
        colour = self.colours[self.tree.classes.index(summary.prediction)]
        return Card(title, self._notes(node), bar, colour, round(0.06 + 0.26 * purity, 3))

    def title(self, node: Node) -> list[str]:
        """The question or the answer, under the name that the node was given."""
        name = self.tree.names.get(node.id)
        named = wrap(f"“{name}”") if name else []
        if node.column:
            return [*named, *wrap(node.column.name)]
        remarks = [Message("(tie)")] * bool(node.summary.tied)
        remarks += [Message("(set by hand)")] * (node.id in self.tree.answers)
        return [*named, *self.prediction(node.summary), *map(self.say, remarks)]

    def heading(self) -> str:
        """The legend's title."""
        return wrap(self.tree.target.name, 1, 24)[0]

    def legend(self) -> list[Key]:
        weighted = Key(None, self.say(Message("rows are weighted")))
        return [*self._keys(), *[weighted] * self.tree.is_weighted]

    def _keys(self) -> list[Key]:
        """Colours and what they stand for: the classes, or a scale of means."""
        classes = self.tree.classes
        if not classes:
            low, high = self.span
            means = [low + (high - low) * i / 4 for i in range(5 if high > low else 1)]
            return [Key(palette.HIGH, self.mean(x), self._shade(x)) for x in means]
        labels = [wrap(as_text(label), 1, 24)[0] for label in classes[:KEYS]]
        more = self.say(Message("and {count} more", count=len(classes) - KEYS))
        return [
            *map(Key, self.colours, labels, strict=False),
            *[Key(None, more)] * (len(classes) > KEYS),
        ]

    def prediction(self, summary: Summary) -> list[str]:
        """The class, the mean or the equation, as lines of text."""
        if summary.equation is None:
            return wrap(self.outcome(summary))
        intercept, *terms = wording.equation(summary.equation)
        more = [self.say(Message("and {count} more", count=len(terms) - TERMS))]
        terms = terms[:TERMS] + more if len(terms) > TERMS else terms
        return [intercept, *(line for term in terms for line in wrap(term, 1, 2 * LINE_EMS))]

    def outcome(self, summary: Summary) -> str:
        label = summary.prediction
        return as_text(label) if summary.counts else self.mean(float(label))

    def position(self, mean: float) -> float:
        """Where a mean lies on the colour scale, from 0 to 1."""
        low, high = self.span
        return (mean - low) / (high - low) if high > low else 0.5

    def _shade(self, mean: float) -> float:
        return round(palette.DEEPEST * min(max(self.position(mean), 0), 1), 3)

    def mean(self, mean: float) -> str:
        low, high = self.span
        offset = abs(mean) / (high - low) if high > low else 0  # digits that all leaves share
        return wording.number(mean, min(3 + len(f"{offset:.0f}"), 15), self.tree.target)

    def edge(self, condition: Condition) -> list[str]:
        """An edge's answer. A long list loses values, never its ending, such as "or blank"."""
        condition = as_in_table(condition)
        for most in (LISTED, 4, 2):
            text = self.say(wording.answer(condition, most))
            if len(lines := wrap(text, 5)) <= self.edge_lines:
                return lines
        return wrap(self.say(wording.answer(condition, 1)), 6)

    def absent(self, node: Node) -> Condition | None:
        """The muted branch: values that could come to this node, though no training row did.

        Only homework has it, because the books draw it.
        """
        if not (self.tree.is_homework and node.column and (values := node.absent)):
            return None
        asked, below = self.tree.splits.column, node.id
        while below and asked[self.tree.parent[below]] != asked[node.id]:
            below = self.tree.parent[below]
        if below:
            earlier = self.tree.node(self.tree.parent[below])
            passing = {v for b in earlier.branches if b.child == below for v in b.condition.values}
            values = tuple(value for value in values if value in passing)
        return Condition(node.column, values=values) if values else None

    def _notes(self, node: Node) -> list[str]:
        """The rows and their mix: on one line for a small table, on two to keep a card narrow."""
        rows, mix = self.say(wording.rows(node.summary.weight)), self._mix(node)
        if mix and self.tree.weight[0] >= FEW_ROWS:
            return [rows, mix]
        pure_leaf = node.is_leaf and sum(count > 0 for count in node.summary.counts) == 1
        return [f"{rows} ({mix})" if mix and not pure_leaf else rows]

    def _mix(self, node: Node) -> str:
        summary = node.summary
        if not summary.counts:
            mean = Message("mean {mean}", mean=self.outcome(summary))
            return "" if node.is_leaf else self.say(mean)
        if 1 < len(summary.counts) <= COUNTED:
            return " : ".join(map(wording.amount, summary.counts))
        share = f"{summary.correct / summary.weight:.0%}"
        return share if node.is_leaf else f"{share} {wrap(self.outcome(summary), 1, 7)[0]}"


def ems(text: str) -> float:
    """Roughly how wide text is, in font sizes. A server's fonts cannot be trusted to tell."""
    return sum(map(_em, text))


def wrap(text: str, most: int = 3, width: float = LINE_EMS) -> list[str]:
    """At most `most` lines of about `width` ems, broken only between words or at "_"."""
    lines = [""]
    for word in _words(text, width):
        word = _within(word, width if most == 1 else LONGEST_WORD)
        if lines[-1] and ems(lines[-1] + word.rstrip()) > width:
            if len(lines) == most:
                lines[-1] = lines[-1].rstrip() + "…"
                break
            lines.append("")
        lines[-1] += word
    return [line.strip() for line in lines]


def _words(text: str, width: float) -> Iterator[str]:
    """Pieces that stay on one line. A sign stays with its number, and a number stays whole."""
    printable = re.sub(r"[\s\x00-\x1f\x7f\ufffe\uffff]+", " ", text)
    for word in re.findall(r"(?:[≤>] )?\S+ ?", printable):
        yield from [word] if ems(word) <= width else filter(None, _BREAKS.split(word))


def _within(word: str, width: float) -> str:
    if ems(word.rstrip()) <= width:
        return word
    ends = accumulate(map(_em, word))
    return word[: sum(end <= width - _em("…") for end in ends)] + "… "


@lru_cache(maxsize=4096)
def _em(character: str) -> float:
    if unicodedata.east_asian_width(character) in "WF":
        return 1.0
    if character in " .,:;'|!()[]ijlftrI·":
        return 0.33
    if character in "mwMW@%…":
        return 0.9
    return 0.68 if character.isupper() else 0.57
