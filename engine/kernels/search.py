"""Every column's best split at every open node of a level. A fall of −∞ means that it has none."""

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
    CodedColumns,
    Findings,
    Flags,
    Floats,
    Floats2,
    Indices,
    Ints,
    Level,
    Rules,
    Scratch,
    SortedColumns,
    Targets,
)
from .counting import tally_values
from .groupings import multiway, two_groups
from .impurity import add_entry, clear, combine, loss
from .jit import helper, kernel
from .sweeps import sweep_rows, sweep_values
from .thresholds import admissible, can_cut, keep_best_cut
from .two_way import blank_sides, lightest, record_two_way


@kernel
def search_sorted(
    columns: SortedColumns,
    level: Level,
    nodes: Ints,
    tallies: Floats2,
    tolerances: Floats,
    targets: Targets,
    rules: Rules,
    pad: Scratch,
    findings: Findings,
) -> None:
    """Search columns of many numbers, by a sweep over each node's rows."""
    for c in range(len(columns.column)):
        for i in range(len(nodes)):
            node, found = nodes[i], start_finding(findings.table[columns.column[c], i])
            first, end, tolerance = level.start[node], level.start[node + 1], tolerances[node]
            entry, value = columns.entry[c, first:end], columns.value[c, first:end]
            n = set_blanks_apart(entry, value, tallies[node], targets, pad)
            if n > 1 and value[0] < value[n - 1]:
                for side in blank_sides(rules, pad):
                    total = sweep_rows(entry[: n - 1], value, side, targets, pad)
                    keep_best_cut(value[:n], total, side, targets, rules, tolerance, pad, found)
            finish_finding(tallies[node], targets, rules, tolerance, pad, found)


@kernel
def search_coded(
    columns: CodedColumns,
    is_category: Flags,
    level: Level,
    nodes: Ints,
    tallies: Floats2,
    tolerances: Floats,
    targets: Targets,
    rules: Rules,
    pad: Scratch,
    findings: Findings,
) -> None:
    """Search categories and columns of few numbers, from a tally of each value at each node."""
    for c in range(len(columns.column)):
        column, distinct = columns.column[c], columns.value[columns.start[c] : columns.start[c + 1]]
        for i in range(len(nodes)):
            node, found = nodes[i], start_finding(findings.table[column, i])
            first, end, tolerance = level.start[node], level.start[node + 1], tolerances[node]
            n = tally_values(columns.code[c], distinct, level.row[first:end], first, targets, pad)
            combine(pad.known, tallies[node], -1.0, pad.blank)

            branch = findings.branch[column, first : first + n * int(is_category[column])]
            if is_category[column]:
                found[TRIED] = n
                if n > 1 and rules.shape == MULTIWAY:
                    multiway(branch, targets, rules, tolerance, pad, found)
                elif n > 1:
                    two_groups(branch, targets, rules, tolerance, pad, found)
            elif n > 1:
                for v in range(n):
                    pad.ranking[v] = v
                for side in blank_sides(rules, pad):
                    total = sweep_values(pad.ranking[: n - 1], side, targets, pad)
                    keep_best_cut(pad.value[:n], total, side, targets, rules, tolerance, pad, found)
            finish_finding(tallies[node], targets, rules, tolerance, pad, found)
            for v in range(len(branch)):
                findings.code[column, first + v] = int(pad.value[v])
                if found[BELOW] == math.inf:  # blank against known won
                    branch[v] = 0


@helper
def start_finding(found: Floats) -> Floats:
    clear(found)
    found[LOSS], found[OTHER] = math.inf, STAYS
    return found


@helper
def finish_finding(
    tally: Floats, targets: Targets, rules: Rules, tolerance: float, pad: Scratch, found: Floats
) -> None:
    """Try blank against known as a last candidate, and note the winner's fall in loss."""
    lighter = min(pad.known[0], pad.blank[0])
    if not rules.share_blanks and lighter >= lightest(rules.min_leaf):
        apart = loss(pad.known, targets, pad.spare) + loss(pad.blank, targets, pad.spare)
        if apart < found[LOSS] - tolerance:
            record_two_way(found, apart, pad.known[0], 1, targets, rules, pad)
            found[BELOW] = found[ABOVE] = math.inf
            found[OTHER] = 0 if rules.shape == ONE_VS_REST else STAYS
    found[FALL] = loss_before(tally, targets, rules, pad) - found[LOSS]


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
    n_cuts = max(set_blanks_apart(entry, value, tally, targets, pad) - 1, 0)
    before = loss_before(tally, targets, rules, pad)
    for side in blank_sides(rules, pad):
        total = sweep_rows(entry[:n_cuts], value, side, targets, pad)
        first, end = admissible(n_cuts, total, rules, pad)
        for i in range(first, end):
            if can_cut(value, i, rules):
                fall[i] = max(fall[i], before - pad.loss[i])
