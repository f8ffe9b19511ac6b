"""Every column's best split at every open node of a level."""

import math

from ...base.arrays import TOLERANCE, Floats, Floats2, Indices
from ...base.jit import helper, kernel
from .arrays import (
    ABOVE,
    BELOW,
    LOSS,
    MULTIWAY,
    NUMBER,
    STEP,
    TRIED,
    BestSplits,
    Bins,
    CodedColumns,
    Cuts,
    Nodes,
    Rules,
    Sides,
    SortedColumns,
    Targets,
)
from .bounds import CLEAR_LEAD
from .counting import tally_values
from .findings import (
    admits,
    blank_sides,
    finish,
    keep_best,
    least_weight,
    lightest,
    start_finding,
    taking_part,
)
from .groupings import assign_branches, multiway, plan_sweep
from .impurity import add_entry, gain_of, scale_of
from .sweeps import sweep_rows, sweep_values

NO_LOSS = TOLERANCE / 1000


@kernel
def search_sorted(
    columns: SortedColumns,
    nodes: Nodes,
    targets: Targets,
    rules: Rules,
    sides: Sides,
    cuts: Cuts,
    best: BestSplits,
) -> None:
    """Search columns of many numbers, by a sweep over each node's rows."""
    for c in range(len(columns.column)):
        column = columns.column[c]
        for node in nodes.searched:
            first, end, tally = nodes.start[node], nodes.start[node + 1], nodes.tally[node]
            entry, value = columns.entry[c, first:end], columns.value[c, first:end]
            if is_passed_over(nodes, column, node) or value[0] == value[-1]:
                continue
            n = len(entry)
            while value[n - 1] == math.inf:
                n -= 1
                add_entry(sides.blank, targets, entry[n])
            whole, before = taking_part(tally, nodes.loss[node], targets, rules, sides)
            found, scale = start_finding(best.table[column, node]), scale_of(tally, targets)
            least = lightest(least_weight(rules, tally[0] - sides.blank[0]))
            moved, to_beat = entry[: n - 1], nodes.to_beat[node]
            for side in blank_sides(rules, sides.blank):
                n_cuts = sweep_rows(moved, value, side, whole, to_beat, targets, rules, sides, cuts)
                keep_best(cuts, n_cuts, side, whole[0], least, scale, rules, found)
                for i in range(n_cuts if len(best.curve) else 0):
                    if admits(cuts.weight[i], whole[0], least):
                        gain = gain_of(before - cuts.loss[i], tally[0], scale, targets.measure)
                        best.curve[cuts.step[i]] = max(best.curve[cuts.step[i]], gain)
            note_neighbours(value, found)
            finish(tally[0], scale, targets, rules, sides, found)
            note_gain(best.gain, nodes, column, node, before, found[LOSS], targets, rules)


@kernel
def search_coded(
    columns: CodedColumns,
    row: Indices,
    nodes: Nodes,
    targets: Targets,
    rules: Rules,
    sides: Sides,
    cuts: Cuts,
    bins: Bins,
    best: BestSplits,
) -> None:
    """Search categories and columns of few numbers, from a tally of each value at each node."""
    for c in range(len(columns.column)):
        column, kind, code = columns.column[c], columns.kind[c], columns.code[c]
        distinct = columns.value[columns.start[c] : columns.start[c + 1]]
        for node in nodes.searched:
            if is_passed_over(nodes, column, node):
                continue
            first, end, tally = nodes.start[node], nodes.start[node + 1], nodes.tally[node]
            n = tally_values(code, distinct, row[first:end], first, targets, bins, sides.blank)
            if n == 0:
                continue
            whole, before = taking_part(tally, nodes.loss[node], targets, rules, sides)
            found, scale = start_finding(best.table[column, node]), scale_of(tally, targets)
            branch = best.branch[column, first : first + n]
            if kind != NUMBER and rules.shape == MULTIWAY:
                multiway(branch, bins.tally, tally[0], scale, targets, rules, sides, found)
            elif n > 1:
                plan = plan_sweep(n, kind, tally, targets, rules, bins, sides.blank[0])
                known, to_beat = tally[0] - sides.blank[0], nodes.to_beat[node]
                least = lightest(least_weight(rules, known) if kind == NUMBER else rules.min_leaf)
                for side in blank_sides(rules, sides.blank):
                    n_cuts = sweep_values(
                        n, plan, side, whole, to_beat, targets, rules, sides, cuts, bins
                    )
                    keep_best(cuts, n_cuts, side, whole[0], least, scale, rules, found)
                if kind == NUMBER:
                    note_neighbours(bins.value, found)
                elif found[STEP] >= 0:
                    assign_branches(branch, plan, bins.order, whole[0], found)
            finish(tally[0], scale, targets, rules, sides, found)
            note_gain(best.gain, nodes, column, node, before, found[LOSS], targets, rules)
            if kind != NUMBER:
                found[TRIED] = n
                for v in range(n):
                    best.code[column, first + v] = int(bins.value[v])
                    if found[BELOW] == math.inf:  # blank against known won
                        branch[v] = 0


@helper
def is_passed_over(nodes: Nodes, column: int, node: int) -> bool:
    unsampled = len(nodes.sampled) > 0 and not nodes.sampled[column, node]
    return bool(unsampled or column > nodes.settled_by[node])


@helper
def note_gain(
    gain: Floats2,
    nodes: Nodes,
    column: int,
    node: int,
    before: float,
    after: float,
    targets: Targets,
    rules: Rules,
) -> None:
    scale = scale_of(nodes.tally[node], targets)
    gain[column, node] = gain_of(before - after, nodes.tally[node, 0], scale, targets.measure)
    if rules.in_full:
        return
    nodes.to_beat[node] = max(nodes.to_beat[node], before - after - CLEAR_LEAD * scale)
    if after <= NO_LOSS * scale and before == nodes.loss[node]:
        nodes.settled_by[node] = column


@helper
def note_neighbours(value: Floats, found: Floats) -> None:
    step = int(found[STEP])
    if step >= 0:
        found[BELOW], found[ABOVE] = value[step], value[step + 1]
