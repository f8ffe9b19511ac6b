"""Each pruner, against its definition."""

from dataclasses import replace

import numpy as np
import pytest

import engine
from engine import Settings
from engine.data.dataset import encode
from engine.learn.resampling import folds
from tests.engine import brute_force
from tests.engine.tables import random_table


@pytest.mark.parametrize("cost", ["error", "impurity"])
@pytest.mark.parametrize("seed", range(6))
def test_cost_complexity_keeps_the_smallest_best_subtree(seed, cost):
    frame = random_table(seed, regression=seed == 5)
    grown = engine.fit(frame, "y", Settings("id3" if seed < 3 else "cart", max_depth=3, cost=cost))
    summaries = {node: grown.node(node).summary for node in grown.order()}
    costs = {
        node: s.weight - max(s.counts) if s.counts and cost == "error" else s.loss
        for node, s in summaries.items()
    }
    options = brute_force.subtrees(grown)
    critical = engine.with_alpha(grown, 0).pruning.sequence.alpha.to_numpy()
    for alpha in (*critical, *(critical * 0.99), 99):
        price = {x: sum(map(costs.get, x)) / len(frame) + alpha * len(x) for x in options}
        least = min(price.values())
        best = min((x for x in options if price[x] <= least + 1e-11), key=len)
        assert np.flatnonzero(engine.with_alpha(grown, alpha).is_leaf).tolist() == sorted(best)


@pytest.mark.parametrize("regression", [False, True])
def test_the_curve_is_the_error_of_refitting_each_fold(regression):
    frame = random_table(2, regression=regression, rows=50, blanks=0)[["x", "z", "y"]]
    frame = frame if regression else frame.assign(y=frame.y.eq("A"))
    settings = Settings(pruning="cost_complexity", max_depth=3)
    tree = engine.fit(frame, "y", settings)
    curve = engine.alpha_curve(tree, frame)
    alphas = curve.table.alpha.to_numpy()
    errors = np.zeros(len(alphas))
    for held in folds(encode(frame, "y", settings, regression), 10, 0):
        train = frame.assign(y=frame.y.astype(object).mask(held).infer_objects())
        grown = engine.fit(train, "y", replace(settings, pruning="none"))
        for i, alpha in enumerate([*np.sqrt(alphas[:-1] * alphas[1:]), 1e9]):
            guess = engine.with_alpha(grown, alpha).predict(frame[held])
            errors[i] += ((guess.astype(float) - frame.y[held]) ** 2).sum() / len(frame)
    assert curve.table.cv_error.tolist() == pytest.approx(errors)
    assert tree.pruning.alpha == curve.minimum <= curve.one_se
    assert errors[alphas == curve.minimum] == pytest.approx(errors.min())


@pytest.mark.parametrize("seed", range(6))
def test_reduced_error_finds_the_best_subtree_on_the_validation_rows(seed):
    frame, valid = (random_table(seed, rows=n).assign(y=lambda f: f.y == "A") for n in (40, 30))
    settings = Settings(split="multiway", max_depth=2, pruning="reduced_error")
    tree = engine.fit(frame, "y", settings, valid)

    def errors(candidate):
        return (candidate.predict(valid) != valid.y).sum()

    ids = np.arange(tree.grown.n_nodes)
    options = (tree.grown.with_leaves(np.isin(ids, x)) for x in brute_force.subtrees(tree.grown))
    assert errors(tree) == min(map(errors, options))
    assert tree.pruning.validation_error_before == pytest.approx(errors(tree.grown))


def test_a_seeded_share_is_held_out_and_explanations_leave_it_out():
    frame = random_table(1, rows=60)
    first, same, other = (
        engine.fit(frame, "y", Settings(pruning="reduced_error", seed=seed)) for seed in (1, 1, 2)
    )
    assert first.training_rows.tolist() == same.training_rows.tolist()
    assert first.training_rows.tolist() != other.training_rows.tolist()
    assert (first.weight[0], first.pruning.validation_weight) == (40, 20)
    assert engine.explain(first, frame, 0).rows.tolist() == first.training_rows.tolist()


@pytest.mark.parametrize("algorithm", ["j48", "id3", "cart"])
def test_raising_leaves_a_whole_tree_that_explains_itself(algorithm):
    raised = 0
    for seed in range(8):
        frame = random_table(seed, rows=90)
        tree = engine.fit(frame, "y", Settings(algorithm, pruning="error_based"))
        destinations = tree.apply(frame)
        arrived = np.bincount(destinations.node, destinations.weight, len(tree.weight))
        assert arrived == pytest.approx(tree.weight * tree.is_leaf)
        assert (tree.weight[tree.ids] > 0).all()
        standing = set(tree.pruning.origin[tree.ids]) - {-1}
        assert set(np.flatnonzero(tree.pruning.removed_at < 0)) == standing
        assert tree.pruning.leaves_left[0] == tree.n_leaves
        for node in map(tree.node, tree.order()):
            step = engine.explain(tree, frame, node.id)
            assert node.is_leaf or step.winner.column == node.column
            raised += step.raised
    assert raised


@pytest.mark.parametrize("pruning", ["cost_complexity", "reduced_error", "pre_validation"])
def test_the_record_says_what_was_removed(pruning):
    frame = random_table(4, rows=80)
    tree = engine.fit(frame, "y", Settings(pruning=pruning, alpha=0.02))
    assert tree.n_leaves < tree.grown.n_leaves
    assert np.flatnonzero(tree.pruning.removed_at < 0).tolist() == sorted(tree.order())
    assert tree.pruning.leaves_left[tree.ids].tolist() == tree.leaves_below[tree.ids].tolist()
    cut = next(node for node in tree.order() if tree.is_leaf[node] > tree.grown.is_leaf[node])
    assert engine.explain(tree, frame, cut).pruned
