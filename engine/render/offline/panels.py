"""What stands beside the tree, as HTML. Every word and figure comes from `worked`."""

from html import escape

import pandas as pd

from ...explanation import Explanation
from ...tree import Tree
from .. import worked
from ..i18n import _, ngettext, pgettext, sentences
from ..worked import whole, words
from ..worked.figures import figures_for
from ..worked.redaction import SMALLEST_GROUP

MOST_RANKED = 50  # candidates at a node
MOST_ROWS, MOST_CELLS = 2_000, 40_000
LONGEST_CELL = 100  # characters


def decision(tree: Tree, node: Explanation, most: int, rows: bool) -> str:
    """One step of growth. The best `most` candidates are worked in full."""
    parts = [_heading(worked.whereabouts(tree, node), *worked.verdict(tree, node))]
    if not whole.searched(node):
        parts.append(worked.to_html(whole.sheet(tree, node, rows).alone()))
    else:
        parts += [_ranking(node), *_workings(tree, node, min(most, MOST_RANKED), rows)]
        parts += [f"<p>{escape(note)}</p>" for note in whole.unsplittable(node)]
    if answer := worked.answer(*words.standing(tree, node)):
        is_leaf = node.pruned or not node.winner
        parts.insert(1 if is_leaf else len(parts), worked.to_html(answer))
    if rows:
        held = node.rows[node.rows < _most_rows(tree)] + 1
        parts.append(f'<div data-rows="{" ".join(map(str, held.tolist()))}"></div>')
    return "".join(parts)


def withheld(tree: Tree, node: Explanation) -> str:
    """A step of growth whose split would give rows away."""
    return _heading(
        worked.whereabouts(tree, node),
        _("The split here is not shown."),
        _(
            "It sets fewer than {least} rows apart, and pruning or an edit removes it.",
            least=SMALLEST_GROUP,
        ),
    )


def comparison(tree: Tree, index: int) -> str:
    """One step of pruning."""
    assert tree.pruning
    verdict, *working = worked.comparison(tree, index)
    assert isinstance(verdict, worked.Text)
    place = words.place(tree.grown, tree.pruning.steps[index].node)
    return _heading(place, verdict.text) + worked.to_html(working)


def table(tree: Tree, frame: pd.DataFrame) -> str:
    """The training rows, once. The page shows those that reach the node."""
    most = _most_rows(tree)
    shown = whole.training_rows(tree, frame.head(most))
    cells = [[_shortened(str(cell)) for cell in row] for row in shown.rows]
    document: worked.Document = [worked.Table(shown.header, cells, shown.labels)]
    if len(frame) > most:
        note = _(
            "This file holds the first {most:,} of the table's {count:,} rows.",
            most=most,
            count=len(frame),
        )
        document.insert(0, worked.Text(note))
    title = pgettext("tab", "Rows")
    summary = f"<summary>{escape(title)}</summary>"
    return f'<details id="rows">{summary}{worked.to_html(document)}</details>'


def _most_rows(tree: Tree) -> int:
    return min(MOST_ROWS, MOST_CELLS // (len(tree.columns) + 1))


def _shortened(text: str) -> str:
    return text if len(text) <= LONGEST_CELL else text[:LONGEST_CELL] + "…"


def _heading(place: str, reason: str, *more: str) -> str:
    verdict = f"<strong>{escape(reason)}</strong> {escape(sentences(*more))}"
    return f'<p class="place">{escape(place)}</p><p class="verdict">{verdict}</p>'


def _ranking(node: Explanation) -> str:
    """A radio button for each candidate, over a bar as long as its score."""
    ranked = whole.contenders(node)
    shown, best = ranked[:MOST_RANKED], max(c.score for c in ranked)
    lines = whole.ranking(node, shown, figures_for(node, *node.candidates)).rows
    options = [
        f'<label data-share="{max(c.score, 0) / best if best > 0 else 0:.1%}">'
        f'<input type="radio" name="candidate" value="{place}">'
        f"{''.join(f'<span>{escape(str(cell))}</span>' for cell in line)}</label>"
        for place, (c, line) in enumerate(zip(shown, lines, strict=True))
    ]
    if left_out := len(ranked) - len(shown):
        more = ngettext("{n} more candidate", "{n} more candidates", left_out)
        options.append(f"<p>{escape(more)}</p>")
    legend = f"<legend>{escape(words.ranked_by(node.parts))}</legend>"
    return f'<fieldset class="ranking">{legend}<div>{"".join(options)}</div></fieldset>'


def _workings(tree: Tree, node: Explanation, most: int, rows: bool) -> list[str]:
    """One for each of the best candidates, and a last that stands for all the others."""
    sheet, ranked = whole.sheet(tree, node, rows), whole.contenders(node)
    documents = [sheet.in_full(c) for c in ranked[:most]]
    if len(ranked) > most:
        documents.append([whole.only_the_best(most)])
    return [f'<div class="working">{worked.to_html(document)}</div>' for document in documents]
