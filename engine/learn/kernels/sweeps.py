"""A sweep moves a node's known rows from right to left. Wherever a cut can be made, it notes the
step, the weight on the left, and the loss of both sides. It returns how many cuts it noted, and may
leave out those that lower the loss by less than `to_beat`."""

from ...base.arrays import TOLERANCE, Floats, Indices
from ...base.jit import helper, rare_helper
from ...settings.criteria import SQUARES
from .arrays import Bins, Cuts, Rules, Sides, Targets
from .bounds import removes, squares_needed
from .impurity import add_products, class_loss, class_term, combine, is_mean, loss, weight_of

RISING, PREFIXES, SINGLES, ALL_SUBSETS = range(4)
"""What a sweep over values puts on the left: the lowest numbers; each prefix of the categories in
some order; each category alone; or each subset of them."""


@helper
def sweep_rows(
    entry: Indices,
    value: Floats,
    blank_side: int,
    whole: Floats,
    to_beat: float,
    targets: Targets,
    rules: Rules,
    sides: Sides,
    cuts: Cuts,
) -> int:
    """Move these entries, one at a step."""
    field, n = summed_field(targets, whole), 0
    if field == 0:
        start_left(blank_side, sides)
        if targets.measure == SQUARES:
            return sweep_lines(entry, value, whole, targets, rules.gap, sides, cuts)
        return sweep_classes(entry, value, whole, targets, rules.gap, sides, cuts)
    weight, sum_y = (sides.blank[0], sides.blank[field]) if blank_side == 0 else (0.0, 0.0)
    total, mean = whole[0], whole[field] / whole[0]
    needed = squares_needed(to_beat, mean, targets.measure)
    for i in range(len(entry)):
        y = targets.terms[entry[i], 0] if field == 1 else float(targets.label[entry[i]])
        weight += weight_of(targets, entry[i])
        sum_y += weight_of(targets, entry[i]) * y
        if removes(needed, weight, sum_y, total, mean):
            n = note_cut(cuts, n, i, weight, sum_y, can_cut(value, i, rules.gap))
    score_sums(cuts, n, whole, targets)
    return n


@helper
def sweep_values(
    n_values: int,
    plan: int,
    blank_side: int,
    whole: Floats,
    to_beat: float,
    targets: Targets,
    rules: Rules,
    sides: Sides,
    cuts: Cuts,
    bins: Bins,
) -> int:
    """Move a whole value at a step."""
    field, n = summed_field(targets, whole), 0
    if field == 0:
        return sweep_tallies(
            n_values, plan, blank_side, whole, targets, rules.gap, sides, cuts, bins
        )
    at_first = (sides.blank[0], sides.blank[field]) if blank_side == 0 else (0.0, 0.0)
    weight, sum_y = at_first
    total, mean = whole[0], whole[field] / whole[0]
    needed = squares_needed(to_beat, mean, targets.measure)
    for i in range(n_values if plan == SINGLES else n_values - 1):
        if plan == SINGLES:
            weight, sum_y = at_first
        weight += bins.tally[bins.order[i], 0]
        sum_y += bins.tally[bins.order[i], field]
        if removes(needed, weight, sum_y, total, mean):
            counts = plan != RISING or can_cut(bins.value, i, rules.gap)
            n = note_cut(cuts, n, i, weight, sum_y, counts)
    score_sums(cuts, n, whole, targets)
    return n


@helper
def can_cut(value: Floats, i: int, gap: float) -> bool:
    return bool(value[i] + gap < value[i + 1])


@helper
def note_cut(cuts: Cuts, n: int, step: int, weight: float, amount: float, counts: bool) -> int:
    """A cut that does not count is written too, and then overwritten: that saves a jump."""
    cuts.step[n], cuts.weight[n], cuts.loss[n] = step, weight, amount
    return n + int(counts)


@helper
def summed_field(targets: Targets, tally: Floats) -> int:
    """A mean needs only Σ w and Σ w·y, and so do two classes, with y 0 or 1. Where a tally has
    that Σ w·y; or 0 for any other target."""
    return 1 if is_mean(targets) else 2 if len(tally) == 3 else 0


