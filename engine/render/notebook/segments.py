"""The best segments, with their rules in full and their figures as people read them."""

from ...base import display
from ...export.rules import rules_at
from ...export.segments import Segments, premise
from ...tree import Tree
from .. import segment_table
from ..i18n import translate
from .output import lead, output, quiet, table

MOST_SEGMENTS = 25


@display.html.register(Segments)
def html(found: Segments, tree: Tree) -> str:
    best = found.head(MOST_SEGMENTS)
    rules = [premise(rule, translate) for rule in rules_at(tree, best["node"].tolist())]
    return output(
        lead(segment_table.heading(tree)),
        table(segment_table.columns(tree, best.assign(rule=rules)), labels=2),
        quiet(segment_table.note(tree, len(best), len(found))),
    )
