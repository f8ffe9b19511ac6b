"""Two slides for a meeting: the tree, and then its best segments and its held-out score."""

from dataclasses import replace

import pandas as pd

from ...base.messages import InputError
from ...evaluation import CrossValidation, Evaluation, Scheme, SeparateTable, evaluate
from ...export.segments import segments
from ...tree import Tree
from .. import palette, segment_table, text
from ..evaluation import summary
from ..i18n import _, sentences, translate
from ..picture.rates import best_segment, cards_for
from . import drawing, nodes, shapes
from .shapes import GREY, HEIGHT, MARGIN, SMALLEST, WIDTH, Frame, Grid, Line, Run, Slide, Words

INNER, TOP, BOTTOM = WIDTH - 2 * MARGIN, 64, HEIGHT - 14
MOST_SEGMENTS = 8


def to_slides(
    tree: Tree,
    frame: pd.DataFrame,
    title: str,
    scheme: Scheme | None = None,
    validation: pd.DataFrame | None = None,
) -> bytes:
    """A PowerPoint file. The score is what `evaluate` gives for this `scheme` and `validation`."""
    from . import powerpoint  # python-pptx is slow to import

    test = scheme.frame if isinstance(scheme, SeparateTable) else None
    try:
        if tree.imported:  # its settings would grow and score a tree of our own
            raise InputError("scikit-learn grew this tree, so score the model there.")
        score = _score(evaluate(frame, tree.target.name, tree.settings, scheme, validation), tree)
    except InputError as error:
        said = sentences(_("There is no held-out score."), translate(error))
        score, test = [Words(Frame(MARGIN, TOP, INNER, 80), [[Run(said)]], 16)], None
    found = segments(tree, frame, test, translate)
    findings = Slide(segment_table.heading(tree), [*score, *_segments(tree, found)])
    return powerpoint.write([picture(tree, title), findings])


def picture(tree: Tree, title: str) -> Slide:
    """The tree, with its legend and a note of what had to be folded."""
    cards, best = cards_for(tree, translate), best_segment(tree)
    legend = nodes.legend(cards)
    foot = shapes.height_of(legend, SMALLEST, INNER) + SMALLEST * shapes.LEADING
    area = Frame(MARGIN, TOP, INNER, BOTTOM - TOP - foot - 4)
    drawn = drawing.folded_to_fit(cards, area, tree.lineage(best))
    items = [replace(i, outline="accent") if best and i.node == best else i for i in drawn.items]
    leaves = sum(item.node is not None and bool(tree.is_leaf[item.node]) for item in items)
    folded = _(
        "Folded to stay legible: {hidden:,} of the {count:,} leaves are inside the dashed boxes.",
        hidden=tree.n_leaves - leaves,
        count=tree.n_leaves,
    )
    note = [Run(folded * (leaves < tree.n_leaves), colour=GREY)]
    footer = Words(Frame(MARGIN, BOTTOM - foot, INNER, foot), [note, legend], SMALLEST)
    return Slide(title, [*drawn.shapes(items), footer])


def _score(result: Evaluation, tree: Tree) -> list[Words]:
    own, guess = summary.figures(result, tree.target)
    verdicts = {
        "better": _("Better than guessing."),
        "no_better": _("No better than guessing."),
        "too_small": _("Too few rows to tell it from guessing."),
    }
    against = _(
        "Guessing scores {guess}. The tree's 95% interval is {interval}.",
        guess=guess.value,
        interval=own.interval,
    )
    figure = Run(own.value, True, palette.ACCENT)
    story = [[Run(verdicts[result.lead.verdict], bold=True)], [Run(against)], [Run(_how(result))]]
    return [
        Words(Frame(MARGIN, TOP + 2, 230, 44), [[figure]], 36),
        Words(Frame(MARGIN, TOP + 46, 230, 36), [[Run(own.name, colour=GREY)]], 14),
        Words(Frame(MARGIN + 240, TOP + 8, INNER - 240, 76), story, 15),
    ]


def _how(result: Evaluation) -> str:
    by_hand = result.hindsight and result.hindsight.forced
    if not result.independent and not by_hand:
        return _(
            "The amount of pruning was chosen after seeing these rows, so the score may "
            "be too good."
        )
    if not result.independent:
        return _("Choices made by hand had the scored rows in view, so they may flatter the tree.")
    if by_hand:
        return _("This is the score without the choices made by hand, which had the rows in view.")
    rows = text.count(result.rows)
    if isinstance(result.scheme, CrossValidation):
        return _(
            "By {folds}-fold cross-validation on {rows} rows.", folds=len(result.leaves), rows=rows
        )
    return _("On {rows} rows that the scored tree had not seen.", rows=rows)


def _segments(tree: Tree, found: pd.DataFrame) -> list[shapes.Shape]:
    """As many of the best as fit, in the larger type if it holds five."""
    columns = segment_table.columns(tree, found.head(MOST_SEGMENTS))
    header = [[Run(title, bold=True)] for title in columns]
    rows: list[list[Line]] = [list(header)]
    rows += [[[Run(cell)] for cell in row] for row in zip(*columns.values(), strict=True)]
    top, foot = TOP + 92, 2 * SMALLEST * shapes.LEADING
    for size in (16, 14, SMALLEST):
        grid = Grid(MARGIN, top, rows, shapes.column_widths(rows, size, INNER), size, labels=2)
        while len(grid.rows) > 2 and top + sum(grid.heights) > BOTTOM - foot - 6:
            grid = replace(grid, rows=grid.rows[:-1])
        if len(grid.rows) >= min(len(rows), 6):
            break
    note = segment_table.note(tree, len(grid.rows) - 1, len(found))
    footer = Frame(MARGIN, BOTTOM - foot, INNER, foot)
    return [grid, Words(footer, [[Run(note, colour=GREY)]], SMALLEST)]
