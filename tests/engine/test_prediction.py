"""Prediction follows the conditions that the tree shows."""

from itertools import product

import numpy as np
import pandas as pd
import pytest

import engine
from engine import Settings
from tests.engine import brute_force
from tests.engine.tables import random_table, table


@pytest.mark.parametrize(
    ("split", "blanks"),
    list(product(["multiway", "subsets", "one_vs_rest"], ["share", "better_side"])),
)
def test_probabilities_follow_the_conditions(split, blanks):
    tree = engine.fit(random_table(7, rows=60), "y", Settings(split=split, blanks=blanks))
    rows = random_table(8, rows=40, blanks=0.3).replace({"q": "never seen"})
    expected = np.array([brute_force.walk(tree, row) for _, row in rows.iterrows()])
    assert tree.predict_proba(rows).to_numpy() == pytest.approx(expected)
    assert tree.predict(rows).tolist() == [tree.classes[k] for k in expected.round(9).argmax(1)]


@pytest.mark.parametrize("split", ["multiway", "subsets", "one_vs_rest"])
@pytest.mark.parametrize("copies", [1, 40])
def test_a_many_valued_category_is_followed_for_few_rows_and_for_many(split, copies):
    def with_places(frame, count):
        return frame.assign(place=np.random.default_rng(0).integers(0, count, len(frame)))

    frame = with_places(random_table(2, rows=400), 150)
    tree = engine.fit(frame, "y", Settings(split=split, categorical=("place",), max_depth=5))
    rows = with_places(random_table(3, rows=40), 170).astype({"a": "category"})
    expected = np.array([brute_force.walk(tree, row) for _, row in rows.iterrows()])
    assert tree.importance()["place"] > 0
    ours = tree.predict_proba(pd.concat([rows] * copies)).to_numpy()
    assert ours == pytest.approx(np.tile(expected, (copies, 1)))


def test_batches_give_the_same_answers_as_single_rows():
    frame = random_table(1, rows=50)
    tree = engine.fit(frame, "y", Settings("c45"))
    many = tree.predict_proba(pd.concat([frame] * 200))
    assert many.to_numpy() == pytest.approx(np.tile(tree.predict_proba(frame), (200, 1)))


def test_answers_keep_the_index_and_the_labels_types():
    frame = table("x,y / 1,7 / 2,9").set_axis(["first", "second"])
    tree = engine.fit(frame, "y", Settings(categorical=("x", "y")))
    pd.testing.assert_series_equal(tree.predict(frame), frame.y)
    assert tree.predict(pd.DataFrame({"x": ["2", 1.0]})).tolist() == [9, 7]
    assert tree.predict(frame[:0]).empty
    assert tree.predict_proba(frame[:0]).columns.tolist() == [7, 9]


def test_a_model_tree_fills_blanks_with_the_training_mean():
    tree = engine.fit(table("x,y / 1,3 / 2,5 / 3,7 / 6,13"), "y", Settings("model_tree"))
    assert tree.predict(pd.DataFrame({"x": [10, None]})).tolist() == pytest.approx([21, 7])


def test_empty_text_is_blank():
    frame = random_table(2, rows=50)
    frame.loc[0, "y"] = None
    typed = frame.fillna({"a": "", "b": "", "y": ""})
    tree = engine.fit(typed, "y", Settings("c45"))
    expected = engine.fit(frame, "y", Settings("c45")).predict_proba(frame)
    pd.testing.assert_frame_equal(tree.predict_proba(frame.astype(object).fillna("")), expected)


def test_a_word_among_numbers_is_named():
    tree = engine.fit(table("x,y / 1,a / 2,b"), "y", Settings())
    with pytest.raises(engine.InputError, match=r"“x” needs numbers.*“tall”"):
        tree.predict(pd.DataFrame({"x": ["1", "tall"]}))
