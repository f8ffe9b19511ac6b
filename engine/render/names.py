"""The plain names of the settings' values, in the reader's language."""

from .. import settings
from ..data.columns import as_text
from .i18n import N_, _, series

ALGORITHMS = {
    "id3": N_("ID3"),
    "c45": N_("C4.5"),
    "j48": N_("C4.5 in full (J48)"),
    "cart": N_("CART"),
    "model_tree": N_("Model tree"),
}
CRITERIA = {key: criterion.name.template for key, criterion in settings.CRITERIA.items()}
SPLITS = {
    "multiway": N_("A branch per value"),
    "subsets": N_("Two groups of values"),
    "one_vs_rest": N_("One value against the rest"),
}
BLANKS = {
    "share": N_("Shared out among the branches"),
    "better_side": N_("Sent to the better side"),
}
PRUNINGS = {
    "none": N_("No pruning"),
    "cost_complexity": N_("Cost-complexity"),
    "reduced_error": N_("Reduced-error"),
    "pre_validation": N_("Pre-pruning by validation"),
    "error_based": N_("Error-based (C4.5)"),
}


def algorithm(key: str) -> str:
    return _(ALGORITHMS[key])


def criterion(key: str) -> str:
    return _(CRITERIA[key])


def split(key: str) -> str:
    return _(SPLITS[key])


def blanks(key: str) -> str:
    return _(BLANKS[key])


def pruning(key: str) -> str:
    return _(PRUNINGS[key])


def costs(chosen: settings.Settings) -> str:
    """Such as: “yes” × 5, “maybe” × 2. It is empty if no class has a cost."""
    pairs = chosen.class_costs
    return series(_("“{name}” × {cost:g}", name=as_text(name), cost=cost) for name, cost in pairs)