@helper
def score_sums(cuts: Cuts, n: int, whole: Floats, targets: Targets) -> None:
    """Turn the Σ w·y in `cuts.loss` into losses. In a loop of their own, four go at a time."""
    total, weights, sums = whole[0], cuts.weight, cuts.loss
    if is_mean(targets):  # Σ y² − (Σ y)²/N on the left − the same on the right
        sum_all, squares = whole[1], whole[3]
        for i in range(n):
            right = (sum_all - sums[i]) * (sum_all - sums[i]) / max(total - weights[i], TOLERANCE)
            sums[i] = squares - sums[i] * sums[i] / weights[i] - right
    else:
        sum_all = whole[2]
        for i in range(n):
            right = two_class_loss(targets, total - weights[i], sum_all - sums[i])
            sums[i] = two_class_loss(targets, weights[i], sums[i]) + right


@helper
def two_class_loss(targets: Targets, weight: float, second: float) -> float:
    terms = class_term(targets, weight - second) + class_term(targets, second)
    return class_loss(targets, weight, terms)


@helper
def start_left(blank_side: int, sides: Sides) -> None:
    for k in range(len(sides.left)):
        sides.left[k] = sides.blank[k] if blank_side == 0 else 0.0


@helper
def sweep_tallies(
    n_values: int,
    plan: int,
    blank_side: int,
    whole: Floats,
    targets: Targets,
    gap: float,
    sides: Sides,
    cuts: Cuts,
    bins: Bins,
) -> int:
    n_steps = (1 << n_values - 1) - 1 if plan == ALL_SUBSETS else n_values - int(plan != SINGLES)
    left, n = sides.left, 0
    for i in range(n_steps):
        if i == 0 or plan == SINGLES:
            start_left(blank_side, sides)
        v, times = 0, 1.0
        if plan == ALL_SUBSETS:  # in Gray code, each subset differs from the last by one value
            while in_subset(i, v) == in_subset(i - 1, v):
                v += 1
            times = 1.0 if in_subset(i, v) else -1.0
        else:
            v = bins.order[i]
        if targets.measure == SQUARES:
            combine(left, left, times, bins.tally[v])
            both = loss_of_lines(whole, targets, sides)
        else:
            both = move_classes(left, times, bins.tally[v], whole, targets)
        n = note_cut(cuts, n, i, left[0], both, plan != RISING or can_cut(bins.value, i, gap))
    return n


@helper
def in_subset(step: int, v: int) -> bool:
    return ((step + 1) ^ (step + 1) >> 1) >> v & 1 == 1


@helper
def move_classes(
    left: Floats, times: float, moved: Floats, whole: Floats, targets: Targets
) -> float:
    """Add a tally of classes to the left side, or take it away. Return the loss of both sides."""
    left[0] += times * moved[0]
    on_left = on_right = 0.0
    for k in range(1, len(left)):
        left[k] = count = left[k] + times * moved[k]
        on_left += class_term(targets, count)
        on_right += class_term(targets, whole[k] - count)
    return class_loss(targets, left[0], on_left) + class_loss(targets, whole[0] - left[0], on_right)


@rare_helper
def loss_of_lines(whole: Floats, targets: Targets, sides: Sides) -> float:
    combine(sides.right, whole, -1.0, sides.left)
    return loss(sides.left, targets, sides.spare) + loss(sides.right, targets, sides.spare)


@rare_helper
def sweep_classes(
    entry: Indices,
    value: Floats,
    whole: Floats,
    targets: Targets,
    gap: float,
    sides: Sides,
    cuts: Cuts,
) -> int:
    """A row changes one class's term on each side, so a step costs the same for any classes."""
    weight, total, on_left, in_all = sides.left[0], whole[0], sides.left[1:], whole[1:]
    term_left, term_right = sides.right, sides.spare
    sum_left, sum_right, n = 0.0, 0.0, 0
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
        both = class_loss(targets, weight, sum_left) + class_loss(
            targets, total - weight, sum_right
        )
        n = note_cut(cuts, n, i, weight, both, can_cut(value, i, gap))
    return n


@rare_helper
def sweep_lines(
    entry: Indices,
    value: Floats,
    whole: Floats,
    targets: Targets,
    gap: float,
    sides: Sides,
    cuts: Cuts,
) -> int:
    """Both sides' linear fits come from running sums, without another look at their rows."""
    n = 0
    for i in range(len(entry)):
        add_products(sides.left, targets.terms[entry[i]], weight_of(targets, entry[i]))
        if can_cut(value, i, gap):
            n = note_cut(cuts, n, i, sides.left[0], loss_of_lines(whole, targets, sides), True)
    return n
