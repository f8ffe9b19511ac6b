"""The best cut of a number column, from one sweep over the node's rows in rising order."""

from ..settings import TOLERANCE
from .arrays import (
    ABOVE,
    BELOW,
    LOSS,
    SHARED,
    SQUARES,
    TRIED,
    Floats,
    Floats2,
    Indices,
    Rules,
    Scratch,
    Targets,
)
from .impurity import add_entry, class_loss, class_term, clear, combine, loss
from .jit import helper
from .two_way import blank_sides, record_two_way


@helper
def best_threshold(
    entry: Indices,
    value: Floats,
    targets: Targets,
    rules: Rules,
    tolerance: float,
    pad: Scratch,
    found: Floats,
) -> None:
    """Try every cut, and under "better side" with the blanks on the left and then the right."""
    for blank_side in blank_sides(rules, pad):
        n_cuts = sweep(entry, value, targets, rules, blank_side, pad)
        if n_cuts == 0:
            continue
        best, to_beat = 0, pad.cuts[0, 2] - tolerance
        for cut in range(1, n_cuts):
            if pad.cuts[cut, 2] < to_beat:
                best, to_beat = cut, pad.cuts[cut, 2] - tolerance
        at, cut_loss = int(pad.cuts[best, 0]), pad.cuts[best, 2]
        lower = value[at] < found[BELOW]
        if cut_loss < found[LOSS] + (tolerance if lower else -tolerance):
            record_two_way(found, cut_loss, pad.cuts[best, 1], blank_side, targets, rules, pad)
            found[BELOW], found[ABOVE], found[TRIED] = value[at], value[at + 1], n_cuts


@helper
def sweep(
    entry: Indices, value: Floats, targets: Targets, rules: Rules, blank_side: int, pad: Scratch
) -> int:
    """Move the known rows from right to left, noting each admissible cut. Return how many."""
    left, whole = pad.left, pad.one
    clear(left)
    combine(left, left, 1.0 if blank_side == 0 else 0.0, pad.blank)
    combine(whole, pad.known, 0.0 if blank_side == SHARED else 1.0, pad.blank)
    least = least_weight(rules, pad.known[0])
    if rules.class_floor > 0 and len(entry) < 2 * least - TOLERANCE:
        return 0
    least = max(least - TOLERANCE, TOLERANCE)
    if targets.measure != SQUARES:
        return sweep_classes(entry, value, targets, rules.gap, least, left, whole, pad.cuts)
    if targets.terms.shape[1] == 1:
        return sweep_means(entry, value, targets, least, left, whole, pad.cuts)
    return sweep_lines(entry, value, targets, least, left, whole, pad)


@helper
def least_weight(rules: Rules, known: float) -> float:
    """What each side of a cut must weigh."""
    return max(rules.min_leaf, min(rules.class_floor * known, 25.0))


@helper
def note(cuts: Floats2, n: int, position: int, weight: float, cut_loss: float) -> int:
    cuts[n, 0], cuts[n, 1], cuts[n, 2] = position, weight, cut_loss
    return n + 1


@helper
def sweep_classes(
    entry: Indices,
    value: Floats,
    targets: Targets,
    gap: float,
    least: float,
    left: Floats,
    whole: Floats,
    cuts: Floats2,
) -> int:
    """A row changes one class's term on each side, so a step costs the same for any classes."""
    n, weight, total = 0, left[0], whole[0]
    terms_left = terms_right = 0.0
    for k in range(1, len(left)):
        terms_left += class_term(targets, left[k])
        terms_right += class_term(targets, whole[k] - left[k])
    for i in range(len(entry) - 1):
        k, moved = 1 + targets.label[entry[i]], targets.weight[entry[i]]
        was, rest = left[k], whole[k] - left[k]
        left[k] = was + moved
        weight += moved
        terms_left += class_term(targets, was + moved) - class_term(targets, was)
        terms_right += class_term(targets, rest - moved) - class_term(targets, rest)
        if value[i] + gap < value[i + 1] and least <= weight <= total - least:
            on_left = class_loss(targets, weight, terms_left)
            n = note(cuts, n, i, weight, on_left + class_loss(targets, total - weight, terms_right))
    return n


@helper
def sweep_means(
    entry: Indices,
    value: Floats,
    targets: Targets,
    least: float,
    left: Floats,
    whole: Floats,
    cuts: Floats2,
) -> int:
    """The squared error about two means is Σ y² − (Σ y)²/N on the left − the same on the right."""
    n, weight, sum_left = 0, left[0], left[1]
    total, sum_all, squares = whole[0], whole[1], whole[3]
    for i in range(len(entry) - 1):
        moved = targets.weight[entry[i]]
        weight += moved
        sum_left += moved * targets.terms[entry[i], 0]
        if value[i] < value[i + 1] and least <= weight <= total - least:
            sum_right = sum_all - sum_left
            explained = sum_left * sum_left / weight + sum_right * sum_right / (total - weight)
            n = note(cuts, n, i, weight, squares - explained)
    return n


@helper
def sweep_lines(
    entry: Indices,
    value: Floats,
    targets: Targets,
    least: float,
    left: Floats,
    whole: Floats,
    pad: Scratch,
) -> int:
    """Both sides' linear fits come from running sums, without another look at their rows."""
    n, right = 0, pad.two
    for i in range(len(entry) - 1):
        add_entry(left, targets, entry[i])
        if value[i] < value[i + 1] and least <= left[0] <= whole[0] - least:
            combine(right, whole, -1.0, left)
            both = loss(left, targets, pad.spare) + loss(right, targets, pad.spare)
            n = note(pad.cuts, n, i, left[0], both)
    return n
