"""A sweep moves a node's known rows from right to left in rising order. After each step it notes
the weight on the left in `pad.weight`, and the loss of both sides in `pad.loss`."""

import math

from ..settings import TOLERANCE
from .arrays import SHARED, SQUARES, Floats, Indices, Ints, Scratch, Targets
from .impurity import add_entry, class_loss, class_term, combine, is_mean, loss, weight_of
from .jit import helper


@helper
def sweep_values(order: Ints, blank_side: int, targets: Targets, pad: Scratch) -> float:
    """Move these of `pad.bins`, a whole value at a step. Return both sides' weight."""
    left, whole = start_sweep(blank_side, pad)
    field = summed_field(targets, whole)
    if field > 0:
        weight, sum_y = left[0], left[field]
        for i in range(len(order)):
            weight += pad.bins[order[i], 0]
            sum_y += pad.bins[order[i], field]
            pad.weight[i], pad.loss[i] = weight, sum_y
        score_sums(len(order), whole, targets, pad)
    else:
        for i in range(len(order)):
            combine(left, left, 1.0, pad.bins[order[i]])
            pad.weight[i], pad.loss[i] = left[0], loss_of_sides(left, whole, targets, pad)
    return float(whole[0])


@helper
def sweep_rows(
    entry: Indices, value: Floats, blank_side: int, targets: Targets, pad: Scratch
) -> float:
    """Move these entries, one at a step. Return both sides' weight."""
    left, whole = start_sweep(blank_side, pad)
    field = summed_field(targets, whole)
    if field > 0:
        weight, sum_y = left[0], left[field]
        for i in range(len(entry)):
            y = targets.terms[entry[i], 0] if is_mean(targets) else float(targets.label[entry[i]])
            weight += weight_of(targets, entry[i])
            sum_y += weight_of(targets, entry[i]) * y
            pad.weight[i], pad.loss[i] = weight, sum_y
        score_sums(len(entry), whole, targets, pad)
    elif targets.measure != SQUARES:
        sweep_classes(entry, targets, left, whole, pad)
    else:
        sweep_lines(entry, value, targets, left, whole, pad)
    return float(whole[0])


@helper
def start_sweep(blank_side: int, pad: Scratch) -> tuple[Floats, Floats]:
    """The tallies of what starts on the left, and of both sides."""
    for k in range(len(pad.blank)):
        pad.left[k] = pad.blank[k] if blank_side == 0 else 0.0
    combine(pad.one, pad.known, 0.0 if blank_side == SHARED else 1.0, pad.blank)
    return pad.left, pad.one


@helper
def summed_field(targets: Targets, tally: Floats) -> int:
    """A mean needs only Σ w and Σ w·y, and so do two classes, with y 0 or 1. Where a tally has
    that Σ w·y; or 0 for any other target."""
    return 1 if is_mean(targets) else 2 if len(tally) == 3 else 0


@helper
def score_sums(n: int, whole: Floats, targets: Targets, pad: Scratch) -> None:
    """Turn the Σ w·y in `pad.loss` into losses. In a loop of their own, four go at a time."""
    total, sum_all, squares = whole[0], whole[summed_field(targets, whole)], whole[-1]
    weights, sums = pad.weight[:n], pad.loss[:n]
    if is_mean(targets):  # Σ y² − (Σ y)²/N on the left − the same on the right
        for i in range(n):
            right = (sum_all - sums[i]) * (sum_all - sums[i]) / max(total - weights[i], TOLERANCE)
            sums[i] = squares - sums[i] * sums[i] / weights[i] - right
    else:
        for i in range(n):
            right = two_class_loss(targets, total - weights[i], sum_all - sums[i])
            sums[i] = two_class_loss(targets, weights[i], sums[i]) + right


@helper
def two_class_loss(targets: Targets, weight: float, second: float) -> float:
    terms = class_term(targets, weight - second) + class_term(targets, second)
    return class_loss(targets, weight, terms)


@helper
def loss_of_sides(left: Floats, whole: Floats, targets: Targets, pad: Scratch) -> float:
    combine(pad.two, whole, -1.0, left)
    return loss(left, targets, pad.spare) + loss(pad.two, targets, pad.spare)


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
def sweep_lines(
    entry: Indices, value: Floats, targets: Targets, left: Floats, whole: Floats, pad: Scratch
) -> None:
    """Both sides' linear fits come from running sums, without another look at their rows."""
    for i in range(len(entry)):
        add_entry(left, targets, entry[i])
        pad.weight[i], pad.loss[i] = left[0], math.inf
        if value[i] < value[i + 1]:
            pad.loss[i] = loss_of_sides(left, whole, targets, pad)
