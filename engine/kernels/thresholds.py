"""The best cut of a number column, from one sweep over the node's rows in rising order."""

import math

from ..settings import TOLERANCE
from .arrays import (
    ABOVE,
    BELOW,
    LOSS,
    SHARED,
    SQUARES,
    TRIED,
    Floats,
    Indices,
    Rules,
    Scratch,
    Targets,
)
from .impurity import add_entry, class_loss, class_term, clear, combine, loss, weight_of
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
        first, end = sweep(entry, value, targets, rules, blank_side, pad)
        losses, values = pad.loss[first:end], value[first:]
        best, to_beat = -1, math.inf
        for i in range(len(losses)):
            if losses[i] < to_beat and can_cut(values, i, rules):
                best, to_beat = first + i, losses[i] - tolerance
        if best < 0:
            continue
        lower = value[best] < found[BELOW]
        if pad.loss[best] < found[LOSS] + (tolerance if lower else -tolerance):
            record_two_way(found, pad.loss[best], pad.weight[best], blank_side, targets, rules, pad)
            n_cuts = 0
            for i in range(len(losses)):
                n_cuts += int(can_cut(values, i, rules))
            found[BELOW], found[ABOVE], found[TRIED] = value[best], value[best + 1], n_cuts


@helper
def can_cut(value: Floats, i: int, rules: Rules) -> bool:
    return bool(value[i] + rules.gap < value[i + 1])


@helper
def least_weight(rules: Rules, known: float) -> float:
    """What each side of a cut must weigh."""
    return max(rules.min_leaf, min(rules.class_floor * known, 25.0))


@helper
def sweep(
    entry: Indices, value: Floats, targets: Targets, rules: Rules, blank_side: int, pad: Scratch
) -> tuple[int, int]:
    """Move the known rows from right to left. After each, note the weight on the left and the
    loss of both sides. Return the range of positions that leave enough weight on each side."""
    left, whole = pad.left, pad.one
    clear(left)
    combine(left, left, 1.0 if blank_side == 0 else 0.0, pad.blank)
    combine(whole, pad.known, 0.0 if blank_side == SHARED else 1.0, pad.blank)
    least = max(least_weight(rules, pad.known[0]) - TOLERANCE, TOLERANCE)
    if rules.class_floor > 0 and len(entry) < 2 * least:
        return 0, 0

    if targets.measure != SQUARES:
        sweep_classes(entry[:-1], targets, left, whole, pad)
    elif targets.terms.shape[1] == 1:
        sweep_means(entry[:-1], targets, left, whole, pad)
    else:
        sweep_lines(entry[:-1], value, targets, left, whole, pad)

    first, end = 0, max(len(entry) - 1, 0)
    while first < end and pad.weight[first] < least:
        first += 1
    while first < end and whole[0] - pad.weight[end - 1] < least:
        end -= 1
    return first, end


@helper
def sweep_classes(
    entry: Indices, targets: Targets, left: Floats, whole: Floats, pad: Scratch
) -> None:
    """A row changes one class's term on each side, so a step costs the same for any classes."""
    weight, total, on_left, in_all = left[0], whole[0], left[1:], whole[1:]
    term_left, term_right = pad.two, pad.spare
    sum_left = sum_right = 0.0
    for k in range(len(on_left)):
        term_left[k] = class_term(targets, on_left[k])
        term_right[k] = class_term(targets, in_all[k] - on_left[k])
        sum_left, sum_right = sum_left + term_left[k], sum_right + term_right[k]
    for i in range(len(entry)):
        k, moved = targets.label[entry[i]], weight_of(targets, entry[i])
        count = on_left[k] + moved
        new_left, new_right = class_term(targets, count), class_term(targets, in_all[k] - count)
        sum_left += new_left - term_left[k]
        sum_right += new_right - term_right[k]
        on_left[k], term_left[k], term_right[k] = count, new_left, new_right
        weight += moved
        pad.weight[i] = weight
        pad.loss[i] = class_loss(targets, weight, sum_left) + class_loss(
            targets, total - weight, sum_right
        )


@helper
def sweep_means(
    entry: Indices, targets: Targets, left: Floats, whole: Floats, pad: Scratch
) -> None:
    """The squared error about two means is Σ y² − (Σ y)²/N on the left − the same on the right."""
    weight, sum_left = left[0], left[1]
    total, sum_all, squares = whole[0], whole[1], whole[3]
    for i in range(len(entry)):
        moved = weight_of(targets, entry[i])
        weight += moved
        sum_left += moved * targets.terms[entry[i], 0]
        pad.weight[i], pad.loss[i] = weight, sum_left
    for i in range(len(entry)):  # a loop of its own, since the processor can divide four at a time
        sum_left, sum_right = pad.loss[i], sum_all - pad.loss[i]
        left_part = sum_left * sum_left / pad.weight[i]
        right_part = sum_right * sum_right / max(total - pad.weight[i], TOLERANCE)
        pad.loss[i] = squares - left_part - right_part


@helper
def sweep_lines(
    entry: Indices, value: Floats, targets: Targets, left: Floats, whole: Floats, pad: Scratch
) -> None:
    """Both sides' linear fits come from running sums, without another look at their rows."""
    for i in range(len(entry)):
        add_entry(left, targets, entry[i])
        pad.weight[i], pad.loss[i] = left[0], math.inf
        if value[i] < value[i + 1]:
            combine(pad.two, whole, -1.0, left)
            pad.loss[i] = loss(left, targets, pad.spare) + loss(pad.two, targets, pad.spare)
