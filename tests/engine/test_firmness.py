"""Firmness against stumps that are fitted, one by one, to the resamples of each node's rows."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import engine
from engine import Settings
from engine.learn.resampling import bootstraps
from tests.engine.tables import random_table


@pytest.mark.parametrize(
    ("settings", "regression"),
    [
        (Settings("id3", max_depth=2), False),
        (Settings("c45", max_depth=2, class_costs={"A": 3}), False),
        (Settings("cart", max_depth=3, min_leaf=2), False),
        (Settings("cart", max_depth=3), True),
    ],
)
def test_it_counts_what_stumps_on_the_resamples_ask(settings, regression):
    frame = random_table(4, regression=regression, rows=70)
    tree = engine.fit(frame, "y", settings)
    firm = engine.firmness(tree, frame, resamples=12, seed=3)
    assert set(firm) == {i for i in tree.order() if not tree.node(i).is_leaf}
    resamples = list(bootstraps(tree.training_data(frame), 12, 3))
    limits = {"min_leaf": tree.parts.min_leaf, "min_split": 2, "max_depth": 1}
    for node, found in firm.items():
        here, asked, cuts = engine.explain(tree, frame, node), Counter(), []
        for times in resamples:
            rows = frame.assign(w=0.0)
            rows.loc[here.rows, "w"] = here.weights * times[here.rows]
            if not rows.w.any() or rows.y[rows.w > 0].nunique() == 1 or rows.w.sum() < 2:
                continue
            costs = {k: v for k, v in settings.class_costs if k in set(rows.y[rows.w > 0])}
            stump = engine.fit(
                rows, "y", replace(settings, weights="w", class_costs=costs, **limits)
            )
            if best := engine.explain(stump, rows, 0).candidates[:1]:
                asked[best[0].column.name] += 1
                if best[0].column.name == found.column and best[0].threshold is not None:
                    cuts.append(best[0].threshold)
        assert found.wins == asked
        assert found.share == asked[found.column] / 12
        ends = np.quantile(cuts, (0.05, 0.95), method="nearest").tolist() if cuts else [None] * 2
        assert [found.low, found.high] == ends


def test_a_real_effect_is_firm_and_noise_is_shaky():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(500, 12))).add_prefix("x")
    frame["y"] = 4.0 * (frame.x3 > 0.5) + random.normal(size=500)
    firm = engine.firmness(engine.fit(frame, "y", Settings(max_depth=3)), frame)
    root = firm.pop(0)
    assert (root.column, root.share, root.rivals) == ("x3", 1, {})
    assert 0.4 < root.low <= root.high < 0.6
    assert np.mean([each.is_shaky for each in firm.values()]) > 0.5
    assert all(list(x.rivals.values()) == sorted(x.rivals.values())[::-1] for x in firm.values())


def test_a_split_made_by_hand_is_measured_against_the_criterion():
    frame = engine.read_table("sample_data/titanic.csv").frame
    tree = engine.split_at(engine.fit(frame, "survived"), frame, 0, "age")
    assert engine.firmness(tree, frame)[0].rivals == {"sex": 1}
    assert engine.firmness(engine.cut_at(tree, 0), frame) == {}


def test_it_needs_the_trees_own_table_and_some_resamples():
    tree = engine.fit(random_table(0), "y", Settings())
    with pytest.raises(engine.InputError, match="not the table"):
        engine.firmness(tree, random_table(1))
    for measure in (engine.firmness, engine.importance):
        for resamples in (0, 2.5):
            with pytest.raises(engine.InputError, match="whole number of resamples"):
                measure(tree, random_table(0), resamples)


def copies(noise):
    """Two readings of one cause, and a second cause of the same strength."""
    cause, other, a, b, rest = np.random.default_rng(1).normal(size=(5, 600))
    frame = pd.DataFrame({"a": cause + noise * a, "b": cause + noise * b, "other": other})
    return frame.assign(y=cause + rest)


def test_a_near_copy_is_a_twin_and_an_unrelated_rival_is_not():
    frame = copies(0.03)
    root = engine.firmness(engine.fit(frame, "y", Settings(max_depth=1)), frame)[0]
    assert {root.column, root.twin} == {"a", "b"}
    assert not root.is_chance

    frame = pd.DataFrame({"a": [0, 0, 1, 1] * 50, "b": [0, 1] * 100}).eval("y = a + b")
    root = engine.firmness(engine.fit(frame, "y", Settings("cart", max_depth=1)), frame)[0]
    assert (root.rival, root.twin, root.is_chance) == ("b", None, True)


@pytest.mark.parametrize("pruning", ["none", "cost_complexity", "reduced_error"])
def test_a_resamples_tree_can_be_explained_from_the_table(pruning):
    frame = random_table(4, rows=70)
    other = engine.resampled(engine.fit(frame, "y", Settings(pruning=pruning)), frame, seed=1)
    root = engine.explain(other, frame, 0)
    assert root.weights.sum() == other.weight[0] > len(root.rows)
