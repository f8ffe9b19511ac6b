"""What the rows at each node of a level add up to, and the question that each node is given."""

import math

from ...base.arrays import TOLERANCE, Flags, Flags2, Floats, Floats2, Indices, Ints, Labels
from ...base.jit import helper, kernel
from ...settings.criteria import SQUARES
from ...tree.arrays import SHARED, STAYS, Splits
from ...tree.summaries import Summaries
from .arrays import ABOVE, BELOW, BLANK, OTHER, TRIED, BestSplits, Targets
from .impurity import add_class, add_products, loss


@kernel
def tally_nodes(
    start: Ints,
    row: Indices,
    terms: Floats2,
    targets: Targets,
    tallies: Floats2,
    summaries: Summaries,
    error: Floats,
    spare: Floats2,
) -> bool:
    """Fill in the targets from each row's `terms`, and add them up by node. Return whether any
    weight is other than 1."""
    means, matrix = spare[0], spare[1]
    for entry in range(len(targets.label)):
        targets.label[entry] = terms[0, row[entry]]
    for node in range(len(tallies)):
        first, end, tally = start[node], start[node + 1], tallies[node]
        weight, centred = targets.weight[first:end], targets.terms[first:end]
        for t in range(centred.shape[1] if first < end else 0):
            means[t] = centre(terms[t], row[first:end], weight, centred, t)
        add_entries(tally, weight, targets.label[first:end], centred)
        node_loss, value = loss(tally, targets, matrix), summaries.value[node]
        if targets.measure == SQUARES:
            error[node] = node_loss = node_loss if node_loss > TOLERANCE * tally[-1] else 0.0
            value[0] = means[len(terms) - 1]
            solve_line(matrix, means, summaries.line[node])
        else:
            most = 0.0
            for k in range(len(value)):
                value[k], most = tally[k + 1], max(most, tally[k + 1])
            error[node] = tally[0] - most
        summaries.weight[node], summaries.loss[node] = tally[0], node_loss
    fractional = False
    for entry in range(len(targets.weight)):
        fractional |= targets.weight[entry] != 1
    return fractional


@helper
def centre(x: Floats, row: Indices, weight: Floats, centred: Floats2, term: int) -> float:
    """Take a node's mean off its entries, so that a large offset costs no accuracy. Return it."""
    origin = x[row[0]]  # measured from one of its own rows, a constant comes out exactly 0
    total = moment = 0.0
    for j in range(len(row)):
        centred[j, term] = offset = x[row[j]] - origin
        total, moment = total + weight[j], moment + weight[j] * offset
    shift = moment / total
    for j in range(len(row)):
        centred[j, term] -= shift
    return float(origin + shift)


@helper
def add_entries(tally: Floats, weight: Floats, label: Labels, terms: Floats2) -> None:
    """The sums of a mean or of two classes are kept out of memory, which is quicker."""
    total = one = two = 0.0
    if terms.shape[1] == 1:
        for j in range(len(weight)):
            weighted = weight[j] * terms[j, 0]
            total, one, two = total + weight[j], one + weighted, two + weighted * terms[j, 0]
        tally[0], tally[1], tally[3] = total, one, two
    elif terms.shape[1] > 1:
        for j in range(len(weight)):
            add_products(tally, terms[j], weight[j])
    elif len(tally) == 3:
        for j in range(len(weight)):
            second = weight[j] * label[j]
            total, one, two = total + weight[j], one + (weight[j] - second), two + second
        tally[0], tally[1], tally[2] = total, one, two
    else:
        for j in range(len(weight)):
            add_class(tally, label[j], weight[j])


@helper
def solve_line(matrix: Floats, means: Floats, line: Floats) -> None:
    """The intercept and the slopes, by back-substitution in what `residual` left in `matrix`."""
    size = len(line) + 1
    line[0] = means[size - 2]
    for k in range(size - 2, 0, -1):
        line[k] = 0.0
        if matrix[k * size + k] > 0:
            rest = matrix[k * size + size - 1]
            for j in range(k + 1, size - 1):
                rest -= matrix[k * size + j] * line[j]
            line[k] = rest / matrix[k * size + k]
        line[0] -= line[k] * means[k - 1]


@kernel
def sample_columns(chance: Floats2, nodes: Ints, sampled: Flags2) -> None:
    """Mark a different column for each of a node's random numbers, by Floyd's method: the choice
    widens by one column at each draw, and a repeat takes that newest column."""
    count = chance.shape[1]
    for i in range(len(nodes)):
        for k in range(count):
            newest = len(sampled) - count + k
            drawn = int(chance[i, k] * (newest + 1))
            sampled[newest if sampled[drawn, nodes[i]] else drawn, nodes[i]] = True


@kernel
def find_winners(score: Floats2, tolerance: Floats, best: Floats, winner: Ints) -> None:
    """Each node's best score, and the earliest column that ties with it. `score` is by column."""
    for node in range(len(best)):
        most, column = -math.inf, 0
        for candidate in score[:, node]:
            most = max(most, candidate)
        while column + 1 < len(score) and score[column, node] < most - tolerance[node]:
            column += 1
        best[node], winner[node] = most, column


@kernel
def record_splits(
    best: BestSplits, nodes: Ints, start: Ints, is_category: Flags, splits: Splits, above: Floats
) -> tuple[int, int]:
    """Fill in the best split of each of `splits.column` at the node beside it. A number is cut at
    the value below its threshold. Return how many children and listed values there are."""
    n_children = n_values = 0
    for i in range(len(nodes)):
        column, node = splits.column[i], nodes[i]
        splits.first_child[i], splits.first_value[i] = n_children, n_values
        splits.threshold[i] = above[i] = math.nan
        splits.blank[i], splits.other[i] = SHARED, STAYS
        if column < 0:
            continue
        found, branches = best.table[column, node], 2
        splits.blank[i], splits.other[i] = found[BLANK], found[OTHER]
        if is_category[column]:
            splits.n_values[i] = found[TRIED]
            for v in range(start[node], start[node] + splits.n_values[i]):
                splits.code[n_values] = best.code[column, v]
                splits.branch[n_values] = best.branch[column, v]
                n_values, branches = n_values + 1, max(branches, best.branch[column, v] + 1)
        else:
            splits.threshold[i], above[i] = found[BELOW], found[ABOVE]
        splits.n_children[i] = branches
        n_children += branches
    return n_children, n_values
