"""A column gives the same splits whether it is sorted or tallied, however many values it has."""

from itertools import product

import numpy as np
import pandas as pd
import pytest

import engine
from engine import Settings
from engine.data.dataset import encode
from engine.learn.growth import columns, sorting
from tests.engine import brute_force
from tests.engine.tables import random_table

ALGORITHMS = [*((name, False) for name in ("id3", "c45", "j48", "cart")), ("cart", True)]


def encoded(**features):
    return encode(pd.DataFrame(features).assign(y=0.0), "y", Settings(), regression=True)


@pytest.mark.parametrize(
    ("task", "blanks"), list(product([*ALGORITHMS, ("model_tree", True)], ("share", "better_side")))
)
def test_sorting_and_tallying_grow_the_same_tree(task, blanks, monkeypatch):
    algorithm, regression = task
    for seed in range(4):
        frame, trees = random_table(seed, regression=regression, rows=120), []
        for few in (False, True):
            monkeypatch.setattr(
                columns, "most_numbers", lambda data, width, few=few: few * len(data)
            )
            trees.append(engine.fit(frame, "y", Settings(algorithm, blanks=blanks, max_depth=5)))
        by_rows, by_values = ([tree.path(n) for n in tree.order()] for tree in trees)
        assert by_rows == by_values
        assert len(by_rows) > 1


def test_numbers_that_differ_only_in_their_last_bits_are_sorted():
    random = np.random.default_rng(0)
    close = random.choice([1.0, -1.0], 500) * (1 + random.integers(0, 300, 500) * 2.0**-52)
    x = random.permutation([*close, 0.0, -0.0, 5e-324, -5e-324, 1e150, np.nan, np.nan])
    block = sorting.unfilled(np.array([0]), len(x))
    sorting.sort_columns(encoded(x=x), block)
    assert sorted(block.entry[0]) == list(range(len(x)))
    np.testing.assert_array_equal(x[block.entry[0]], np.sort(x))
    np.testing.assert_array_equal(block.value[0], np.nan_to_num(np.sort(x), nan=np.inf))


def test_only_columns_of_few_numbers_are_tallied():
    random = np.random.default_rng(0)
    many = random.normal(size=20_000)
    data = encoded(many=many, few=many.round(), mostly_zero=many * (random.random(20_000) < 0.2))
    assert columns.coded_columns(data, columns.most_numbers(data, 3)).column.tolist() == [1]


def test_a_small_node_finds_the_best_subset_of_a_many_valued_category():
    random = np.random.default_rng(0)
    small = pd.DataFrame({"c": random.choice(300, 12) // 40 * 40, "y": random.normal(size=12) + 99})
    frame = pd.concat([pd.DataFrame({"c": range(300), "y": 0.0}), small], ignore_index=True)
    frame = frame.assign(c=frame.c.map("v{}".format), apart=frame.y > 0)
    tree = engine.fit(frame, "y", Settings(max_depth=2))
    node = next(n for n in tree.order() if tree.weight[n] == 12)
    rows, parts = frame[frame.apart], ("squared_error", "subsets", "better_side")
    best = brute_force.best_splits(rows.c, rows.y.to_numpy(), np.ones(12), *parts, 1)
    assert tree.fall(tree.summaries.loss)[node] == pytest.approx(best[0][0])


@pytest.mark.parametrize("seed", [0, 75])
def test_values_that_tie_are_grouped_alike_in_the_tree_and_in_its_explanation(seed):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame({name: random.integers(0, 40, 200).astype(str) for name in "abc"})
    frame = frame.mask(random.random(frame.shape) < 0.3).assign(y=random.choice(list("ABC"), 200))
    tree = engine.fit(frame, "y", Settings("c45", split="subsets", min_leaf=2, max_depth=6))
    for node in map(tree.node, tree.order()):
        winner = engine.explain(tree, frame, node.id).winner
        groups = winner.groups if winner else ()
        assert [group.condition for group in groups] == [b.condition for b in node.branches]


@pytest.mark.parametrize("regression", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_an_ordered_category_splits_as_its_ranks_would(seed, regression):
    frame = random_table(seed, rows=60, regression=regression)[["x", "y"]]
    names = pd.Categorical(frame.x.map("level {}".format, na_action="ignore"), ordered=True)
    by_rank, by_name = (engine.fit(f, "y", Settings()) for f in (frame, frame.assign(x=names)))
    assert by_name.columns[0].values == tuple(names.categories)
    assert by_name.apply(frame.assign(x=names)).node.tolist() == by_rank.apply(frame).node.tolist()


def test_few_numbers_are_coded_by_their_rank_with_blanks_last():
    random = np.random.default_rng(0)
    odd = [0.0, -0.0, np.nan, -np.nan, 1e-300, 1, 1 + 1e-15, -1e150, *random.normal(size=30)]
    frame = pd.DataFrame({"few": random.choice(odd, 900), "many": np.arange(900.0), "y": "a"})
    coded = columns.coded_columns(encode(frame, "y", Settings(), False), 40)
    distinct, codes = np.unique(frame["few"].fillna(np.inf), return_inverse=True)
    assert coded.column.tolist() == [0]
    assert coded.value[: coded.start[1]].tolist() == distinct.tolist()
    assert coded.code[0].tolist() == codes.tolist()
