"""Pruning's keep-or-cut comparisons, written out."""

from ...settings import Parts
from ...tree import Pruning, Tree
from ...tree.pruned import Comparison
from ..i18n import _, ngettext
from ..text import capital
from . import estimates, words
from .document import Cell, Document, Formula, Table, Text, equals, notes
from .figures import Figures, suited_to
from .units import Unit, caveat, units


def comparison(tree: Tree, index: int, unit: Unit | None = None) -> Document:
    """One step of a pruned tree's pruning. The first block is the verdict. Alpha is stated in
    `unit`, or else per training row."""
    record = tree.pruning
    assert record, "only a pruned tree has comparisons"
    if record.method == "cost_complexity":
        verdict, *working = _weakest_link(record, index, unit or units(tree)["sklearn"])
    else:
        write = estimates.error_based if record.method == "error_based" else _validation
        verdict, *working = write(record, index)
    if record.grown.pinned[record.steps[index].node]:
        verdict = Text(_("Keep: pruning never removes a split that was chosen by hand."))
    return [verdict, *notes(words.counting(tree), _before_smoothing(tree)), *working]


def _before_smoothing(tree: Tree) -> str:
    by_errors = tree.parts.pruning == "cost_complexity" and tree.parts.cost == "error"
    if (
        tree.classes
        and tree.settings.smoothing
        and (by_errors or tree.parts.pruning == "error_based")
    ):
        return _("This method counts the rows outside a leaf's majority, before any smoothing.")
    return ""


def cost_name(parts: Parts) -> str:
    if parts.regression:
        return _("squared error")
    if parts.cost == "error":
        return _("misclassified rows")
    return _("rows × {impurity}", impurity=parts.scoring.impurity)


def alpha_units(tree: Tree, alpha: float) -> Document:
    """A price per leaf and training row, as each book or tool would state it."""
    rows = [
        [unit.name + " ∗" * (not unit.corresponds), unit.meaning, suited_to(price).text(price)]
        for unit in units(tree).values()
        for price in [alpha * unit.times]
    ]
    said = notes(caveat(tree), _("The cost here is {cost}.", cost=cost_name(tree.parts)))
    return [Table([_("Unit"), _("Meaning"), "α"], rows, labels=2), *said]


def _weakest_link(record: Pruning, index: int, unit: Unit) -> Document:
    step, tree = record.steps[index], record.grown
    per_row = step.alpha or 0.0
    critical, price = per_row * unit.times, (record.alpha or 0.0) * unit.times
    small = suited_to(critical or price).apart([critical, price], 1e-9 * critical)
    saved = step.as_leaf - step.as_subtree
    figures = suited_to(saved if critical else step.as_leaf, 4)
    slots = {"critical": small.text(critical), "price": small.text(price)}
    if step.verdict == "cut":
        verdict = _(
            "Cut: its critical α, {critical}, is no more than the price of a leaf, {price}.",
            **slots,
        )
    else:
        verdict = _(
            "Keep: its critical α, {critical}, is above the price of a leaf, {price}.", **slots
        )
    rows = tree.summaries.weight[0]
    tex, per_leaf, divisor = figures.tex, figures.tex(per_row * rows), rows / unit.times
    filled = rf"\frac{{{tex(step.as_leaf)}-{tex(step.as_subtree)}}}{{{step.leaves}-1}}"
    divided = (
        rf"\frac{{g(t)}}{{{unit.divisor}}}",
        rf"\frac{{{per_leaf}}}{{{suited_to(divisor).tex(divisor)}}}",
    )
    later = _("A higher α would cut the weaker branches below it first, and leave this subtree.")
    return [
        Text(verdict),
        *notes(later * bool(step.leaves < record.leaves_left[step.node])),
        _sides(step, capital(cost_name(tree.parts)), figures),
        equals("g(t)", r"\frac{C(t)-C(T_t)}{|T_t|-1}", filled, per_leaf),
        equals(r"\alpha", *(divided if unit.divisor else ["g(t)"]), small.tex(critical)),
        *alpha_units(tree, per_row),
    ]


def _validation(record: Pruning, index: int) -> Document:
    step, is_early = record.steps[index], record.method == "pre_validation"
    regression = record.grown.parts.regression
    figures = suited_to(step.as_leaf, 4) if regression else Figures()
    figures = figures.apart([step.as_leaf, step.as_subtree], 1e-10 * step.as_leaf)
    title = _("Squared error") if regression else _("Wrong rows")
    reach = _("Validation rows that reach this node: {count}.", count=Figures().text(step.weight))

    # Pre-pruning changes the tree when it splits, and post-pruning when it cuts.
    changes, sign = ("keep", -1) if is_early else ("cut", 1)
    made = (s.as_leaf - s.as_subtree for s in record.steps[:index] if s.verdict == changes)
    before = record.validation_error_before + sign * sum(made)
    after = before + sign * (step.as_leaf - step.as_subtree)
    with_leaf, with_split = (before, after) if is_early else (after, before)
    return [
        Text(_validation_verdict(step, is_early, figures)),
        Text(reach),
        _sides(step, title, figures),
        Text(_("The whole tree on all the validation rows, with a leaf t here or the subtree:")),
        *_whole_tree(record, "t", with_leaf, figures),
        *_whole_tree(record, "T_t", with_split, figures),
    ]


def _validation_verdict(step: Comparison, is_early: bool, figures: Figures) -> str:
    slots = {"leaf": figures.text(step.as_leaf), "subtree": figures.text(step.as_subtree)}
    if is_early and step.verdict == "keep":
        return _("Split: the validation error falls from {leaf} to {subtree}.", **slots)
    if is_early:
        return _(
            "Do not split: the validation error, {leaf}, would not fall but be {subtree}.", **slots
        )
    if step.verdict == "cut":
        return _("Cut: a leaf lowers the validation error from {subtree} to {leaf}.", **slots)
    return _(
        "Keep: a leaf's validation error, {leaf}, is not below the subtree's {subtree}.", **slots
    )


def _whole_tree(record: Pruning, name: str, error: float, figures: Figures) -> Document:
    if record.grown.parts.regression:
        return [equals(rf"\mathrm{{SSE}}({name})", figures.tex(max(error, 0)))]
    total = record.validation_weight
    percent = Figures(max(len(f"{total:.0f}") - 2, 1)).tex(100 * (total - error) / total)
    share = figures.fraction(total - error, total)
    return [equals(rf"\mathrm{{Accuracy}}({name})", share, rf"{percent}\%")]


def _sides(step: Comparison, title: str, figures: Figures) -> Table:
    subtree = ngettext("As a subtree of {n} leaf", "As a subtree of {n} leaves", step.leaves)
    rows: list[list[Cell]] = [
        [Formula("t"), _("As a leaf"), figures.text(step.as_leaf)],
        [Formula("T_t"), subtree, figures.text(step.as_subtree)],
    ]
    return Table([_("Symbol"), _("Choice"), title], rows, labels=2)
