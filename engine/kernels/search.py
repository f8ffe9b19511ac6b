"""Every column's best split at every open node of a level."""

import math

from .arrays import (
    ABOVE,
    BELOW,
    FALL,
    LOSS,
    MULTIWAY,
    ONE_VS_REST,
    OTHER,
    STAYS,
    TRIED,
    Findings,
    Flags,
    Floats,
    Floats2,
    Indices,
    Ints,
    Rules,
    Scratch,
    SortedColumns,
    Targets,
)
from .groupings import multiway, tally_values, two_groups
from .impurity import add_entry, clear, combine, loss
from .jit import helper, kernel
from .thresholds import best_threshold, can_cut, sweep
from .two_way import blank_sides, record_two_way, two_way_loss


@kernel
def search_columns(
    columns: SortedColumns,
    is_category: Flags,
    start: Ints,
    nodes: Ints,
    tallies: Floats2,
    tolerances: Floats,
    targets: Targets,
    rules: Rules,
    pad: Scratch,
    findings: Findings,
) -> None:
    """Fill one row of `findings` for each of `nodes`. A fall of −∞ means no admissible split."""
    for c in range(len(columns.entry)):
        column = columns.first + c
        for i in range(len(nodes)):
            node, found = nodes[i], findings.table[i, column]
            first, end, tolerance = start[node], start[node + 1], tolerances[node]
            clear(found)
            found[LOSS], found[OTHER] = math.inf, STAYS

            entry, value = columns.entry[c, first:end], columns.value[c, first:end]
            n_known = set_blanks_apart(entry, value, tallies[node], targets, pad)
            entry, value = entry[:n_known], value[:n_known]

            branch = findings.branch[column, first:first]
            if is_category[column]:
                n = tally_values(entry, value, targets, pad, findings.code[column, first:end])
                branch, found[TRIED] = findings.branch[column, first : first + n], n
                if n > 1 and rules.shape == MULTIWAY:
                    multiway(branch, targets, rules, tolerance, pad, found)
                elif n > 1:
                    two_groups(branch, targets, rules, tolerance, pad, found)
            elif n_known > 0 and value[0] < value[-1]:
                best_threshold(entry, value, targets, rules, tolerance, pad, found)

            if pad.blank[0] > 0 and not rules.share_blanks:  # blank against known
                apart = two_way_loss(pad.known, 1, targets, rules, pad)
                if apart < found[LOSS] - tolerance:
                    record_two_way(found, apart, pad.known[0], 1, targets, rules, pad)
                    found[BELOW] = found[ABOVE] = math.inf
                    found[OTHER] = 0 if rules.shape == ONE_VS_REST else STAYS
                    for v in range(len(branch)):
                        branch[v] = 0

            found[FALL] = loss_before(tallies[node], targets, rules, pad) - found[LOSS]


@helper
def set_blanks_apart(
    entry: Indices, value: Floats, tally: Floats, targets: Targets, pad: Scratch
) -> int:
    """Divide a node's tally into `pad.known` and `pad.blank`. Return how many entries are known."""
    n_known = len(entry)
    clear(pad.blank)
    while n_known > 0 and value[n_known - 1] == math.inf:
        n_known -= 1
        add_entry(pad.blank, targets, entry[n_known])
    combine(pad.known, tally, -1.0, pad.blank)
    return n_known


@helper
def loss_before(tally: Floats, targets: Targets, rules: Rules, pad: Scratch) -> float:
    """Blanks that are shared out take no part in a split's score."""
    return loss(pad.known if rules.share_blanks else tally, targets, pad.spare)


@kernel
def record_cuts(
    entry: Indices,
    value: Floats,
    tally: Floats,
    targets: Targets,
    rules: Rules,
    pad: Scratch,
    fall: Floats,
) -> None:
    """The search's sweep with recording on: the fall in loss of the cut after each position."""
    n_known = set_blanks_apart(entry, value, tally, targets, pad)
    before = loss_before(tally, targets, rules, pad)
    for side in blank_sides(rules, pad):
        first, end = sweep(entry[:n_known], value, targets, rules, side, pad)
        for i in range(first, end):
            if can_cut(value, i, rules):
                fall[i] = max(fall[i], before - pad.loss[i])
