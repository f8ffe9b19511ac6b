"""The tree's growth and pruning for a lecture: a slide for each step, with its arithmetic."""

from collections.abc import Collection, Iterator
from dataclasses import replace

import pandas as pd

from ...explanation import Explanation, explainer
from ...tree import Order, Tree
from .. import worked
from ..i18n import _, sentences, translate
from ..picture.cards import Cards, wrap
from ..picture.rates import cards_for
from ..worked import whole
from ..worked.figures import figures_for
from ..worked.scoring import Sheet
from . import arithmetic, drawing, nodes, pruning, report
from .drawing import Drawing
from .nodes import Item
from .report import BOTTOM, INNER
from .shapes import GREY, MARGIN, PAPER, SMALLEST, Frame, Line, Run, Shape, Slide, Words

MOST_STEPS = 40
MOST_COMPARISONS = 20
MOST_RANKED = 6  # candidates
MOST_ABOVE = 3  # levels, where the whole tree does not fit

VERDICT = Frame(MARGIN, 58, INNER, 40)
RANKING = Frame(MARGIN, 100, INNER, 34)
PICTURE = Frame(MARGIN, 138, 430, 356)
WORKING = Frame(MARGIN + 450, 138, INNER - 450, 356)
FOOTER = Frame(MARGIN, BOTTOM - 28, INNER, 30)


def to_lecture(tree: Tree, frame: pd.DataFrame, title: str, order: Order = "depth") -> bytes:
    """A PowerPoint file that ends with the finished tree. A long growth is told level by level."""
    from . import powerpoint  # python-pptx is slow to import

    grown = tree.grown
    steps = grown.order(order if grown.n_nodes <= MOST_STEPS else "level")[:MOST_STEPS]
    cards = cards_for(grown, translate, replay=True)
    entire = None
    if len(steps) == grown.n_nodes:
        entire = drawing.of(nodes.items(cards, 0, steps), PICTURE)
    compared = whole.nearest_the_root(tree, MOST_COMPARISONS) if tree.pruning else range(0)
    slides = [_opening(tree, title, len(steps), len(compared))]
    explain = explainer(grown, frame)
    for number, node_id in enumerate(steps, 1):
        node = explain(node_id)
        heading = _("Step {number}", number=number) + " · " + worked.whereabouts(grown, node)
        working, notes = arithmetic.within(_working(grown, node), WORKING)
        verdict = sentences(*worked.verdict(grown, node))
        shapes = [
            Words(VERDICT, [[Run(_shortened(verdict, VERDICT, 16))]], 16),
            Words(RANKING, [_ranking(grown, node)], 14),
            *_so_far(cards, steps[:number], entire),
            *working,
            Words(FOOTER, [nodes.legend(cards)], SMALLEST),
        ]
        slides.append(Slide(heading, shapes, [[Run(verdict)], *notes]))
    slides += [_comparison(tree, index) for index in compared]
    last = _("The tree after pruning") if tree.pruning and not tree.unedited else _("Finished tree")
    return powerpoint.write([*slides, report.picture(tree, last)])


def _comparison(tree: Tree, index: int) -> Slide:
    assert tree.pruning
    verdict, *document = worked.comparison(tree, index)
    assert isinstance(verdict, worked.Text)
    working, notes = arithmetic.within(document, WORKING)
    cards = cards_for(pruning.before(tree.pruning, index), translate, replay=True)
    shapes = [
        Words(VERDICT, [[Run(_shortened(verdict.text, VERDICT, 16))]], 16),
        Words(RANKING, [[Run(pruning.caveat(tree.pruning, index), colour=GREY)]], 14),
        *pruning.picture(cards, tree.pruning, index, PICTURE),
        *working,
        Words(FOOTER, [nodes.legend(cards)], SMALLEST),
    ]
    heading = whole.comparison_title(tree.pruning, index)
    return Slide(f"{_('Pruning')} · {heading}", shapes, [[Run(verdict.text)], *notes])


def _opening(tree: Tree, title: str, steps: int, comparisons: int) -> Slide:
    said = [_("How the tree for {target} grows, a node at a time.", target=tree.target.name)]
    if steps < tree.grown.n_nodes:
        limit = _(
            "These slides hold the first {held} of its {count:,} steps, level by level.",
            held=steps,
            count=tree.grown.n_nodes,
        )
        said.append(limit)
    if tree.pruning and comparisons < len(tree.pruning.steps):
        limit = _(
            "Pruning makes {count:,} comparisons, of which {held} have a slide.",
            held=comparisons,
            count=len(tree.pruning.steps),
        )
        said.append(limit)
    lines = [[Run(line)] for sentence in [*said, whole.notation()] for line in (sentence, "")]
    return Slide(title, [Words(Frame(MARGIN, 150, INNER, 300), lines, 22)])


def _working(tree: Tree, node: Explanation) -> worked.Document:
    sheet = Sheet(tree, node, figures_for(node))
    if node.winner:
        return sheet.candidate(node.winner)
    return [*sheet.alone(), *worked.answer(tree, node.node.id)]


def _ranking(tree: Tree, node: Explanation) -> Line:
    ranked = whole.searched(node)[:MOST_RANKED]
    if not ranked:
        return []
    table = whole.ranking(node, ranked, figures_for(node))
    names = [_("{split} (out)", split=c.column.name) if c.barred else c.column.name for c in ranked]
    at = -1 if node.parts.regression else 1  # the share removed, or the criterion's own figure
    scores = "  ·  ".join(f"{name}: {row[at]}" for name, row in zip(names, table.rows, strict=True))
    return [Run(_shortened(f"{table.header[at]} — {scores}", RANKING, 14), colour=GREY)]


def _shortened(text: str, frame: Frame, size: float) -> str:
    """No more than two lines of it."""
    return wrap(text, 1, 1.85 * frame.width / size)[0]


def _so_far(cards: Cards, decided: list[int], entire: Drawing | None) -> list[Shape]:
    """The nodes reached by now, in their final places; or, of a large tree, those nearest."""
    if entire:
        return entire.shapes(list(_marked(cards, entire.items, decided)))
    way = cards.tree.lineage(decided[-1])[-MOST_ABOVE - 1 :]
    for start, top in enumerate(way):
        items = list(_marked(cards, nodes.items(cards, top, way[start:]), decided))
        if near := drawing.of(items, PICTURE):
            return near.shapes()
    return Drawing(nodes.items(cards, way[-1], ()), PICTURE, sideways=False).shapes()


def _marked(cards: Cards, items: Collection[Item], decided: list[int]) -> Iterator[Item]:
    """With the step's own node picked out, and a question mark on those that wait."""
    for item in items:
        if item.parent is not None and item.parent not in decided:
            continue
        if item.node is None or item.node in decided:
            yield replace(item, outline="accent") if item.node == decided[-1] else item
        else:
            notes = cards.card(cards.tree.node(item.node)).notes
            lines: list[Line] = [[Run("?", bold=True)], *([Run(note)] for note in notes)]
            yield replace(item, lines=lines, fill=PAPER, outline="dashed")
