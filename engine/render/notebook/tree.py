"""A tree as a still picture, which needs no script and so shows wherever a notebook is read."""

import base64
import re
from html import escape

from ...base import display
from ...tree import Tree
from .. import names
from ..i18n import _, ngettext, translate
from ..picture import dot, folding
from ..picture.rates import best_segment, cards_for
from .output import output, quiet

MOST_NODES = 41  # of a tree that is drawn whole
FOLDED_NODES = 20  # of a larger one's top levels
CELL = 900  # pixels across, on a laptop
SMALLEST = 11 / 16  # of its full size, at which its text is 11 px

# The picture brings its own background, so it is legible even where the theme cannot be told.
_DARK = """<style>@media (prefers-color-scheme: dark) {
.splitscope-tree .graph > polygon { fill: #14161c; }
.splitscope-tree :is(.graph > text:not([fill]), .edge text, [fill="#666666"]) { fill: #e8eaf0; }
}</style>"""


@display.picture.register(Tree)
def picture(tree: Tree) -> str:
    cards, shown = cards_for(tree, translate), _shown(tree)
    svg = dot.drawn(cards, shown)
    if _least_width(svg) > CELL:
        svg = min(svg, dot.drawn(cards, shown, sideways=True), key=_least_width)
    svg = svg[svg.index("<svg") :].replace("<svg", '<svg class="splitscope-tree"', 1)
    return svg.replace("</svg>", f"{_DARK}</svg>")


@display.html.register(Tree)
def html(tree: Tree) -> str:
    svg, drawn = picture(tree), len(_shown(tree))
    about = [
        names.algorithm(tree.settings.algorithm),
        names.criterion(tree.parts.criterion),
        ngettext("{n} leaf", "{n} leaves", tree.n_leaves),
        _("depth {depth}", depth=tree.depth),
    ]
    title = " · ".join([tree.target.name, *about])
    image = (
        f'<img alt="{escape(title)}" style="max-width: 100%; min-width: {_least_width(svg)}px" '
        f'src="data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}">'
    )
    note = _(
        "The picture holds {drawn} of the {count:,} nodes. engine.replay shows more.",
        drawn=drawn,
        count=tree.n_nodes,
    )
    return output(
        quiet(title),
        f'<div class="picture" tabindex="0">{image}</div>',
        quiet(note * (drawn < tree.n_nodes)),
    )


def _least_width(svg: str) -> int:
    """In pixels. A narrower cell scrolls the picture instead of shrinking its text."""
    points = int(re.findall(r'width="(\d+)pt"', svg)[0])
    return round(points * 4 / 3 * SMALLEST)


def _shown(tree: Tree) -> set[int]:
    if tree.n_nodes <= MOST_NODES:
        return set(tree.order("depth"))
    folds = folding.Folds(min(folding.levels_within(tree, 0, FOLDED_NODES), folding.NEAR))
    best = folding.near_the_top(tree, best_segment(tree))
    return folding.unfolded(tree, folds, tree.lineage(best)[:-1])
