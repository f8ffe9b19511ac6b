"""A sweep moves a node's known rows from right to left in rising order. After each step it notes
the weight on the left in `pad.weight`, and the loss of both sides in `pad.loss`."""

import math

from ..settings import TOLERANCE
from .arrays import SHARED, SQUARES, Floats, Indices, Labels, Scratch, Targets
from .impurity import add_entry, class_loss, class_term, combine, loss, weight_of
from .jit import helper


@helper
def sweep_values(n: int, blank_side: int, targets: Targets, pad: Scratch) -> float:
    """Move the first n of `pad.bins`, a whole value at a step. Return both sides' weight."""
    left, whole = start_sweep(blank_side, pad)
    for i in range(n):
        combine(left, left, 1.0, pad.bins[i])
        pad.weight[i], pad.loss[i] = left[0], loss_of_sides(left, whole, targets, pad)
    return float(whole[0])


@helper
def sweep_rows(
    entry: Indices, value: Floats, blank_side: int, targets: Targets, pad: Scratch
) -> float:
    """Move these entries, one at a step. Return both sides' weight."""
    left, whole = start_sweep(blank_side, pad)
    if targets.measure != SQUARES and len(whole) == 3:
        sweep_two_classes(entry, targets, left, whole, pad)
    elif targets.measure != SQUARES:
        sweep_classes(entry, targets, left, whole, pad)
    elif targets.terms.shape[1] == 1:
        sweep_means(entry, targets, left, whole, pad)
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
def sweep_two_classes(
    entry: Indices, targets: Targets, left: Floats, whole: Floats, pad: Scratch
) -> None:
    """With labels 0 and 1, their sum is the weight of the second class."""
    running_sums(entry, targets.label, targets, left[0], left[2], pad)
    total, in_all = whole[0], whole[2]
    for i in range(len(entry)):
        weight, second = pad.weight[i], pad.loss[i]
        on_left = two_class_loss(targets, weight, second)
        pad.loss[i] = on_left + two_class_loss(targets, total - weight, in_all - second)


@helper
def two_class_loss(targets: Targets, weight: float, second: float) -> float:
    terms = class_term(targets, weight - second) + class_term(targets, second)
    return class_loss(targets, weight, terms)


@helper
def sweep_means(
    entry: Indices, targets: Targets, left: Floats, whole: Floats, pad: Scratch
) -> None:
    """The squared error about two means is Σ y² − (Σ y)²/N on the left − the same on the right."""
    running_sums(entry, targets.terms[:, 0], targets, left[0], left[1], pad)
    total, sum_all, squares = whole[0], whole[1], whole[3]
    for i in range(len(entry)):
        sum_left, sum_right = pad.loss[i], sum_all - pad.loss[i]
        left_part = sum_left * sum_left / pad.weight[i]
        right_part = sum_right * sum_right / max(total - pad.weight[i], TOLERANCE)
        pad.loss[i] = squares - left_part - right_part


@helper
def running_sums(
    entry: Indices, y: Labels | Floats, targets: Targets, weight: float, sum_y: float, pad: Scratch
) -> None:
    """Σ w and, in `pad.loss` for now, Σ w·y. Scoring apart lets the processor do four at a time."""
    for i in range(len(entry)):
        moved = weight_of(targets, entry[i])
        weight += moved
        sum_y += moved * y[entry[i]]
        pad.weight[i], pad.loss[i] = weight, sum_y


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
