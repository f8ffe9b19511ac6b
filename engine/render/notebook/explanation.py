"""An explanation: the verdict, the candidates' scores, and their arithmetic a click away."""

from ...base import display
from ...explanation import Explanation
from .. import worked
from ..i18n import _, ngettext, sentences
from ..worked import whole, words
from .output import folded, lead, output, quiet

MOST_CANDIDATES = 10


@display.html.register(Explanation)
def html(node: Explanation) -> str:
    tree = node.tree
    pieces = [quiet(worked.whereabouts(tree, node))]
    if node.parts.criterion != tree.parts.criterion:  # a ranking by `under` decided nothing
        return output(*pieces, *_candidates(node, as_ranked=True))
    reason, *more = worked.verdict(tree, node)
    pieces.append(lead(reason, sentences(reason, *more).removeprefix(reason)))
    if not whole.searched(node):
        pieces.append(worked.to_html(whole.sheet(tree, node).alone()))
    else:
        pieces += _candidates(node)
    return output(*pieces, worked.to_html(worked.answer(*words.standing(tree, node))))


def _candidates(node: Explanation, as_ranked: bool = False) -> list[str]:
    ranked = list(node.candidates) if as_ranked else whole.contenders(node)
    shown, sheet = ranked[:MOST_CANDIDATES], whole.sheet(node.tree, node)
    pieces = [worked.to_html([whole.ranking(node, shown, sheet.figures)])]
    if left_out := len(ranked) - len(shown):
        pieces.append(quiet(ngettext("{n} more candidate", "{n} more candidates", left_out)))
    pieces += map(quiet, whole.unsplittable(node))
    for each in shown:
        title = _("The arithmetic for {column}", column=each.column.name)
        pieces.append(folded(title, sheet.in_full(each)))
    return pieces
