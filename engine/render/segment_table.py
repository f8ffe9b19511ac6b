"""The best segments as a printed table, for slides and notebooks."""

from collections.abc import Callable

import pandas as pd

from ..data.columns import as_text
from ..tree import Tree, wording
from .i18n import _, sentences
from .picture.cards import Cards, wrap
from .picture.rates import leads_with_rates, percent
from .worked import words

LONGEST_RULE = 160  # font sizes


def heading(tree: Tree) -> str:
    if not tree.classes:
        return _("The segments with the highest mean {target}", target=tree.target.name)
    if tree.positive is None:
        return _("The segments where {target} is most certain", target=tree.target.name)
    return _(
        "The segments with the highest rate of {target} = {name}",
        target=tree.target.name,
        name=as_text(tree.classes[tree.positive]),
    )


def columns(tree: Tree, best: pd.DataFrame) -> dict[str, list[str]]:
    def cells(name: str, write: Callable[[float], str]) -> list[str]:
        return ["–" if pd.isna(value) else write(value) for value in best[name]]

    rules = best["rule"]
    if "name" in best:
        rules = rules.mask(best["name"] != "", best["name"] + " · " + rules)
    size = _("Weight") if tree.is_weighted else _("Rows")
    table = {
        "#": cells("segment", str),
        _("Rule"): [wrap(rule, 1, LONGEST_RULE)[0] for rule in rules],
        size: cells("rows", wording.amount),
    }
    if tree.classes and tree.positive is None:
        table[_("Prediction")] = [wrap(as_text(label), 1)[0] for label in best["prediction"]]
    write = percent if tree.classes else Cards(tree).mean
    figures = {
        "rate": (_("Rate"), write),
        "mean": (_("Mean"), write),
        "held_out_rate": (_("Unseen rate"), write),
        "held_out_mean": (_("Unseen mean"), write),
    }
    if leads_with_rates(tree):
        figures |= {"lift": (_("Lift"), "{:.1f}×".format), "captured": (_("Captured"), percent)}
    return table | {title: cells(name, f) for name, (title, f) in figures.items() if name in best}


def note(tree: Tree, shown: int, count: int) -> str:
    return sentences(
        _("Segments shown: {shown} of {count:,}.", shown=shown, count=count),
        words.weighted(tree),
        _(
            "The tree chose these segments to fit its training rows, so on new rows the best and"
            " the worst tend to be less extreme."
        ),
    )
